"""A BERT encoder as an ONNX graph for one unpadded window.

torch's exporter with ONNX Runtime's quantisers runs 17% slower at best, and then with three times the error.
"""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import GraphProto, ModelProto, TensorProto, helper, numpy_helper
from torch import Tensor, float32, nn

CONTRIB = "com.microsoft"
_GELU_FLOOR = 0.17  # no output of GELU is below minus this
_GELU_ZERO = 24  # so few of the 256 levels are spent below zero


def embedding_tables(model: Any) -> dict[str, np.ndarray]:
    """What `Embeddings` looks up, from a `PoshanModel`."""
    embeddings = model.encoder.embeddings
    tables = {
        "pieces": embeddings.word_embeddings,
        "types": embeddings.token_type_embeddings,
        "positions": embeddings.position_embeddings,
        "tags": model.input_tags,
    }
    return {name: array(table.weight) for name, table in tables.items() if table is not None}


def is_bert(model: Any) -> bool:
    config = model.encoder.config
    return bool(config.model_type == "bert" and config.hidden_act == "gelu" and model.dtype == float32)


def encoder_graph(bert: Any, *, quantize: bool) -> bytes:
    """From `vectors` [L, H], the summed embeddings, to the final states [L, H]."""
    graph = Graph(quantize)
    source = bert.embeddings.LayerNorm
    states = graph.norm("vectors", source)
    for layer in bert.encoder.layer:
        states = graph.attention(states, source, layer.attention, bert.config.num_attention_heads)
        states = graph.feed_forward(states, layer.attention.output.LayerNorm, layer)
        source = layer.output.LayerNorm
    return graph.serialize({"vectors": 2}, {states: 2})


def quantize_weight(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A matrix [inputs, outputs] as 8-bit integers, and a scale for each output.

    Without VNNI, x86 adds the products of two neighbouring inputs in 16 bits, and the sum saturates.
    Inputs reach 255, so no two neighbouring weights may add up to more than 128.
    """
    reach = np.maximum(np.abs(weight).max(0), np.abs(weight[:-1:2] + weight[1::2]).max(0))
    scale = np.maximum(reach, 1e-12) / np.float32(127)  # rounding both of a pair adds at most 1
    return np.rint(weight / scale).astype(np.int8), scale


class Graph:
    def __init__(self, quantize: bool) -> None:
        self.quantize = quantize
        self.nodes: list[Any] = []
        self.file = io.BytesIO()

    def attention(self, states: str, source: nn.LayerNorm, block: Any, n_heads: int) -> str:
        parts = map(affine, (block.self.query, block.self.key, block.self.value))
        weight, bias = (np.concatenate(arrays, -1) for arrays in zip(*parts, strict=True))
        pieces = self.split(self.linear(states, weight, bias, source), 3 * n_heads)
        shrink = (len(weight) // n_heads) ** -0.5
        heads = []
        for head in range(n_heads):  # one at a time, so that the scores stay in the processor's cache
            query, key, value = pieces[head::n_heads]
            weights = self.node("Softmax", self.node("Gemm", query, key, alpha=shrink, transB=1))
            heads.append(self.node("MatMul", weights, value))
        update = self.linear(self.node("Concat", *heads, axis=1), *affine(block.output.dense))
        return self.norm(self.node("Add", update, states), block.output.LayerNorm)

    def feed_forward(self, states: str, source: nn.LayerNorm, layer: Any) -> str:
        inner = self.linear(states, *affine(layer.intermediate.dense), source)
        project = self.linear_after_gelu if self.quantize else self.linear
        update = project(self.node("Gelu", inner, domain=CONTRIB), *affine(layer.output.dense))
        return self.norm(self.node("Add", update, states), layer.output.LayerNorm)

    def linear(
        self, inputs: str, weight: np.ndarray, bias: np.ndarray, source: nn.LayerNorm | None = None
    ) -> str:
        """In 8 bits, one scale covers the window. `source` is the norm that the inputs come from."""
        if not self.quantize:
            return self.node("Add", self.node("MatMul", inputs, self.constant(weight)), self.constant(bias))
        if source is not None:  # its few large gains would use up the range, so they move into the matrix
            gains = np.abs(array(source.weight))
            gains = np.maximum(gains / np.median(gains), 1)
            inputs, weight = self.node("Mul", inputs, self.constant(1 / gains)), weight * gains[:, None]
        integers, scales, offsets = map(self.constant, (*quantize_weight(weight), bias))
        return self.node("DynamicQuantizeMatMul", inputs, integers, scales, "", offsets, domain=CONTRIB)

    def linear_after_gelu(self, inputs: str, weight: np.ndarray, bias: np.ndarray) -> str:
        """A few pieces have far larger values here than the rest, so each gets a scale of its own."""
        steps = self.constant(np.float32(255 - _GELU_ZERO))
        scale = self.node("Div", self.node("ReduceMax", inputs, axes=[1]), steps)
        scale = self.node("Max", scale, self.constant(np.float32(_GELU_FLOOR / _GELU_ZERO)))
        flat = self.node("Reshape", scale, self.constant(np.array([-1])))
        zero = self.constant(np.uint8(_GELU_ZERO))
        zeros = self.node("Expand", zero, self.node("Shape", flat))
        levels = self.node("QuantizeLinear", inputs, flat, zeros, axis=0)
        integers, scales = map(self.constant, quantize_weight(weight))
        one = self.constant(np.float32(1))
        product = self.node("MatMulIntegerToFloat", levels, integers, one, scales, zero, domain=CONTRIB)
        return self.node("Add", self.node("Mul", product, scale), self.constant(bias))

    def norm(self, inputs: str, layer: nn.LayerNorm) -> str:
        constants = (self.constant(array(tensor)) for tensor in (layer.weight, layer.bias))
        return self.node("LayerNormalization", inputs, *constants, epsilon=layer.eps)

    def split(self, inputs: str, count: int, axis: int = 1) -> list[str]:
        names = [f"{inputs}.{part}" for part in range(count)]
        self.nodes.append(helper.make_node("Split", [inputs], names, axis=axis))
        return names

    def node(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **attributes))
        return name

    def serialize(
        self, inputs: dict[str, int], outputs: dict[str, int], indices: Sequence[str] = ()
    ) -> bytes:
        """`inputs` and `outputs` give each float tensor's number of axes; `indices` are integer vectors."""
        start, end = (
            [
                helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * axes)
                for name, axes in named.items()
            ]
            for named in (inputs, outputs)
        )
        start += [helper.make_tensor_value_info(name, TensorProto.INT64, [None]) for name in indices]
        model = helper.make_model(
            helper.make_graph(self.nodes, "encoder", start, end),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)],
            ir_version=9,
        )
        self.file.write(model.SerializeToString())
        return self.file.getvalue()

    def constant(self, value: np.ndarray | np.generic) -> str:
        """Write a tensor and return its name. Protobuf merges messages end to end, so none is held twice."""
        tensor = numpy_helper.from_array(np.asarray(value, order="C"), f"constant{self.file.tell()}")
        self.file.write(ModelProto(graph=GraphProto(initializer=[tensor])).SerializeToString())
        return tensor.name


def affine(layer: nn.Linear) -> tuple[np.ndarray, np.ndarray]:
    return array(layer.weight).T, array(layer.bias)


def array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().float().numpy()
