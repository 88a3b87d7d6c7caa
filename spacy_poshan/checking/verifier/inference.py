"""The verifier: an entailment model reads each claim beside the passages retrieved for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from hf_poshan.runtime.engines import open_verifier
from hf_poshan.runtime.folders import verifier_source

from ...types import Claim, Span
from ..article import Article
from ..casing import truecase
from .encoding import Pair, PairEncoder
from .retrieval import retrieve, word_budget

_REMEMBERED = 32  # pairs. When one of several candidate headlines is edited, the rest are asked for again.


@dataclass(frozen=True)
class Entailment:
    """What a verifier makes of one claim. Its logits are not calibrated."""

    #: Each class against the other two.
    entailed: float
    contradicted: float
    passages: Sequence[int]
    #: For each token of the claim, the logit that it is at fault. Empty for a verifier without word heads.
    faults: dict[Span, float]
    #: For each token of the passages, the probability that it belongs in the fault's place.
    corrections: dict[Span, float]

    def fault_in(self, start: int, end: int) -> float | None:
        """The highest fault logit among these characters of the claim."""
        return max((logit for (a, b), logit in self.faults.items() if a < end and start < b), default=None)


class Verifier:
    def __init__(self, folder: Path, device: str, *, reference: bool = False) -> None:
        self.folder, source = folder, verifier_source(folder)
        self.engine = open_verifier(folder, source, device, reference=reference)
        self._encode = PairEncoder(source)
        self._recent: dict[tuple[int, ...], list[np.ndarray]] = {}

    def read(self, claims: Sequence[tuple[Claim, Article]]) -> list[Entailment]:
        """Each claim beside the passages that are retrieved for it. The same input is run only once."""
        pairs = [encode_claim(self._encode, *claim) for claim in claims]
        wanted = {tuple(pair.input_ids): (pair.input_ids, pair.token_type_ids) for pair in pairs}
        known = {key: self._recent.pop(key) for key in wanted if key in self._recent}
        new = [key for key in wanted if key not in known]
        known.update(zip(new, self.engine.run([wanted[key] for key in new]), strict=True))
        self._recent = dict([*self._recent.items(), *known.items()][-_REMEMBERED:])
        return [_entailment(pair, *known[tuple(pair.input_ids)]) for pair in pairs]


def encode_claim(encode: PairEncoder, claim: Claim, article: Article) -> Pair:
    passages = retrieve(claim.text, article, word_budget(claim.text))
    return encode(truecase(claim.text, article), article, passages)


def shared_verifier(folder: Path, device: str, *, reference: bool = False) -> Verifier:
    """A verifier is slow to load and takes much memory, so a process keeps one for each folder's contents."""
    files = tuple((file.resolve(), file.stat().st_mtime_ns) for file in sorted(folder.glob("*")))
    return _loaded(folder.resolve(), files, device, reference)


@lru_cache(maxsize=2)
def _loaded(folder: Path, files: object, device: str, reference: bool) -> Verifier:
    return Verifier(folder, device, reference=reference)


def _entailment(pair: Pair, logits: np.ndarray, words: np.ndarray | None = None) -> Entailment:
    entailed, neutral, contradicted = logits.tolist()
    faults, corrections = {}, {}
    if words is not None:
        faults = {span: float(words[place, 0]) for place, span in pair.claim.items()}
        scores = words[list(pair.premise), 1]
        shares = np.exp(scores - np.logaddexp.reduce(scores))
        corrections = dict(zip(pair.premise.values(), shares.tolist(), strict=True))
    return Entailment(
        entailed - float(np.logaddexp(neutral, contradicted)),
        contradicted - float(np.logaddexp(neutral, entailed)),
        pair.passages,
        faults,
        corrections,
    )
