"""A verifier on ONNX Runtime, with 8-bit matrices where the processor gains by them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .cache import Parts, release
from .compiled import Sessions

INDICES = ("to_keys", "to_queries", "skew_start", "skew_end", "skew_shape", "length")
Tokens = tuple[Sequence[int], Sequence[int]]  # ids and type ids


class CompiledVerifier:
    """`VerifierModel.forward` in numpy. `parts` are those of `deberta_graph.verifier_parts`."""

    def __init__(self, parts: Parts) -> None:
        self._pieces, self._places = parts["pieces"], parts["places"]
        self._graph = Sessions(parts, "graph")

    def places(self, length: int) -> np.ndarray:
        """The row of the position table for each distance from `-length` to `length`."""
        reach = len(self._places) // 2
        places: np.ndarray = self._places[reach + np.arange(-length, length + 1).clip(-reach, reach)]
        return places

    def run(self, pairs: Sequence[Tokens]) -> list[list[np.ndarray]]:
        """For each pair, its logits [3] and, if the model has word heads, its word logits [L, 2]."""
        outputs = self._graph.map(self._read, [ids for ids, _ in pairs])
        release(self._pieces)
        return outputs

    def __call__(self, input_ids: Sequence[int]) -> list[np.ndarray]:
        """The same for one pair, on the caller's thread alone."""
        return self._read(self._graph.session(), input_ids)

    def _read(self, session: Any, input_ids: Sequence[int]) -> list[np.ndarray]:
        length = len(input_ids)
        places = self.places(length)
        indices = (
            places[-2::-1],
            places[1:],
            [length - 1],
            [length - 1 + length * (2 * length - 1)],
            [0, length, 2 * length - 1],
            [length],
        )
        inputs = {name: np.asarray(index, np.int64) for name, index in zip(INDICES, indices, strict=True)}
        vectors = self._pieces[list(input_ids)].astype(np.float32)
        outputs: list[np.ndarray] = session.run(None, {"vectors": vectors, **inputs})
        return outputs
