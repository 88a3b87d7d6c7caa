"""A verifier on DeBERTa-v3 as an ONNX graph for one unpadded pair, with 8-bit matrices.

torch's exporter with ONNX Runtime's quantisers either changes labels or takes twice as long for a pair.
"""

import math
from typing import Any

import numpy as np
import torch
from torch import nn
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from ..modeling_verifier import VerifierModel
from .cache import Parts
from .compiled_verifier import INDICES
from .graph import CONTRIB, Graph, affine, array, quantize_weight

_V3 = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "type_vocab_size": 0,
}
_EXACT_UNITS = 64
_HEADS_AT_ONCE = 4  # the scores of so many stay in the processor's cache


def is_deberta_v3(model: VerifierModel) -> bool:
    config = model.base.config
    if any(getattr(config, name, None) != value for name, value in _V3.items()):
        return False
    base = model.base.deberta
    plain = base.encoder.conv is None and base.embeddings.embed_proj is None
    return plain and base.encoder.position_buckets > 0 and set(config.pos_att_type) == {"c2p", "p2c"}


def outlier_units(down: np.ndarray) -> list[np.ndarray]:
    """The feed-forward units that stay exact, and the rest. A few have weights a hundred times the usual."""
    order = np.argsort(-np.abs(down).max(1), kind="stable")
    return np.split(order, [min(_EXACT_UNITS, len(order) // 2)])


def verifier_parts(model: VerifierModel, *, quantize: bool = True, layers: int | None = None) -> Parts:
    """What `CompiledVerifier` runs. With `layers`, it stops after so many and gives their states."""
    encoder = model.base.deberta.encoder
    reach, buckets = encoder.max_relative_positions, encoder.position_buckets
    places = make_log_bucket_position(torch.arange(-reach, reach + 1), buckets, reach).long() + buckets
    return {
        "pieces": model.base.get_input_embeddings().weight.detach().numpy(),
        "places": places.clamp(0, 2 * buckets - 1).numpy(),
        "graph": DebertaGraph(quantize).build(model, layers),
    }


class DebertaGraph(Graph):
    def build(self, model: VerifierModel, layers: int | None) -> bytes:
        base = model.base.deberta
        with torch.no_grad():
            positions = array(base.encoder.get_rel_embedding())
        source = base.embeddings.LayerNorm
        states = [self.norm("vectors", source)]
        for layer in base.encoder.layer[:layers]:
            attended = self.relative_attention(states[-1], source, layer.attention, positions)
            states.append(self.feed_forward(attended, layer.attention.output.LayerNorm, layer))
            source = layer.output.LayerNorm
        if layers is not None:
            return self.serialize({"vectors": 2}, {states[-1]: 2}, INDICES)

        self.quantize = False  # the heads are small
        first = self.node("Gather", states[-1], self.integers(0)[0])
        logits = self.head(first, model.base.pooler.dense, model.base.classifier)
        logits = self.node("Gather", logits, self.constant(np.array(model.config.class_order())), axis=1)
        outputs = {self.node("Reshape", logits, *self.integers(-1)): 1}
        if model.words is not None:
            joined = self.node("Concat", *(states[-layer] for layer in model.config.word_layers), axis=1)
            outputs[self.head(joined, model.words[0], model.words[2])] = 2
        return self.serialize({"vectors": 2}, outputs, INDICES)

    def head(self, inputs: str, first: Any, second: Any) -> str:
        inner = self.node("Gelu", self.linear(inputs, *affine(first)), domain=CONTRIB)
        return self.linear(inner, *affine(second))

    def relative_attention(self, states: str, source: nn.LayerNorm, block: Any, positions: np.ndarray) -> str:
        """Content attends to content and to distance, and distance to content. Distances are constants."""
        n_heads, width = block.self.num_attention_heads, block.self.attention_head_size
        query, key, value = map(affine, (block.self.query_proj, block.self.key_proj, block.self.value_proj))
        query = (query[0] * (3 * width) ** -0.5, query[1] * (3 * width) ** -0.5)
        weight, bias = (np.concatenate(arrays, -1) for arrays in zip(query, key, value, strict=True))
        heads = self.node(
            "Reshape", self.linear(states, weight, bias, source), self.constant(np.array([0, -1, width]))
        )
        groups = n_heads // math.gcd(n_heads, _HEADS_AT_ONCE)
        pieces = self.split(self.node("Transpose", heads, perm=[1, 0, 2]), 3 * groups, axis=0)
        to_keys, to_queries = (
            np.split((positions @ matrix + offset).reshape(-1, n_heads, width).swapaxes(0, 1), groups)
            for matrix, offset in (key, query)
        )
        attended = [self.attend(pieces[at::groups], to_keys[at], to_queries[at]) for at in range(groups)]
        mixed = self.node("Transpose", self.node("Concat", *attended, axis=0), perm=[1, 0, 2])
        update = self.linear(
            self.node("Reshape", mixed, self.constant(np.array([0, -1]))), *affine(block.output.dense)
        )
        return self.norm(self.node("Add", update, states), block.output.LayerNorm)

    def attend(self, projections: list[str], to_keys: np.ndarray, to_queries: np.ndarray) -> str:
        """Some heads' queries, keys and values [H, L, width], with their projections of the distances."""
        queries, keys, values = projections

        def by_distance(content: str, table: np.ndarray, index: str) -> str:
            return self.skew(self.products(content, self.node("Gather", self.constant(table), index, axis=1)))

        scores = self.node(
            "Sum",
            self.products(queries, keys),
            by_distance(queries, to_keys, "to_keys"),
            self.node("Transpose", by_distance(keys, to_queries, "to_queries"), perm=[0, 2, 1]),
        )
        return self.node("MatMul", self.node("Softmax", scores), values)

    def feed_forward(self, states: str, source: nn.LayerNorm, layer: Any) -> str:
        if not self.quantize:
            return super().feed_forward(states, source, layer)
        (up, inner_bias), (down, bias) = affine(layer.intermediate.dense), affine(layer.output.dense)
        large, rest = outlier_units(down)
        inner = self.node("Gelu", self.linear(states, up[:, rest], inner_bias[rest], source), domain=CONTRIB)
        exact = self.node("Gemm", states, self.constant(up[:, large]), self.constant(inner_bias[large]))
        update = self.node(
            "Gemm",
            self.node("Gelu", exact, domain=CONTRIB),
            self.constant(down[large]),
            self.linear_after_gelu(inner, down[rest], bias),
        )
        return self.norm(self.node("Add", update, states), layer.output.LayerNorm)

    def products(self, rows: str, columns: str) -> str:
        return self.node("FusedMatMul", rows, columns, transB=1, domain=CONTRIB)

    def skew(self, scores: str) -> str:
        """From [H, L, 2L] by distance to [H, L, L] by place: each row, shifted by one more than the last."""
        flat = self.node("Reshape", scores, self.constant(np.array([0, -1])))
        cut = self.node("Slice", flat, "skew_start", "skew_end", *self.integers(1))
        zero, last_axis = self.integers(0, 2)
        return self.node("Slice", self.node("Reshape", cut, "skew_shape"), zero, "length", last_axis)

    def linear(
        self, inputs: str, weight: np.ndarray, bias: np.ndarray, source: nn.LayerNorm | None = None
    ) -> str:
        if not self.quantize:
            return super().linear(inputs, weight, bias)
        if source is not None:
            gains = np.abs(array(source.weight))
            gains = np.maximum(gains / np.median(gains), 1)
            inputs, weight = self.node("Mul", inputs, self.constant(1 / gains)), weight * gains[:, None]
        return self.node("Add", self.product(inputs, weight), self.constant(bias))

    def product(self, inputs: str, weight: np.ndarray) -> str:
        """A few of DeBERTa's tokens have values that dwarf the rest, so each gets a scale of its own."""
        reach = self.node("ReduceMax", self.node("Abs", inputs), axes=[1])
        scale = self.node("Add", reach, self.constant(np.float32(1e-12)))
        unit, zero = self.constant(np.float32(1 / 127)), self.constant(np.uint8(128))
        levels = self.node("QuantizeLinear", self.node("Div", inputs, scale), unit, zero)
        integers, scales = map(self.constant, quantize_weight(weight))
        product = self.node("MatMulIntegerToFloat", levels, integers, unit, scales, zero, domain=CONTRIB)
        return self.node("Mul", product, scale)

    def integers(self, *values: int) -> list[str]:
        return [self.constant(np.array([value])) for value in values]
