"""Reading a wrong claim again as corrected: to find further faults, and to verify suggestions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...types import Claim, Finding
from ..article import Article
from ..verifier.inference import Verifier
from .findings import Explained, overlap
from .numbers import Wording, checked
from .repairs import repairs

_ACCEPTED = 2.0  # the least logit of entailment for the corrected claim
_SUSPECT = 0.1  # the score from which an unverified claim is tried with a hedge or an attribution
Explain = Callable[[Sequence[tuple[Claim, Article]]], Sequence[Explained]]


def add_further_faults(explained: Sequence[Explained], explain: Explain) -> list[Explained]:
    """A wrong number, name or date draws all of the verifier's attention, and can hide a wrong word."""
    trials = {
        place: [replace(f, suggestion=f.suggestion or f.evidence[0].text) for f in wrong]
        for place, result in enumerate(explained)
        if (wrong := _contradicted(result))
        and all(f.kind != "statement" and (f.suggestion or len(f.evidence) == 1) for f in wrong)
        and all(f.evidence[0].text != f.evidence[0].sentence for f in wrong)
    }
    results = list(explained)
    corrected = explain([_corrected(results[place], edits) for place, edits in trials.items()])
    for (place, edits), again in zip(trials.items(), corrected, strict=True):
        for finding in _contradicted(again):
            if finding.kind != "number" and (found := _in_original(finding, edits)):
                results[place] = results[place].adding(found)
    return results


def add_suggestions(explained: Sequence[Explained], verifier: Verifier) -> list[Explained]:
    """For the first wrong words that have no suggestion yet, the repair that the verifier finds best."""
    trials = []
    for place, result in enumerate(explained):
        sure, lacking = [f for f in _contradicted(result) if f.suggestion], _to_mend(result)
        for repair in repairs(result.reading, lacking) if lacking else ():
            if not any(overlap(repair, finding) for finding in sure):
                trials.append((place, repair, _corrected(result, [*sure, repair])))
    logits = [entailment.entailed for entailment in verifier.read([pair for *_, pair in trials])]
    ranked = sorted(zip(logits, trials, strict=True), key=lambda trial: trial[0])
    best = {place: repair for logit, (place, repair, _) in ranked if logit >= _ACCEPTED}
    return [_repaired(result, best[at]) if at in best else result for at, result in enumerate(explained)]


def _to_mend(result: Explained) -> Finding | None:
    ruling, entailed = result.ruling, result.reading.entailments[-1].entailed
    if ruling.status == "unverified" and ruling.score >= _SUSPECT and entailed < 0:
        return result.others[-1]
    return next((finding for finding in _contradicted(result) if not finding.suggestion), None)


def _repaired(result: Explained, repair: Finding) -> Explained:
    if repair.kind != "number":
        mended = _to_mend(result)
        return replace(result, others=[f for f in result.others if f != mended]).adding(repair)
    numbers = list(result.numbers)
    place = [number.start for number in numbers].index(repair.start)
    read = result.reading.exact.numbers[place]
    figure = next(f.quantity for f in read.figures if f.quantity.start == repair.evidence[0].start)
    numbers[place] = checked(read, Wording(repair.status, repair.explanation, [figure], repair.suggestion))
    return replace(result, numbers=numbers)


def _contradicted(result: Explained) -> list[Finding]:
    """In order, and none that overlaps an earlier one."""
    wrong = [finding for finding in result.findings if finding.status == "contradicted"]
    return [finding for at, finding in enumerate(wrong) if not any(overlap(finding, f) for f in wrong[:at])]


def _corrected(result: Explained, edits: Sequence[Finding]) -> tuple[Claim, Article]:
    text = result.reading.claim.text
    for finding in sorted(edits, key=lambda finding: -finding.start):
        text = f"{text[: finding.start]}{finding.suggestion}{text[finding.end :]}"
    return replace(result.reading.claim, text=text), result.reading.article


def _in_original(finding: Finding, edits: Sequence[Finding]) -> Finding | None:
    """A finding on the corrected claim at its place in the original, unless it touches a correction."""
    for edited in edits:
        size = len(edited.suggestion or "")
        if finding.end <= edited.start:
            break
        if finding.start < edited.start + size:
            return None
        shift = len(edited.text) - size
        finding = replace(finding, start=finding.start + shift, end=finding.end + shift)
    return finding
