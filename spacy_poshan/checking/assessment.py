"""All that the readers found about one claim, and the same as the named features that `fusion` weighs."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from ..types import Claim, Comparison, Mention, Outcome
from ..words import stems
from .article import Article
from .facts.names import NameCause
from .facts.numbers.explain import NumberResult
from .facts.numbers.reader import ExactResult
from .screening import coverage
from .verifier.inference import Entailment

#: Goes up whenever a feature changes its meaning, since fitted weights depend on it.
FEATURES_VERSION = 1
Features = dict[str, float]
#: A "conflict" is a fault that plain code is sure of, such as a misspelling. No verifier can veto it.
FaultKind = Literal["number", "name", "date", "conflict", "statement", "unrelated"]
_DOUBTFUL = -1.0  # the logit below which the exact reader does not take a clash to concern the number
_BLAMED = 0.5
_QUESTION = re.compile(r"\?\W*\Z")


@dataclass(frozen=True)
class Fault:
    """One way in which the claim could be wrong. `fact` is None where that concerns the whole of it."""

    kind: FaultKind
    features: Features
    fact: NumberResult | Comparison | None = None


@dataclass(frozen=True)
class Assessment:
    claim: Claim
    article: Article
    exact: ExactResult
    #: Of its names and dates.
    comparisons: list[Comparison]
    #: One for each verifier. The first points at words.
    entailments: list[Entailment]

    @property
    def has_unstated_fact(self) -> bool:
        """Whether a number, a name or a date keeps it from being supported, whatever a verifier says."""
        outcomes = (Outcome.SUPPORTS, Outcome.ALLOWS)
        stated = all(comparison.outcome in outcomes for comparison in self.comparisons)
        return not (stated and all(map(_is_backed, self.exact.numbers)))

    def faults(self) -> Iterator[Fault]:
        exact, shared = self.exact, self._verifier_features()
        for number in exact.numbers:
            features, is_opposed = shared | self._at(number.mention), _is_opposed(number)
            if is_opposed or not self.entailments:
                yield Fault("number", features | _number_features(number), number)
            if number.logit > _DOUBTFUL and number.is_clash:
                yield Fault("conflict", {"exact": number.logit}, number)
            elif number.logit > _DOUBTFUL and is_opposed and _is_confirmed(features):
                yield Fault("conflict", {"exact": number.logit, "confirmed": True}, number)
        for comparison in self.comparisons:
            if comparison.outcome is Outcome.CONFLICTS:
                yield Fault("conflict", shared, comparison)
            elif self.entailments and comparison.stated and not is_settled(comparison):
                features = shared | self._at(comparison.claimed) | {f"cause_{comparison.cause}": 1.0}
                yield Fault(comparison.claimed.kind, features, comparison)
        # The paper's network has one logit, which only says that the two do not fit.
        unrelated = exact.logit if exact.unrelated is None else exact.unrelated
        yield Fault(
            "unrelated", shared | {"exact": unrelated, "coverage": coverage(self.claim.text, self.article)}
        )
        if exact.contradiction is not None or self.entailments:
            yield Fault("statement", self.features())

    def features(self) -> Features:
        """Of the claim as a whole."""
        text, exact = self.claim.text, self.exact
        keys = list(dict.fromkeys(stems(text)))
        runs = [len(list(run)) for found, run in groupby(keys, self.article.spread.__contains__) if not found]
        numbers = [number.logit for number in exact.numbers]
        features = self._verifier_features() | {
            "exact": exact.contradiction or 0.0,
            "coverage": coverage(text, self.article),
            "missing_words": math.log1p(sum(runs)),
            "missing_phrase": _clip(max(runs, default=0) - 1, 0, 3),
            "length": math.log1p(len(keys)),
            "question": bool(_QUESTION.search(text)),
            "unrelated": _clip((exact.unrelated or 0.0) + 6, 0, 8),
            "doubtful_number": _clip(max(numbers, default=-3) + 3, 0, 6),
            "unstated_numbers": min(2, sum(not _is_backed(number) for number in exact.numbers)),
            "unstated_names": min(2, sum(item.outcome is Outcome.SILENT for item in self.comparisons)),
            "displaced_names": any(
                item.cause in (NameCause.DISPLACED, NameCause.RIVALLED) for item in self.comparisons
            ),
        }
        if self.entailments and (faults := self.entailments[0].faults):
            worst = max(faults, key=faults.__getitem__)
            features["worst_word"] = _clip(faults[worst])
            blamed = [n for n in exact.numbers if n.mention.start < worst[1] and worst[0] < n.mention.end]
            features["worst_word_is_backed"] = any(map(_is_backed, blamed))
        return features

    def _verifier_features(self) -> Features:
        features = {"bias": 1.0}
        for place, entailment in enumerate(self.entailments, 1):
            features[f"entailed_{place}"] = _clip(entailment.entailed)
            features[f"contradicted_{place}"] = _clip(entailment.contradicted)
        return features

    def _at(self, mention: Mention) -> Features:
        logit = self.entailments[0].fault_in(mention.start, mention.end) if self.entailments else None
        return {} if logit is None else {"word": _clip(logit)}


def is_settled(comparison: Comparison) -> bool:
    """Whether the article has a name or date, and nothing hints that it has another role."""
    return comparison.outcome is Outcome.SUPPORTS and comparison.cause not in (
        NameCause.RIVALLED,
        NameCause.ASIDE,
    )


def _number_features(number: NumberResult) -> Features:
    return {"exact": number.logit, "exact_above_even": _clip(number.logit, 0), "backed": _is_backed(number)}


def _is_confirmed(features: Features) -> bool:
    """Whether the verifier blames this very number, though it may find the claim merely unstated."""
    return features.get("word", 0) > _BLAMED and features["entailed_1"] < 0


def _is_opposed(number: NumberResult) -> bool:
    return any(item.outcome is Outcome.CONFLICTS for item in number.comparisons)


def _is_backed(number: NumberResult) -> bool:
    return number.explain(False).status == "supported"


def _clip(value: float, low: float = -8.0, high: float = 8.0) -> float:
    return min(max(value, low), high)
