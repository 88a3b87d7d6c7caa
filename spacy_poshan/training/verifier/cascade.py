"""Fitting the cascade's two thresholds: the pair that settles most and keeps the verifier's verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from ...checking.cascade import settles
from ...checking.explanation.findings import explain
from ...checking.fusion import Cascade
from ...checking.scoring import Scored

# The strictest come first, and so win a tie.
_SCORES = (0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1, 0.2)
_SUPPORTS = (0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5)
_SKIM_COST = 0.45  # of the full reading
_EVEN = 0.5


@dataclass(frozen=True)
class CascadeExample:
    set: str
    wrong: bool
    full: Scored
    skimmed: Scored | None

    def is_settled(self, cascade: Cascade) -> bool:
        return self.skimmed is not None and settles(self.skimmed, cascade)

    @property
    def is_let_off(self) -> bool:
        """Whether it is wrong, and the skim loses its flag or gives it a tick."""
        return self.wrong and self.skimmed is not None and _severity(self.skimmed) < _severity(self.full)


def fit_cascade(examples: Sequence[CascadeExample], published: str, loss: float) -> Cascade | None:
    """`loss` is the share of the wrong claims that it may let off.

    Cost is counted on the set `published`. None if no thresholds within the loss save anything.
    """
    allowed = loss * sum(example.wrong for example in examples)
    let_off = [example for example in examples if example.is_let_off]
    tried = [example for example in examples if example.set == published and example.skimmed]

    def is_safe(cascade: Cascade) -> bool:
        return sum(example.is_settled(cascade) for example in let_off) <= allowed

    def saving(cascade: Cascade) -> float:
        return sum(example.is_settled(cascade) - _SKIM_COST for example in tried)

    grid = (Cascade(*pair) for pair in product(_SCORES, _SUPPORTS))
    best = max(filter(is_safe, grid), key=saving, default=None)
    return best if best and saving(best) > 0 else None


def _severity(scored: Scored) -> int:
    if scored.score >= _EVEN:
        return 2
    return any(finding.status != "supported" for finding in explain(scored, _EVEN).findings)
