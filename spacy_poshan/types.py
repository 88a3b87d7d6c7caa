"""The records that pass between the stages of a check, in the order that a headline meets them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, Literal, Protocol

from .errors import InputError, placed

MAX_HEADLINE = 1_000
MAX_SUMMARY = 5_000
MAX_BODY = 1_000_000
MAX_SOURCES = 100
SOURCE_GAP = "\n\n"
_VERDICT_KEYS = ("id", "headline", "label", "score", "reason", "status", "support", "notice")

Bound = Literal["exact", "about", "more_than", "at_least", "less_than", "at_most"]
Direction = Literal["up", "down"]
Form = Literal["number", "fraction", "vague", "multiplier", "ordinal", "year"]
Label = Literal["congruent", "incongruent"]
VerdictStatus = Literal["supported", "contradicted", "unverified", "not_checked"]
Reason = Literal["number", "unrelated", "contradiction"]
Status = Literal["supported", "contradicted", "unverified"]
Span = tuple[int, int]
SlipKind = Literal["spelling", "arithmetic", "date", "figure"]
RecordId = str | int | None
#: From a span of the text that was read to that span in the user's own string.
Origin = Callable[[int, int], tuple[int, int]]
Kind = Literal["number", "date", "name", "quote", "statement"]


@dataclass(frozen=True)
class Story:
    """A headline and its article. `place` says where they came from, as in "news.jsonl, line 3"."""

    headline: str
    body: str
    id: RecordId = None
    place: str = ""
    #: An article's candidate headlines come one after another: this one's place from 0, and their number.
    candidate: int | None = None
    candidates: int = 1
    #: The user's own columns, as JSON can hold them.
    meta: dict[str, Any] = field(default_factory=dict, hash=False)
    #: The headline's, then the body's or each source's. Set where markup was taken out of the user's string.
    origins: tuple[Origin | None, ...] = field(default=(None, None), repr=False, compare=False)
    #: The body is a document that the claim draws on, so a copy of the claim in it counts as evidence.
    is_source: bool = False
    #: The paragraph near the top of `body` that is its standfirst, if the reader could tell.
    standfirst: str = ""
    #: What is published beside the headline, such as a caption or a push alert, by its field's name.
    display: dict[str, str] = field(default_factory=dict, hash=False)
    #: Where the body was given as a list, its texts. `body` then joins them, for display.
    sources: tuple[str, ...] = ()

    def with_body(self, body: Any) -> Story:
        """The story with this article, or with this list of sources."""
        if isinstance(body, list | tuple) and all(isinstance(text, str) for text in body):
            return replace(self, body=SOURCE_GAP.join(body), sources=tuple(body))
        return replace(self, body=body)

    def validate(self, *, summary: bool = False) -> None:
        """Raise an `InputError` naming the cause and the place unless this story can be checked."""
        if len(self.sources) > MAX_SOURCES:
            problem = f"there are {len(self.sources):,} sources; the limit is {MAX_SOURCES}"
            raise InputError(placed(self.place, problem))
        noun, longest = ("summary", MAX_SUMMARY) if summary else ("headline", MAX_HEADLINE)
        for name, text, limit in ((noun, self.headline, longest), ("body", self.body, MAX_BODY)):
            if fault := _fault(text, limit):
                raise InputError(placed(self.place, f"the {name} {fault}"))

    def failure(self, error: object) -> Failure:
        """What takes this story's place in the results."""
        headline = self.headline if isinstance(self.headline, str) else ""
        failure = Failure(self.id, str(error), headline, meta=self.meta)
        return replace(failure, candidate=self.candidate, candidates=self.candidates)


def _fault(text: object, limit: int) -> str | None:
    if not isinstance(text, str):
        return f"must be text, not {type(text).__name__}"
    if len(text) > limit:
        return f"has {len(text):,} characters; the limit is {limit:,}"
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return f"holds a broken character at position {error.start}"
    return None if text.strip() else "is empty"


def candidates(headlines: Sequence[str], body: str) -> list[Story]:
    """A story for each of several headlines for one article."""
    if not headlines:
        raise InputError("the list of headlines is empty")
    return [
        Story(headline, body, place=f"candidate {place}", candidate=place, candidates=len(headlines))
        for place, headline in enumerate(headlines)
    ]


@dataclass(frozen=True)
class Failure:
    """A record that could not be read or checked; it takes that record's place in the results."""

    id: RecordId
    error: str
    headline: str = ""
    #: The row of a table, by the number that a spreadsheet shows.
    row: int | None = None
    #: The names to choose from, when it is unclear which columns to read.
    columns: tuple[str, ...] = ()
    candidate: int | None = None
    candidates: int = 1
    meta: dict[str, Any] = field(default_factory=dict, hash=False)
    #: The article, where only the headline is at fault.
    body: str = field(default="", repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "error": self.error,
            **({} if self.candidate is None else {"candidate": self.candidate}),
            **({"meta": self.meta} if self.meta else {}),
        }


