"""A scored claim as findings: each fact with its status, its evidence, and why in plain words."""

import re
from dataclasses import dataclass, replace

from ...types import CheckedNumber, Comparison, Evidence, Finding, Outcome, Quote, Status, Stretch
from ...words import bare_words
from ..assessment import Assessment, is_settled
from ..facts.comparers import COMPARERS
from ..facts.names import NameCause
from ..facts.numbers.explain import NumberResult
from ..scoring import Scored, shown
from ..verifier.encoding import Span
from .blame import closest_passage, correction, missing_phrase, reversal, words_at_fault

SUPPORTED = 0.5  # the least support of a claim that is called supported
_UNSAID = 0.0  # the least fault logit at which an unverified claim is narrowed to the words that lack support
# Words that can take back what the rest of a sentence says.
_HEDGE = re.compile(
    r"n['’]t\b|\b(?:not?|never|if|whether|but|(?:al)?though|den\w+|false\w*|claim\w*|alleg\w+|rumou?r\w*)\b"
    r"|[?\"“]",
    re.I,
)
_ADJUNCTS = frozenset({"on", "in", "at", "from", "after", "last", "this", "next", "yesterday", "today"})


@dataclass(frozen=True)
class Explained:
    """Offsets index the claim."""

    findings: list[Finding]
    numbers: list[CheckedNumber]
    support: float
    #: The finding that the score is for, if it is flagged and the story is not another one.
    worst: Finding | None = None


def explain(scored: Scored, threshold: float) -> Explained:
    item = scored.assessment
    if scored.is_unrelated(threshold):  # another story neither bears out a fact nor contradicts it
        numbers = [number.explain(False, unrelated=True) for number in item.exact.numbers]
        whole = _statement(item, "unverified", "the article seems to be about something else", [])
        return Explained(
            [*map(Finding.of_number, numbers), whole], numbers, min(scored.support, SUPPORTED / 2)
        )

    flagged = [
        fault for fault, logit in scored.faults if shown(logit) >= threshold and fault.kind != "unrelated"
    ]

    def is_flagged(fact: NumberResult | Comparison) -> bool:
        return any(fault.fact is fact for fault in flagged)

    is_borne_out = not flagged and (scored.support >= SUPPORTED if item.entailments else _is_quoted(item))
    numbers = [number.explain(is_flagged(number)) for number in item.exact.numbers]
    findings = [
        *map(Finding.of_number, numbers),
        *(_compared(item, found, is_flagged(found), is_borne_out) for found in item.comparisons),
    ]
    if not flagged:
        is_whole = is_borne_out and all(finding.status == "supported" for finding in findings)
        is_whole = is_whole and not missing_phrase(item.claim, item.article)
        findings.append(_borne_out(item) if is_whole else _unverified(item))
        is_ticked = findings[-1].status == "supported"
        support = max(scored.support, SUPPORTED) if is_ticked else _below_supported(scored.support)
        return Explained(_in_order(findings), numbers, support)

    facts = [*item.exact.numbers, *item.comparisons]
    by_fact = [
        finding
        for fault in flagged
        for fact, finding in zip(facts, findings, strict=True)
        if fact is fault.fact
    ]
    wrong = [finding for finding in by_fact if finding.status == "contradicted"]
    if not wrong:
        blamed, findings, numbers = _merge(item, _contradicted(item), findings, numbers)
        wrong.append(blamed)
    return Explained(_in_order(findings), numbers, _below_supported(scored.support), wrong[0])


def with_finding(result: Explained, finding: Finding) -> Explained:
    """It takes the place of any name or date that it covers."""
    kept = [other for other in result.findings if other.kind == "number" or not overlap(other, finding)]
    return replace(result, findings=_in_order([*kept, finding]))


def _below_supported(support: float) -> float:
    """Keeps the order among claims that the fitted step believes, but of which a fact is not borne out."""
    return min(support, SUPPORTED * (0.8 + 0.19 * support))


def _compared(item: Assessment, comparison: Comparison, wrong: bool, is_borne_out: bool) -> Finding:
    if comparison.cause is NameCause.REPLACED and not wrong:  # the other name may have nothing to do with it
        comparison = replace(comparison, stated=(), cause=NameCause.ABSENT)
    claimed, outcome = comparison.claimed, comparison.outcome
    kind = COMPARERS[claimed.kind]
    holds = is_settled(comparison) or (outcome in (Outcome.SUPPORTS, Outcome.ALLOWS) and is_borne_out)
    status: Status = "contradicted" if wrong else "supported" if holds else "unverified"
    stated = comparison.stated[-1:] if status == "supported" else comparison.stated
    evidence = [_quote(item, (mention.start, mention.end)) for mention in stated]
    explanation = (
        _says(evidence[0]) if holds and not wrong and len(comparison.stated) > 1 else kind.explain(comparison)
    )
    suggestion = kind.suggest(comparison) if wrong else None
    return Finding(
        claimed.kind, claimed.text, claimed.start, claimed.end, status, explanation, suggestion, evidence
    )


def _borne_out(item: Assessment) -> Finding:
    """Supported, unless the article may take it back."""
    closest = _closest(item)
    if span := reversal(item.claim, item.article, item.article.passage_of(closest)):
        quote = _quote(item, span)
        return _statement(item, "unverified", f"this may not stand: {_says(quote)}", [quote])
    return _statement(item, "supported", "the article bears this out", [closest])


