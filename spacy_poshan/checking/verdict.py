"""What a check returns. Attributes mirror the keys of `poshan check --format jsonl`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Label = Literal["congruent", "incongruent"]
Reason = Literal["number", "unrelated", "contradiction"]
Status = Literal["supported", "contradicted", "unverified"]
RecordId = str | int | None


@dataclass(frozen=True)
class Evidence:
    """A quantity of the article. Offsets index the body."""

    text: str
    start: int
    end: int
    low: float
    high: float
    sentence: str


@dataclass(frozen=True)
class CheckedNumber:
    """A number of the headline and what the article says of it. Offsets index the headline."""

    text: str
    start: int
    end: int
    low: float
    high: float
    unit: str | None
    status: Status
    explanation: str
    evidence: list[Evidence]


@dataclass(frozen=True)
class Verdict:
    """Whether an article supports its headline. `score` is the probability that it does not."""

    id: RecordId
    headline: str
    label: Label
    score: float
    reason: Reason | None
    numbers: list[CheckedNumber]
    #: For display only, and not in the JSON: the article, and (start, end, weight) for each word read.
    body: str = field(default="", repr=False, compare=False)
    attention: list[tuple[int, int, float]] = field(default_factory=list, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The verdict as one line of `poshan check --format jsonl` holds it."""
        return {
            "id": self.id,
            "headline": self.headline,
            "label": self.label,
            "score": self.score,
            "reason": self.reason,
            "numbers": [asdict(number) for number in self.numbers],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], body: str = "") -> Verdict:
        """The reverse of `to_dict`."""
        numbers = [
            CheckedNumber(**{**number, "evidence": [Evidence(**item) for item in number["evidence"]]})
            for number in data["numbers"]
        ]
        return cls(data["id"], data["headline"], data["label"], data["score"], data["reason"], numbers, body)

    def _repr_html_(self) -> str:
        from .display import notebook_html

        return notebook_html(self)