def grouped(stories: Iterable[Story | Failure], most: int) -> Iterator[list[Story | Failure]]:
    """Groups of about `most` stories, in which an article's candidates stay together."""
    group: list[Story | Failure] = []
    size = 0
    for story in stories:
        group.append(story)
        size += len(story.body) if isinstance(story, Story) else 0
        is_last = story.candidate in (None, story.candidates - 1)
        if is_last and (len(group) >= most or size >= MAX_BODY):
            yield group
            group, size = [], 0
    if group:
        yield group


@dataclass(frozen=True)
class CheckOptions:
    """What every way of checking takes. Without a `threshold`, the model's own holds."""

    threshold: float | None = None
    #: What is not supported is incongruent.
    strict: bool = False
    #: The text has several sentences, each of which is checked.
    summary: bool = False
    #: Display text is checked too, and the article against itself.
    whole_story: bool = False

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold is a probability from 0 to 1, such as 0.5, not {self.threshold}")

    @property
    def noun(self) -> str:
        return "summary" if self.summary else "headline"

    def validate(self, story: Story) -> None:
        story.validate(summary=self.summary)
        if self.whole_story and story.sources:
            problem = "the whole story is checked with one article, not with a list of sources"
            raise InputError(placed(story.place, problem))


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence to check: a headline, or one sentence of a summary, which starts there at `start`."""

    text: str
    start: int
    #: Where each character stands in a summary, since markup between them is left out.
    offsets: tuple[int, ...] = ()
    #: For each citation, where it stands in the summary, and its source's place from 0.
    cited: tuple[tuple[int, int], ...] = ()
    #: Of several sources, the one that it is read against.
    source: int | None = None
    #: The headings that it stands under in a summary.
    topic: str = ""
    #: Whether it is a heading that has to reach a headline's bar.
    is_headline: bool = False


class Stretch(Protocol):
    """Any record that has a place in a text."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Quantity:
    """`text`, `low`, `high`, `unit`, `bound`, `direction` and `measure` are public; the rest serves checks.

    `low` and `high` have the scale applied and stay in the stated unit. `text` is the amount with its
    currency or unit ("$2.5bn", "50 Years", "12%"), without bound words or the thing counted.
    """

    text: str
    start: int
    end: int
    low: float
    high: float
    unit: str | None = None
    bound: Bound = "exact"
    direction: Direction | None = None
    #: "fraction" covers "a third" and "1 in 4"; "vague" is "dozens"; "multiplier" is "doubles" or "twice".
    form: Form = "number"
    #: Where the value stands in the same text as `start`, scale included: "2.5bn" of "$2.5bn".
    value_start: int = 0
    value_end: int = 0
    #: The place of the last digit that the text shows: 1e8 for "2.5bn", 1000 for "2,000", 0.1 for "3.0".
    step: float = 1.0
    #: What the amount is a rate of: "year" for "a year" and "annually", "share", "barrel".
    per: str | None = None
    #: The words that say what is counted, in lower case: "new immigrants", "were killed".
    subject: str = ""
    #: What it measures, in lower case: "jobs", "people injured", "profit". Empty if the text does not say.
    measure: str = ""
    #: Whether an "about" stops short of its value: "nearly", "almost".
    nearly: bool = False
    #: Which way something moved to reach this level: "down" for "fell to 5%".
    trend: Direction | None = None


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that name a fact, in a claim or in an article. Offsets index the text that holds them."""

    kind: Kind
    text: str
    start: int
    end: int
    quantity: Quantity | None = None


class Outcome(StrEnum):
    """What the article's words do for a fact of the claim, if both are about the same thing."""

    SUPPORTS = "supports"
    ALLOWS = "allows"  # they neither prove it nor exclude it
    CONFLICTS = "conflicts"
    SILENT = "silent"  # there is nothing to compare


@dataclass(frozen=True, slots=True)
class Comparison:
    """A fact of the claim set against the article's words. Features and explanations both read this."""

    claimed: Mention
    stated: tuple[Mention, ...]
    outcome: Outcome
    #: Why. Each kind of fact has its own set of causes.
    cause: StrEnum


@dataclass(frozen=True)
class Evidence:
    """A quantity of the article. Offsets index the body or, of several sources, the one at `source`."""

    text: str
    start: int
    end: int
    low: float
    high: float
    sentence: str
    measure: str = ""
    source: int | None = None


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
    measure: str = ""
    #: What to put in place of `text`, in the headline's own style, when the evidence is sure.
    suggestion: str | None = None


@dataclass(frozen=True)
class Quote:
    """Words of the article, with their sentence. Offsets are as those of `Evidence`."""

    text: str
    start: int
    end: int
    sentence: str
    source: int | None = None


