"""Running the exact reader in torch: on a GPU, as the reference, or for a model that is not compiled."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import torch

from ..batching import collate
from ..examples import Example
from ..modeling_poshan import PoshanModel, PoshanOutput
from .compiled import CompileError, Sessions, compiling, gains_from_int8, is_worker
from .compiled_reader import Embeddings, encode
from .graph import embedding_tables, encoder_graph, is_bert
from .network_graph import readings

#: Padded pieces and pairs of numbers in a batch. On a CPU, larger ones fragment the heap and gain no speed.
_BATCH_CELLS = {"cpu": 2_000, "cuda": 60_000}


class Runner:
    """Reduced precision for the encoder: 8 bits on a CPU, 16 on a GPU."""

    def __init__(self, model: PoshanModel, *, reference: bool = False) -> None:
        self._model = model.eval()
        self._half = not reference and model.device.type == "cuda"
        self._compiled = None
        self.approximate = self._half
        if not reference and model.device.type == "cpu" and is_bert(model):
            with suppress(CompileError), compiling("reader's encoder"):
                quantize = gains_from_int8()
                encoder = Sessions({"graph": encoder_graph(model.encoder, quantize=quantize)}, "graph")
                encoder.session()
                self._compiled = Embeddings(embedding_tables(model)), encoder
                self.approximate = quantize
        if model.device.type == "cuda":
            torch.backends.cuda.enable_cudnn_sdp(False)  # it would plan afresh for every length of batch

    def exact(self) -> "Runner":
        return Runner(self._model, reference=True)

    def read(self, examples: Iterable[Example]) -> list[Example]:
        """The `readings` of each example, in order."""
        rows: dict[int, Example] = {}
        for indices, output in self.run(examples):
            found = readings(output)
            arrays = {name: tensor.float().cpu().numpy() for name, tensor in found.items()}
            rows |= {at: {name: a[row] for name, a in arrays.items()} for row, at in enumerate(indices)}
        return [rows[index] for index in range(len(rows))]

    def run(self, examples: Iterable[Example]) -> Iterator[tuple[list[int], PoshanOutput]]:
        """Indices and outputs by batch."""
        leave_parents_threads()
        if self._compiled is None:
            return self._forward(list(examples))
        embed, encoder = self._compiled
        return self._forward(encoder.map(encode, map(embed, examples)))

    @torch.no_grad()
    def _forward(self, examples: list[Example]) -> Iterator[tuple[list[int], PoshanOutput]]:
        model, device = self._model, self._model.device
        cells = _BATCH_CELLS.get(device.type, _BATCH_CELLS["cpu"])
        for indices in _batches(examples, cells):
            batch = collate([examples[index] for index in indices])
            batch = {key: tensor.to(device) for key, tensor in batch.items()}
            if self._compiled is None:
                with torch.autocast("cuda", torch.float16, enabled=self._half):
                    batch["piece_states"] = model.encode(batch["input_ids"], batch)
            yield indices, model(**batch)


def leave_parents_threads() -> None:
    """A forked worker would wait for ever on the thread pool that it inherits."""
    if is_worker():
        torch.set_num_threads(1)


def _batches(examples: Sequence[Example], cells: int) -> Iterator[list[int]]:
    """Examples of like size, as many as fit in `cells` when padded."""

    def size(index: int) -> int:
        example = examples[index]
        return example["input_ids"].size + len(example["phrase_words"]) * example["sentence_words"].size // 16

    batch: list[int] = []
    for index in sorted(range(len(examples)), key=size):
        if batch and (len(batch) + 1) * size(index) > cells:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
