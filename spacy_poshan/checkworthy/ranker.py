"""The claim ranker."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .claim import Claim, Utterance
from .embedding import embed
from .features import Reading, amounts
from .model import Weights
from .speakers import normalise_speakers


@dataclass(frozen=True)
class Ranker:
    """Give it one whole transcript at a time: a score depends a little on the speaker and the neighbours."""

    weights: Weights

    @classmethod
    def load(cls, model: str | None = None) -> "Ranker":
        """The shipped model, a folder that `poshan checkworthy` wrote, or a Hub id."""
        return cls(Weights.load(model))

    def rank(self, utterances: Iterable[Utterance]) -> list[Claim]:
        """A claim for each utterance, best first. Ties keep their order."""
        return sorted(self.assess(utterances), key=lambda claim: claim.rank)

    def assess(self, utterances: Iterable[Utterance]) -> list[Claim]:
        """The same claims in the order given."""
        reading = Reading.of(normalise_speakers(list(utterances)))
        scores = self.weights.score(reading, embed(reading.texts))
        ranks = np.argsort(np.argsort(-scores, kind="stable")) + 1
        return [
            Claim(int(rank), float(score), u.text, u.speaker, u.line, u.time, amounts(figures), rule)
            for rank, score, u, figures, rule in zip(
                ranks, scores, reading.utterances, reading.figures, reading.rules, strict=True
            )
        ]
