"""The student: a small network that has learnt which of an article's tokens the verifier attends to.

It picks whole sentences, because scraps, put together, can say what the article does not.
"""

from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ..errors import SetupError
from ..lang.en.reversals import OBJECTION
from .article import Article
from .verifier.encoding import Pair

TRAITS = 3
#: For each convolution, the neighbours that a token sees. Together they reach across a sentence.
WINDOWS = {"near": range(-1, 2), "phrase": range(-3, 4), "sentence": range(-12, 13, 4)}
_SHARPNESS = 10.0  # of the softmax over cosines that finds a claim token's counterpart


class Student:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights = weights

    @classmethod
    def load(cls, path: Path, width: int) -> "Student":
        """`width` is that of the verifier's embeddings."""
        try:
            student = cls(load_file(path))
            forward(student._weights, **student_inputs(np.eye(2, width), range(1), range(1, 2)))
        except (OSError, SafetensorError, KeyError, ValueError) as error:
            raise SetupError(
                f"cannot load {path}, which the cascade needs: run `poshan train-student`, "
                "or set cascade to null in fusion.json"
            ) from error
        return student

    def choose(self, pair: Pair, embeddings: np.ndarray, article: Article) -> list[int]:
        """Those of the pair's passages whose tokens are worth more than the average."""
        premise, claim = pair.texts
        if not (pair.premise and claim):
            return []
        logits = forward(self._weights, **student_inputs(embeddings, premise, claim))
        # Attention is so peaked that only its square root leaves a second passage a chance.
        worth = np.exp((logits - logits.max()) / 2)[[place - premise.start for place in pair.premise]]
        starts = [article.passages[index].start for index in pair.passages]
        owners = np.searchsorted(starts, [start for start, _ in pair.premise.values()], "right") - 1
        gains = np.bincount(owners, worth - worth.mean())
        picked = {pair.passages[place] for place, gain in enumerate(gains) if gain > 0}
        return _with_context(picked, pair.passages, article)


def _with_context(picked: Set[int], passages: Sequence[int], article: Article) -> list[int]:
    """The rest of a sentence can take back what a part says, and so can an objection that follows it."""
    sentences = {article.passages[index].sentence for index in picked}
    kept = {index for index in passages if article.passages[index].sentence in sentences}
    return [
        index
        for index in passages
        if index in kept
        or (index - 1 in kept and OBJECTION.search(article.body[slice(*article.passages[index].sentence)]))
    ]


def student_inputs(embeddings: np.ndarray, premise: range, claim: range) -> dict[str, np.ndarray]:
    """For each token of the premise, its vector, how like the claim's tokens it is, and its place."""
    vectors = embeddings.astype(np.float32)
    vectors = _units(vectors - vectors.mean(1, keepdims=True)) * vectors.shape[1] ** 0.5
    units = _units(vectors - vectors.mean(0))
    cosines = units[premise] @ units[claim].T
    shares = np.exp(_SHARPNESS * cosines)
    matched = (shares / shares.sum(0)).sum(1)
    traits = (4 * cosines.max(1), np.log(30 * matched + 0.1), np.log1p(np.arange(len(premise))) / 3)
    return {"vectors": vectors[premise], "traits": np.stack(traits, 1, dtype=np.float32)}


def forward(weights: Mapping[str, Any], vectors: Any, traits: Any) -> Any:
    """A logit for each token, from numpy's arrays or, in training, from torch's tensors."""
    hidden = (vectors @ weights["vectors"] / 4 + traits @ weights["traits"] + weights["bias"]).clip(0)
    places = np.arange(len(hidden))[:, None]
    for name, window in WINDOWS.items():
        around = hidden[(places + window).clip(0, len(hidden) - 1)].reshape(len(hidden), -1)
        hidden = hidden + (around @ weights[name] + weights[f"{name}_bias"]).clip(0)
    return hidden @ weights["output"]


def _units(vectors: np.ndarray) -> np.ndarray:
    units: np.ndarray = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
    return units
