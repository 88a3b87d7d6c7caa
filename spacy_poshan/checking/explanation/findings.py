"""A decided claim as findings: each fact with its status, its evidence, and why in plain words."""

from dataclasses import dataclass, replace

from ...quantities.compare import Cause
from ...types import CheckedNumber, Comparison, Finding, Outcome, Quote, Span, Status, Stretch
from ...words import stems
from ..decision import SEVERITY, ClaimRuling
from ..facts import comparers
from ..facts.names import NameCause
from ..facts.numbers.result import Figure, NumberResult
from ..facts.quotes import QuoteCause
from ..features import Reading, is_settled, span_of
from .blame import (
    Shares,
    clause_around,
    closest_passage,
    correcting_words,
    correction,
    missing_phrase,
    words_at_fault,
)
from .direction import reversed_direction
from .numbers import UNSTATED, Wording, are_alike, checked, citing, objection, standing
from .restyling import styled

_SURELY_UNRELATED = 0.9  # from here, another story is the reason however wrong a fact looks
_IN_OTHER_WORDS = "the article bears this out in other words"


@dataclass(frozen=True)
class Explained:
    """Offsets index the claim."""

    reading: Reading
    ruling: ClaimRuling
    numbers: list[CheckedNumber]
    #: The findings that are not on numbers.
    others: list[Finding]
    #: The finding that the score is for, if it is flagged and the story is not another one.
    worst: Finding | None = None

    @property
    def findings(self) -> list[Finding]:
        """As they stand in the claim, but a finding on more than one of them last."""
        findings = [*map(Finding.of_number, self.numbers), *self.others]
        return sorted(findings, key=lambda f: (f.kind == "statement" and f.status != "contradicted", f.start))

    def adding(self, finding: Finding) -> "Explained":
        """It takes the place of any finding that it overlaps, numbers aside."""
        return replace(self, others=[*(f for f in self.others if not overlap(f, finding)), finding])


def explain(reading: Reading, ruling: ClaimRuling) -> Explained:
    results = reading.exact.numbers
    if _is_unrelated(ruling):  # another story neither bears out a fact nor contradicts it
        whole = statement(reading, "unverified", "the article seems to be about something else", [])
        return Explained(reading, ruling, [checked(result, UNSTATED) for result in results], [whole])
    spans = [fault.span for fault, _ in ruling.flagged if fault.span]
    is_ticked = ruling.status == "supported"
    others = [_compared(reading, c, span_of(c.claimed) in spans, is_ticked) for c in reading.comparisons]
    numbers = []
    for result in results:
        number, direction = _number(reading, result, span_of(result.mention) in spans, is_ticked)
        numbers.append(number)
        others += [direction] if direction else []
    # A speaker is also a name, and its words get one finding: the gravest, or else the quotation's.
    others = list({span_of(f): f for f in sorted(others, key=lambda f: SEVERITY.index(f.status))}.values())
    explained = Explained(reading, ruling, numbers, others)
    if ruling.status != "contradicted":
        whole = _borne_out(reading) if is_ticked else _unverified(reading)
        kept = [finding for finding in others if is_ticked or span_of(finding) != span_of(whole)]
        return replace(explained, others=[*kept, whole])
    wrong = [finding for finding in explained.findings if finding.status == "contradicted"]
    by_fault = (finding for span in spans for finding in wrong if span_of(finding) == span)
    return replace(explained, worst=next(by_fault, wrong[0])) if wrong else _with_blame(explained)


def statement(
    reading: Reading, status: Status, explanation: str, evidence: list[Quote], span: Span | None = None
) -> Finding:
    text = reading.claim.text
    start, end = span or (len(text) - len(text.lstrip()), len(text.rstrip()))
    return Finding("statement", text[start:end], start, end, status, explanation, None, evidence)


def instead(reading: Reading, finding: Finding, span: Span, words: str) -> Finding:
    """The finding moved to `span`, with the words to put there."""
    moved = statement(reading, finding.status, finding.explanation, finding.evidence, span)
    return replace(moved, suggestion=styled(words, reading, span[0]))


def quote(reading: Reading, span: Span) -> Quote:
    words = Quote(reading.article.body[slice(*span)], *span, "")
    return replace(words, sentence=reading.article.quote(words))


def says(words: Quote) -> str:
    return f"the article says {' '.join(words.text.split())}"


def overlap(first: Stretch, second: Stretch) -> bool:
    return first.start < second.end and second.start < first.end


def _is_unrelated(ruling: ClaimRuling) -> bool:
    least = min(ruling.score, _SURELY_UNRELATED)
    return any(fault.kind == "unrelated" and chance >= least for fault, chance in ruling.flagged)


def _number(
    reading: Reading, result: NumberResult, is_wrong: bool, is_ticked: bool
) -> tuple[CheckedNumber, Finding | None]:
    """The number's finding, and one on the word beside it if that has it move the wrong way."""
    # If the article has the number, and its rival counts something unlike, the verifiers say what is wrong.
    is_stated = reading.entailments and result.having(Outcome.SUPPORTS)
    if is_wrong and result.rival and (not is_stated or are_alike(result.quantity, result.rival)):
        return _opposed(reading, result, result.rival)
    wording = standing(result)
    if is_ticked and wording.status != "supported" and not result.newer:
        wording = Wording("supported", _IN_OTHER_WORDS)
    return checked(result, wording), None