@dataclass(frozen=True)
class Finding:
    """A fact of the headline and what the article says of it. Offsets index the headline."""

    kind: Kind
    text: str
    start: int
    end: int
    status: Status
    explanation: str
    #: The article's words to put in place of `text`, if there are sure ones.
    suggestion: str | None
    evidence: list[Quote]

    @classmethod
    def of_number(cls, number: CheckedNumber) -> Finding:
        evidence = [Quote(e.text, e.start, e.end, e.sentence, e.source) for e in number.evidence]
        place = (number.text, number.start, number.end)
        return cls("number", *place, number.status, number.explanation, number.suggestion, evidence)


@dataclass(frozen=True)
class DisplayText:
    """A standfirst, caption or alert, and what the article says of it. The findings' offsets index `text`."""

    field: str
    text: str
    status: VerdictStatus
    score: float
    support: float | None
    findings: list[Finding]


@dataclass(frozen=True)
class Inconsistency:
    """Words of the article that disagree with others, which are the `evidence`. Offsets index the body."""

    kind: SlipKind
    text: str
    start: int
    end: int
    suggestion: str | None
    explanation: str
    evidence: list[Quote]


@dataclass(frozen=True)
class Verdict:
    """Whether an article supports its headline. `score` is the probability that it does not."""

    id: RecordId
    headline: str
    label: Label
    score: float
    reason: Reason | None
    numbers: list[CheckedNumber]
    #: For display only, and not in the JSON: the article.
    body: str = field(default="", repr=False, compare=False)
    status: VerdictStatus = "unverified"
    #: The probability that the article bears out all of the headline. The first release gave none.
    support: float | None = None
    findings: list[Finding] = field(default_factory=list)
    #: Why the status is "not_checked".
    notice: str | None = None
    #: Among several headlines for one article: this one's place from 0, and whether it has the most support.
    candidate: int | None = None
    best: bool | None = None
    #: The user's own columns.
    meta: dict[str, Any] = field(default_factory=dict)
    #: The story's `origins`. In the JSON, offsets index the user's own strings.
    origins: tuple[Origin | None, ...] = field(default=(None, None), repr=False, compare=False)
    #: Both are None unless the whole story was checked.
    display: list[DisplayText] | None = None
    inconsistencies: list[Inconsistency] | None = None
    #: For display only: the story's sources, and what messages call the text that was checked.
    sources: tuple[str, ...] = field(default=(), repr=False, compare=False)
    noun: str = field(default="headline", repr=False, compare=False)
    #: How a notebook draws a verdict. `render.notebook` sets it, since imports only go down.
    to_html: ClassVar[Callable[[Verdict], str] | None] = None

    def to_dict(self) -> dict[str, Any]:
        """The verdict as one line of `poshan check --format jsonl` holds it."""
        return {
            **{key: getattr(self, key) for key in _VERDICT_KEYS},
            "numbers": [_relocated(asdict(number), *self.origins) for number in self.numbers],
            "findings": [_relocated(asdict(finding), *self.origins) for finding in self.findings],
            **self._whole_story(),
            **({} if self.candidate is None else {"candidate": self.candidate, "best": self.best}),
            **({"meta": self.meta} if self.meta else {}),
        }

    def _whole_story(self) -> dict[str, Any]:
        if self.display is None or self.inconsistencies is None:
            return {}
        body = self.origins[1]
        return {
            "display": [
                {**piece, "findings": [_relocated(finding, None, body) for finding in piece["findings"]]}
                for piece in map(asdict, self.display)
            ],
            "inconsistencies": [_relocated(asdict(note), body, body) for note in self.inconsistencies],
        }

    def of_story(self, story: Story, noun: str) -> Verdict:
        """With what `to_dict` leaves out."""
        return replace(self, body=story.body, sources=story.sources, origins=story.origins, noun=noun)

    def body_span(self, evidence: Evidence | Quote) -> Span:
        """Where evidence stands in `body`, which joins any sources."""
        shift = sum(len(text) + len(SOURCE_GAP) for text in self.sources[: evidence.source or 0])
        return evidence.start + shift, evidence.end + shift

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], body: str = "") -> Verdict:
        """The reverse of `to_dict`, for a verdict without `origins`.

        The first release checked only numbers, so it bore out no whole headline.
        """
        status = "contradicted" if data["label"] == "incongruent" else "unverified"
        verdict = _verdict_parser()({"status": status, **data, "body": body})
        if "findings" in data:
            return verdict
        return replace(verdict, findings=list(map(Finding.of_number, verdict.numbers)))

    def _repr_html_(self) -> str | None:
        return Verdict.to_html(self) if Verdict.to_html else None


@cache
def _verdict_parser() -> Callable[[object], Verdict]:
    from pydantic import TypeAdapter  # slow to import, and only stored verdicts need it

    return TypeAdapter(Verdict).validate_python


def _relocated(fact: dict[str, Any], headline: Origin | None, *bodies: Origin | None) -> dict[str, Any]:
    evidence = ((item, bodies[item["source"] or 0] if any(bodies) else None) for item in fact["evidence"])
    for span, origin in ((fact, headline), *evidence):
        if origin:
            span["start"], span["end"] = origin(span["start"], span["end"])
    return fact
