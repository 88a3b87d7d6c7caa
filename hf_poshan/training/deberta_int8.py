"""Tuning a verifier's adapter on a CPU, with the frozen matrices in 8 bits and no padding.

The layers under the adapted ones run as the graph that serves them. Gradients stay close to the exact ones.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from accelerate import PartialState
from torch import Tensor
from torch.nn.functional import gelu
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import SequenceClassifierOutput

from ..modeling_verifier import VerifierModel
from ..runtime.compiled import gains_from_int8, open_session
from ..runtime.compiled_verifier import CompiledVerifier
from ..runtime.deberta_graph import DebertaGraph, is_deberta_v3, outlier_units, verifier_parts
from ..runtime.graph import array

#: Attention and the adapters run in half precision on a processor that has instructions for it.
_HALF = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


@contextmanager
def in_8_bits(model: VerifierModel) -> Iterator[None]:
    """While this holds, `model` trains faster. Only DeBERTa-v3, training on a CPU, is changed."""
    if PartialState().device.type != "cpu" or not gains_from_int8() or not is_deberta_v3(model):
        yield
        return
    model.base.forward = _Forward(model)
    try:
        yield
    finally:
        del model.base.forward


class _Forward:
    """The base model's forward pass. Of the hidden states it gives only those that word heads can read."""

    def __init__(self, model: VerifierModel) -> None:
        self.base = model.base
        layers = model.base.deberta.encoder.layer
        frozen = len(layers) - max(model.config.adapted_layers, *(n - 1 for n in model.config.word_layers), 0)
        self.lower = CompiledVerifier(verifier_parts(model, layers=frozen))
        self.upper = [_Layer(layer) for layer in layers[frozen:]]

    def __call__(self, input_ids: Tensor, attention_mask: Tensor, **_: Any) -> SequenceClassifierOutput:
        lengths = attention_mask.sum(-1).tolist()
        rows = [self.lower(ids[:length])[0] for ids, length in zip(input_ids.tolist(), lengths, strict=True)]
        states = [torch.from_numpy(np.concatenate(rows))]
        places = torch.from_numpy(self.lower.places(max(lengths)))
        positions = self.base.deberta.encoder.get_rel_embedding()[places]
        with torch.autocast("cpu", enabled=torch.bfloat16 == _HALF):
            for layer in self.upper:
                states.append(layer(states[-1], lengths, positions))
        padded: Any = [pad_sequence(list(state.split(lengths)), batch_first=True) for state in states]
        logits = self.base.classifier(self.base.pooler(padded[-1]))
        return SequenceClassifierOutput(logits=logits, hidden_states=padded)


class _Layer:
    """One adapted layer, over the tokens of all rows end to end."""

    def __init__(self, layer: Any) -> None:
        self.layer, self.attention = layer, layer.attention.self
        large = outlier_units(array(layer.output.dense.weight).T)[0]
        self.qkv = _Linear(self.attention.query_proj, self.attention.key_proj, self.attention.value_proj)
        self.mix = _Linear(layer.attention.output.dense)
        self.up = _Linear(layer.intermediate.dense, exact_outputs=large)
        self.down = _Linear(layer.output.dense, exact_inputs=large)

    def __call__(self, states: Tensor, lengths: list[int], positions: Tensor) -> Tensor:
        """`positions` has a vector for each distance from minus to plus the greatest length."""
        width = self.attention.attention_head_size
        by_key, by_query = (
            project(vectors).unflatten(-1, (-1, width)).transpose(0, 1).contiguous()
            for project, vectors in (
                (self.attention.key_proj, positions.flip(0)),
                (self.attention.query_proj, positions),
            )
        )
        mixed = []
        for row in self.qkv(states).to(_HALF).split(lengths):
            query, key, value = row.view(len(row), 3, -1, width).permute(1, 2, 0, 3)
            near = slice(max(lengths) + 1 - len(row), max(lengths) + 1 + len(row))
            bias = _skew(query @ by_key[:, near].mT) + _skew(key @ by_query[:, near].mT).mT
            scale = (3 * width) ** -0.5
            weights = torch.baddbmm(bias, query, key.mT, beta=scale, alpha=scale).softmax(-1)
            mixed.append((weights @ value).transpose(0, 1).flatten(1))
        states = self.layer.attention.output.LayerNorm(self.mix(torch.cat(mixed).float()) + states)
        output: Tensor = self.layer.output.LayerNorm(self.down(gelu(self.up(states))) + states)
        return output


def _skew(scores: Tensor) -> Tensor:
    """From [H, L, 2L] by distance to [H, L, L] by place."""
    heads, length, width = scores.shape
    return scores.as_strided((heads, length, length), (length * width, width - 1, 1), length - 1)


class _Linear:
    """Layers that read the same input. The units named as exact are too large for 8 bits."""

    def __init__(self, *layers: Any, exact_inputs: Any = (), exact_outputs: Any = ()) -> None:
        self.layers = layers
        weight = np.concatenate([array(layer.weight) for layer in layers]).T
        self.forward = _product(weight, exact_inputs, exact_outputs)
        self.backward = _product(weight.T, exact_outputs, exact_inputs)

    def __call__(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = _Frozen.apply(inputs, self, torch.cat([layer.bias for layer in self.layers]))
        if not hasattr(self.layers[0], "up"):
            return outputs
        narrow = inputs @ torch.cat([layer.down for layer in self.layers]).T
        return outputs.add_(narrow @ torch.block_diag(*(layer.up for layer in self.layers)).T)


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, linear: _Linear, bias: Tensor) -> Tensor:
        context.linear = linear
        return linear.forward(inputs).add_(bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, Tensor]:
        return context.linear.backward(gradients[0]), None, gradients[0].sum(0)


def _product(weight: np.ndarray, exact_rows: Any, exact_columns: Any) -> Callable[[Tensor], Tensor]:
    rows, columns = (torch.as_tensor(units, dtype=torch.long) for units in (exact_rows, exact_columns))
    whole, graph, inputs = torch.tensor(weight), DebertaGraph(quantize=True), "inputs"
    by_rows, by_columns = whole[rows], whole[:, columns]
    if len(rows):
        inputs = graph.node(
            "Mul", inputs, graph.constant(array(torch.ones(len(whole)).index_fill(0, rows, 0)))
        )
    outputs = graph.product(inputs, array(whole.index_fill(0, rows, 0)))
    session = open_session(graph.serialize({"inputs": 2}, {outputs: 2}))

    @torch.autocast("cpu", enabled=False)
    def multiply(values: Tensor) -> Tensor:
        result = torch.from_numpy(session.run(None, {"inputs": array(values.contiguous())})[0])
        if len(rows):
            result.addmm_(values[:, rows], by_rows)
        return result.index_copy_(1, columns, values @ by_columns)

    return multiply
