"""The network above the exact reader's encoder as an ONNX graph for one example, traced from torch.

The deprecated exporter takes 1 s. The current one gives as fast a graph, but takes 18 s of a first run.
"""

import io
import warnings
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from ..features import AFFINITIES, DERIVATION_TRAITS, NUMBER_TRAITS, OVERLAPS
from ..modeling_poshan import PoshanModel
from ..network import pool_words
from .cache import Parts
from .graph import embedding_tables, encoder_graph, is_bert

#: Each input's axes after the batch's, as in `examples.py`. A letter is a size that varies.
_INDICES = {
    "piece_words": ("W", "L"),
    "sentence_words": ("S", "T"),
    "headline_words": ("H",),
    "phrase_words": ("C", 3),
    "pattern_ids": ("C",),
    "word_tags": ("N", 3),
    "number_words": ("Q",),
    "quantity_words": ("K",),
    "relations": ("Q", "K"),
    "operands": ("Q", "D", 3),
}
_VALUES = {
    "overlap": (OVERLAPS,),
    "affinities": ("Q", "K", AFFINITIES),
    "number_traits": ("Q", NUMBER_TRAITS),
    "derivation_traits": ("Q", "D", DERIVATION_TRAITS),
}


def can_trace(model: PoshanModel) -> bool:
    """The `paper` preset and the studies' networks stay in torch."""
    config = model.config
    return bool(is_bert(model) and config.parts and config.recurrence == "none" and not config.fit_size)


def reader_parts(model: PoshanModel, *, quantize: bool) -> Parts:
    """What `CompiledReader` runs."""
    parts = {"encoder": encoder_graph(model.encoder, quantize=False), "network": network_graph(model)}
    if quantize:
        parts["rough_encoder"] = encoder_graph(model.encoder, quantize=True)
    return {**embedding_tables(model), **parts}


def network_graph(model: PoshanModel) -> bytes:
    axes = {"piece_states": ("W", "L", model.config.word_size), **_INDICES, **_VALUES}
    batch = {
        name: torch.zeros(1, *(2 if isinstance(size, str) else size for size in sizes))
        for name, sizes in axes.items()
    }
    batch |= {name: batch[name].long() for name in _INDICES}
    batch["piece_words"] += 1  # so there are as many words as tags
    traced, file = _Traced(model.network, list(batch)).eval(), io.BytesIO()
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            traced,
            tuple(batch.values()),
            file,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=17,
            input_names=list(batch),
            output_names=list(traced(*batch.values())),
            dynamic_axes={
                name: {axis: f"{name}_{size}" for axis, size in enumerate(sizes, 1) if isinstance(size, str)}
                for name, sizes in axes.items()
            },
        )
    return file.getvalue()


def readings(output: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """What checking takes from the network's output."""
    found = {"logit": output["logits"][:, 1] - output["logits"][:, 0]}
    if "aim" in output:
        found |= {name: output[name] for name in ("derivation_weights", "number_logits", "fault_logits")}
        found["pointer"] = output["aim"][..., 1:]
    return found


class _Traced(nn.Module):
    def __init__(self, network: nn.Module, names: list[str]) -> None:
        super().__init__()
        self.network, self.names = network, names

    def forward(self, *tensors: Tensor) -> dict[str, Tensor]:
        batch = dict(zip(self.names, tensors, strict=True))
        output = self.network(pool_words(batch["piece_states"], batch), batch)
        return readings(output)
