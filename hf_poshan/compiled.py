"""The encoder on ONNX Runtime, with 8-bit matrices where the processor has instructions for them.

Each window runs alone, unpadded, on one thread, and each piece's activations get their own scale. So a
result is the same whatever else is being checked.
"""

from typing import Any

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from .batching import Example
from .modeling_poshan import PoshanModel

_CONTRIB = "com.microsoft"


class CompiledEncoder:
    """`PoshanModel.encode` for one example, in numpy. Safe to call from several threads."""

    def __init__(self, model: PoshanModel, *, quantize: bool) -> None:
        embeddings = model.encoder.embeddings
        tables = (
            embeddings.word_embeddings,
            embeddings.token_type_embeddings,
            embeddings.position_embeddings,
        )
        self._pieces, self._types, self._positions = (table.weight.detach().numpy() for table in tables)
        self._tags = None if model.input_tags is None else model.input_tags.weight.detach().numpy()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length
        onnxruntime.disable_telemetry_events()
        graph = _Graph(model.encoder, quantize).model.SerializeToString()
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def __call__(self, example: Example) -> np.ndarray:
        """The final states [W, L, H]."""
        arrays: dict[str, Any] = example
        vectors = self._pieces[arrays["input_ids"]] + self._types[arrays["token_type_ids"]]
        vectors += self._positions[np.arange(vectors.shape[1]).clip(max=len(self._positions) - 1)]
        if self._tags is not None:
            words = arrays["piece_words"]
            vectors += self._tags[arrays["word_tags"]].sum(1)[words] * (words >= 0)[..., None]
        for window, length in enumerate(arrays["attention_mask"].sum(1)):
            inputs = {"vectors": vectors[window : window + 1, :length]}
            vectors[window, :length] = self._session.run(None, inputs)[0][0]
        return vectors


def can_compile(model: PoshanModel) -> bool:
    config = model.encoder.config
    return bool(config.model_type == "bert" and config.hidden_act == "gelu" and model.dtype == torch.float32)


def gains_from_int8() -> bool:
    """Without VNNI or Arm's dot products, 8-bit sums overflow and are little faster."""
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_vnni", "avx_vnni", "dot"))


class _Graph:
    """Written from the weights in ONNX Runtime's fused operators, which takes a moment where tracing takes seconds."""

    def __init__(self, bert: Any, quantize: bool) -> None:
        self.quantize = quantize
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        norm = bert.embeddings.LayerNorm
        arguments = ["vectors", self.constant(norm.weight), self.constant(norm.bias)]
        states = self.node("LayerNormalization", arguments, "", epsilon=norm.eps)
        for layer in bert.encoder.layer:
            attention = layer.attention.self
            heads = [self.linear(states, part) for part in (attention.query, attention.key, attention.value)]
            mixed = self.node("MultiHeadAttention", heads, num_heads=bert.config.num_attention_heads)
            states = self.residual(mixed, states, layer.attention.output)
            inner = self.node("Gelu", [self.linear(states, layer.intermediate.dense)])
            states = self.residual(inner, states, layer.output)
        shape = [1, "length", bert.config.hidden_size]
        ends = [
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name in ("vectors", states)
        ]
        self.model = helper.make_model(
            helper.make_graph(self.nodes, "layers", ends[0], ends[1], self.constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
            ir_version=9,
        )

    def residual(self, inputs: str, skip: str, block: Any) -> str:
        norm = block.LayerNorm
        arguments = [
            self.linear(inputs, block.dense),
            skip,
            self.constant(norm.weight),
            self.constant(norm.bias),
        ]
        return self.node("SkipLayerNormalization", arguments, epsilon=norm.eps)

    def linear(self, inputs: str, layer: nn.Linear) -> str:
        weight = layer.weight.detach().T
        if self.quantize:
            # Dividing each row by its largest value makes the operator's one scale a scale per piece.
            # ONNX Runtime merges the copies of this that the query, key and value make.
            reach = self.node("ReduceMax", [self.node("Abs", [inputs], "")], "", axes=[-1])
            scale = weight.abs().amax(0).clamp(min=1e-12) / 127
            arguments = [self.constant((weight / scale).round().to(torch.int8)), self.constant(scale)]
            product = self.node("DynamicQuantizeMatMul", [self.node("Div", [inputs, reach], ""), *arguments])
            product = self.node("Mul", [product, reach], "")
        else:
            product = self.node("MatMul", [inputs, self.constant(weight)], "")
        return self.node("Add", [product, self.constant(layer.bias)], "")

    def node(self, operator: str, inputs: list[str], domain: str = _CONTRIB, **attributes: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **attributes))
        return name

    def constant(self, tensor: Tensor) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(tensor.detach().numpy()), name))
        return name