def _opposed(reading: Reading, result: NumberResult, rival: Figure) -> tuple[CheckedNumber, Finding | None]:
    wording = objection(result, rival)
    turn = reversed_direction(reading.claim.text, result.quantity, reading.article, rival.quantity)
    if not turn:
        return checked(result, wording), None
    theirs = quote(reading, turn.stated)
    finding = statement(reading, "contradicted", says(theirs), [theirs], turn.claimed)
    if rival.comparison.cause is Cause.DIRECTION:
        wording = citing("supported", rival.quantity)
    return checked(result, wording), replace(finding, suggestion=turn.suggestion)


def _compared(reading: Reading, comparison: Comparison, is_wrong: bool, is_ticked: bool) -> Finding:
    if comparison.cause is NameCause.REPLACED and not is_wrong:  # the other name may have no part in it
        comparison = replace(comparison, stated=(), cause=NameCause.ABSENT)
    claimed = comparison.claimed
    status: Status = "supported" if is_ticked or is_settled(comparison) else "unverified"
    evidence = [quote(reading, span_of(mention)) for mention in comparison.stated]
    explanation, suggestion = comparers.explain(comparison), None
    is_loose = comparison.cause in (QuoteCause.REWORDED, QuoteCause.PARAPHRASED, QuoteCause.LABEL)
    if is_wrong:
        status, words = "contradicted", comparers.suggest(comparison)
        suggestion = words and styled(words, reading, claimed.start)
        if comparison.cause is QuoteCause.SPEAKER_DIFFERS:
            explanation = "the article gives these words to someone else"
    elif is_ticked and (is_loose or comparison.outcome in (Outcome.SILENT, Outcome.CONFLICTS)):
        explanation, evidence = _IN_OTHER_WORDS, []
    elif status == "supported" and len(evidence) > 1:
        explanation, evidence = says(evidence[-1]), evidence[-1:]
    return Finding(claimed.kind, claimed.text, *span_of(claimed), status, explanation, suggestion, evidence)


def _borne_out(reading: Reading) -> Finding:
    return statement(reading, "supported", "the article bears this out", [_closest(reading, {})])


def _unverified(reading: Reading) -> Finding:
    if not reading.entailments:
        return statement(reading, "unverified", "this model checks only numbers, names, dates and quotes", [])
    explanation, span = "these words are not in the article", missing_phrase(reading)
    if span is None:
        explanation, span = "this was not found in the article", words_at_fault(reading, least=0.0)
    numbers = (result.mention for result in reading.exact.numbers)  # each of which has its own finding
    is_number = span and any(number.start <= span[0] and span[1] <= number.end for number in numbers)
    if span is None or is_number or not stems(reading.claim.text[slice(*span)]):
        explanation, span = "not all of this was found in the article", None
    return statement(reading, "unverified", explanation, [_closest(reading, {})], span)


def _with_blame(explained: Explained) -> Explained:
    """The verifier's words at fault. Where they are a name, a date or a number, that fact is contradicted."""
    reading, span = explained.reading, words_at_fault(explained.reading)
    shares = correcting_words(reading)
    mend = correction(reading, span, shares) if span else None
    evidence = quote(reading, mend) if mend else _closest(reading, shares)
    clause = mend and clause_around(reading, evidence)  # alone, the words may make no sense
    explanation = says(quote(reading, clause)) if clause else "the article says otherwise"
    blamed = statement(reading, "contradicted", explanation, [evidence], span)
    if span is None:
        return replace(explained, others=[*explained.others, blamed], worst=blamed)
    for fact in explained.others:
        if fact.kind in ("name", "date") and fact.start <= blamed.start and blamed.end <= fact.end:
            blamed = replace(blamed, kind=fact.kind, text=fact.text, start=fact.start, end=fact.end)
            blamed = replace(blamed, explanation=says(evidence)) if mend else blamed
    numbers = list(explained.numbers)
    for place, result in enumerate(reading.exact.numbers):
        if overlap(result.mention, blamed):
            numbers[place], turn = _doubted(reading, result, evidence, is_exact=bool(mend))
            if turn or numbers[place].status == "contradicted":
                found = replace(explained, numbers=numbers, worst=turn or Finding.of_number(numbers[place]))
                return found.adding(turn) if turn else found
    return replace(explained, numbers=numbers, worst=blamed).adding(blamed)


def _doubted(
    reading: Reading, result: NumberResult, mend: Quote, *, is_exact: bool
) -> tuple[CheckedNumber, Finding | None]:
    """A number that the verifier blames loses its tick. Another figure in its place contradicts it."""
    if result.rival and any(overlap(quantity, mend) for quantity in objection(result, result.rival).cited):
        return _opposed(reading, result, result.rival)
    for quantity, *_ in result.figures if is_exact else ():
        if overlap(quantity, mend) and quantity.low != result.quantity.low:
            return checked(result, citing("contradicted", quantity)), None
    wording = standing(result)
    if wording.status == "supported":
        wording = Wording("unverified", f"{wording.explanation}, but not in this sense", wording.cited)
    return checked(result, wording), None


def _closest(reading: Reading, shares: Shares) -> Quote:
    return quote(reading, span_of(reading.article.passages[closest_passage(reading, shares)]))