def _unverified(item: Assessment) -> Finding:
    if not item.entailments:
        return _statement(item, "unverified", "this model checks only numbers, names and dates", [])
    if phrase := missing_phrase(item.claim, item.article):
        return _statement(item, "unverified", "these words are not in the article", [_closest(item)], phrase)
    span = words_at_fault(item.claim, item.entailments[0])
    logit = item.entailments[0].fault_in(*span)
    if logit is not None and logit >= _UNSAID:
        return _statement(item, "unverified", "this was not found in the article", [_closest(item)], span)
    return _statement(item, "unverified", "not all of this was found in the article", [_closest(item)])


def _contradicted(item: Assessment) -> Finding:
    span = mend = None
    if item.entailments:
        span = words_at_fault(item.claim, item.entailments[0])
        mend = correction(item.claim, span, item.entailments[0], item.article)
    if mend is None:
        return _statement(
            item, "contradicted", "the article says otherwise", [_closest(item, wrong=True)], span
        )
    quote = _quote(item, mend)
    return _statement(item, "contradicted", _says(quote), [quote], span)


def _merge(
    item: Assessment, blamed: Finding, findings: list[Finding], numbers: list[CheckedNumber]
) -> tuple[Finding, list[Finding], list[CheckedNumber]]:
    """Where the words at fault are a name, a date or a number, that fact is the one contradicted."""
    if not (item.entailments and item.entailments[0].faults):
        return blamed, [*findings, blamed], numbers
    touched = [finding for finding in findings if overlap(finding, blamed)]
    findings = [finding for finding in findings if finding not in touched or finding.kind == "number"]
    if (
        touched
        and touched[0].kind != "number"
        and touched[0].start <= blamed.start
        and blamed.end <= touched[0].end
    ):
        fact = touched[0]
        blamed = replace(blamed, kind=fact.kind, text=fact.text, start=fact.start, end=fact.end)
    numbers = list(numbers)
    for place, number in enumerate(numbers):
        if (finding := findings[place]) in touched:
            numbers[place] = _doubted(item, item.exact.numbers[place], number, blamed)
            findings[place] = Finding.of_number(numbers[place])
            if numbers[place].status == "contradicted" and overlap(finding, blamed):
                return findings[place], findings, numbers
    return blamed, [*findings, blamed], numbers


def _doubted(item: Assessment, result: NumberResult, number: CheckedNumber, blamed: Finding) -> CheckedNumber:
    """A number that the verifier blames loses its tick. Another figure in its place contradicts it."""
    mend = blamed.evidence[0]
    opposed = result.explain(True)
    if opposed.status == "contradicted" and any(overlap(found, mend) for found in opposed.evidence):
        return opposed
    for comparison in result.comparisons:
        quantity = comparison.stated[-1].quantity if comparison.stated else None
        if quantity and mend.text != mend.sentence and overlap(quantity, mend) and quantity.low != number.low:
            quote = _quote(item, (quantity.start, quantity.end))
            evidence = Evidence(
                quote.text, quote.start, quote.end, quantity.low, quantity.high, quote.sentence
            )
            return replace(number, status="contradicted", explanation=_says(quote), evidence=[evidence])
    if number.status != "supported":
        return number
    return replace(number, status="unverified", explanation=f"{number.explanation}, but not in this sense")


def _is_quoted(item: Assessment) -> bool:
    """Without a verifier, only a sentence that repeats a claim, adding a time or place, bears it out."""
    words, sentence = bare_words(item.claim.text), _closest(item).sentence
    said = bare_words(sentence)
    if said[:1] != words[:1] and said[:1] in (["the"], ["a"]):
        said = said[1:]
    is_opening = said[: len(words)] == words and _ADJUNCTS.issuperset(said[len(words) : len(words) + 1])
    return is_opening and _HEDGE.findall(sentence.lower()) == _HEDGE.findall(item.claim.text.lower())


def _statement(
    item: Assessment, status: Status, explanation: str, evidence: list[Quote], span: Span | None = None
) -> Finding:
    text = item.claim.text
    start, end = span or (len(text) - len(text.lstrip()), len(text.rstrip()))
    return Finding("statement", text[start:end], start, end, status, explanation, None, evidence)


def _closest(item: Assessment, *, wrong: bool = False) -> Quote:
    entailment = item.entailments[0] if item.entailments else None
    passage = item.article.passages[closest_passage(item.claim, item.article, entailment, wrong=wrong)]
    return _quote(item, (passage.start, passage.end))


def _quote(item: Assessment, span: Span) -> Quote:
    quote = Quote(item.article.body[slice(*span)], *span, "")
    return replace(quote, sentence=item.article.quote(quote))


def _says(quote: Quote) -> str:
    return f"the article says {' '.join(quote.text.split())}"


def overlap(first: Stretch, second: Stretch) -> bool:
    return first.start < second.end and second.start < first.end


def _in_order(findings: list[Finding]) -> list[Finding]:
    """As they stand in the claim, but a finding on more than one of them last."""
    return sorted(
        findings,
        key=lambda finding: (finding.kind == "statement" and finding.status != "contradicted", finding.start),
    )
