"""The one fitted step, and the only writer of a verdict's `status`, `score` and `support`.

Each possible fault has a linear model, and `score` is the probability of the likeliest. `support` is the
probability of no fault times that, from one more model, that the article then says all of the claim. In a
summary it is calibrated again, so that the least of the sentences' is the probability that all are faithful.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..types import Label, Span, VerdictStatus

Features = dict[str, float]
Weights = dict[str, Features]
SEVERITY: tuple[VerdictStatus, ...] = ("supported", "unverified", "contradicted")


class Fault(NamedTuple):
    """One way in which a claim could be wrong. Without a `span`, it concerns the whole claim.

    `kind` names its model: "statement", "unrelated", a kind of fact, "conflict" for a name, date or
    quotation that plain code rules out, or "clash" for a number's side, currency, period or direction.
    """

    kind: str
    features: Features
    span: Span | None = None


class ClaimFeatures(NamedTuple):
    faults: Sequence[Fault]
    #: Of the whole claim, for its support.
    features: Features
    #: Whether the article is only a teaser, so that its silence says nothing.
    is_too_short: bool = False


class ClaimRuling(NamedTuple):
    status: VerdictStatus
    score: float
    support: float
    #: The faults that reach the threshold, the likeliest first, each with its probability.
    flagged: Sequence[tuple[Fault, float]]


class Ruling(NamedTuple):
    """What is decided of a story, and of each of its claims."""

    label: Label
    status: VerdictStatus
    score: float
    support: float
    claims: Sequence[ClaimRuling] = ()


@dataclass(frozen=True)
class Decision:
    """A missing weight is 0, and a kind of fault without weights is never flagged."""

    weights: Weights
    #: The folders of the verifiers that it was fitted on.
    verifiers: list[str] = field(default_factory=list)
    #: The least support of a claim that is called supported.
    tick: float = 0.5
    #: These hold once a second verifier has read a claim.
    second_weights: Weights = field(default_factory=dict)
    #: It reads those whose score lies in `doubt`, and whose support is at most `sure_support`.
    doubt: Sequence[float] = (0.0, 1.0)
    sure_support: float = 1.0
    #: The weights of `summary_features`, and the tick of a summary. Without them a headline's hold.
    summary_weights: Features = field(default_factory=dict)
    summary_tick: float = 0.5

    def logits(self, claim: ClaimFeatures) -> list[tuple[Fault, float]]:
        """Each possible fault with its logit, the likeliest first."""
        weights = self._weights(claim)
        found = [(f, _dot(weights[f.kind], f.features)) for f in claim.faults if f.kind in weights]
        return sorted(found, key=lambda pair: -pair[1])

    def is_doubtful(self, claim: ClaimFeatures) -> bool:
        """Whether a second verifier should read it. The user's threshold has no say, lest it move a score."""
        ruling = self.rule_claim(claim, 1.0)
        return self.doubt[0] <= ruling.score <= self.doubt[1] and ruling.support <= self.sure_support

    def rule(
        self,
        claims: Sequence[ClaimFeatures],
        threshold: float,
        *,
        strict: bool = False,
        summary: bool = False,
    ) -> Ruling:
        """The worst claim decides. A summary is another story's only if all of its sentences are."""
        sentences = len(claims) if summary else 0
        rulings = [self.rule_claim(claim, threshold, sentences) for claim in claims]
        if len(claims) > 1 and not all(any(f.kind == "unrelated" for f, _ in r.flagged) for r in rulings):
            related = (c._replace(faults=[f for f in c.faults if f.kind != "unrelated"]) for c in claims)
            rulings = [self.rule_claim(claim, threshold, sentences) for claim in related]
        status = SEVERITY[max((SEVERITY.index(ruling.status) for ruling in rulings), default=0)]
        if not claims or (status == "unverified" and all(claim.is_too_short for claim in claims)):
            return not_checked(strict=strict)
        score, support = max(r.score for r in rulings), min(r.support for r in rulings)
        if strict:
            score = max(score, round(1 - support, 4))
        is_stopped = status == "contradicted" or (strict and status != "supported")
        return Ruling("incongruent" if is_stopped else "congruent", status, score, support, rulings)

    def rule_claim(self, claim: ClaimFeatures, threshold: float, sentences: int = 0) -> ClaimRuling:
        """`sentences` is the length of the claim's summary, and 0 for a headline. A heading counts as one.

        Probabilities are rounded first, so that a status never disagrees with the figures beside it.
        """
        faults = [(fault, round(expit(logit), 4)) for fault, logit in self.logits(claim)]
        score, tick = faults[0][1] if faults else 0.0, self.tick
        support = round((1 - score) * expit(_dot(self._weights(claim)["support"], claim.features)), 4)
        if sentences and self.summary_weights and "heading" not in claim.features:
            logit = _dot(self.summary_weights, summary_features(claim, support, sentences))
            support, tick = round(min(expit(logit), 1 - score), 4), self.summary_tick
        flagged = [pair for pair in faults if pair[1] >= threshold]
        status: VerdictStatus = (
            "contradicted" if flagged else "supported" if support >= tick else "unverified"
        )
        return ClaimRuling(status, score, support, flagged)

    def _weights(self, claim: ClaimFeatures) -> Weights:
        return self.second_weights if "entailed_2" in claim.features else self.weights


def summary_features(claim: ClaimFeatures, support: float, sentences: int) -> Features:
    """Support is low by chance in many or long sentences. And a summary may add nothing to its source."""
    logit = math.log((support + 1e-3) / (1 - support + 1e-3))
    added = {name: claim.features.get(name, 0.0) for name in ("unstated_numbers", "missing_words", "length")}
    return {"bias": 1.0, "support": logit, "sentences": math.log(sentences), **added}


def not_checked(*, strict: bool = False) -> Ruling:
    return Ruling("incongruent" if strict else "congruent", "not_checked", float(strict), 0.0)


def expit(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def _dot(weights: Features, features: Features) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())
