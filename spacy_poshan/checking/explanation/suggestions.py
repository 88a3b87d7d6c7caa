"""Reading a flagged claim again with the article's words put in: is that all, and do those words fit?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ...types import Claim, Finding
from ..article import Article
from ..assessment import Assessment
from ..verifier.inference import Verifier
from .findings import Explained, overlap, with_finding

_ACCEPTED = 2.0  # the least logit of entailment for the corrected claim
_MOST_WORDS = 4
_ENDINGS = ("ing", "ed", "ly", "s")
Explain = Callable[[Sequence[tuple[Claim, Article]]], Sequence[Explained]]
Edits = list[tuple[Finding, str]]


def add_further_faults(
    items: Sequence[Assessment], explained: Sequence[Explained], explain: Explain
) -> list[Explained]:
    """A wrong number, name or date draws all of the verifier's attention, and can hide a wrong word."""
    trials = {
        place: [(f, f.suggestion or f.evidence[0].text) for f in wrong]
        for place, result in enumerate(explained)
        if (wrong := _contradicted(result))
        and all(f.kind != "statement" and (f.suggestion or len(f.evidence) == 1) for f in wrong)
        and all(f.evidence[0].text != f.evidence[0].sentence for f in wrong)
    }
    results = list(explained)
    for (place, edits), again in zip(trials.items(), explain(_corrected(items, trials)), strict=True):
        for finding in _contradicted(again):
            if finding.kind != "number" and (found := _before(finding, edits)):
                results[place] = with_finding(results[place], found)
    return results


def add_suggestions(
    items: Sequence[Assessment], explained: Sequence[Explained], verifier: Verifier
) -> list[Explained]:
    """The article's words for those that the verifier blames, if it accepts the claim with them put in."""
    trials = {}
    for place, (item, result) in enumerate(zip(items, explained, strict=True)):
        edits = [(f, words) for f in _contradicted(result) if (words := _replacement(f, item.claim))]
        if any(finding.suggestion is None for finding, _ in edits):
            trials[place] = edits
    results = list(explained)
    for place, entailment in zip(trials, verifier.read(_corrected(items, trials)), strict=True):
        if entailment.entailed >= _ACCEPTED:
            for finding, words in trials[place]:
                findings = [
                    replace(f, suggestion=words) if f is finding else f for f in results[place].findings
                ]
                results[place] = replace(results[place], findings=findings)
    return results


def _contradicted(result: Explained) -> list[Finding]:
    """In order, and none that overlaps an earlier one."""
    wrong = [finding for finding in result.findings if finding.status == "contradicted"]
    return [finding for at, finding in enumerate(wrong) if not any(overlap(finding, f) for f in wrong[:at])]


def _corrected(items: Sequence[Assessment], trials: Mapping[int, Edits]) -> list[tuple[Claim, Article]]:
    pairs = []
    for place, edits in trials.items():
        text = items[place].claim.text
        for finding, words in reversed(edits):
            text = text[: finding.start] + words + text[finding.end :]
        pairs.append((replace(items[place].claim, text=text), items[place].article))
    return pairs


def _before(finding: Finding, edits: Edits) -> Finding | None:
    """A finding on the corrected claim at its place in the original, unless it touches a correction."""
    for edited, words in edits:
        if finding.end <= edited.start:
            break
        if finding.start < edited.start + len(words):
            return None
        shift = len(edited.text) - len(words)
        finding = replace(finding, start=finding.start + shift, end=finding.end + shift)
    return finding


def _replacement(finding: Finding, claim: Claim) -> str | None:
    """The evidence, if it has the form of the words that it would replace, in the claim's letter case."""
    if finding.suggestion or finding.kind == "number":
        return finding.suggestion
    ours, theirs = finding.text.split(), finding.evidence[0].text.split()
    if len(theirs) > _MOST_WORDS or finding.evidence[0].text == finding.evidence[0].sentence:
        return None
    words = " ".join(theirs)
    if finding.kind == "statement" and (_ending(ours[-1]) != _ending(theirs[-1]) or len(ours) != len(theirs)):
        return None
    if claim.text.isupper():
        return words.upper()
    return words[0].upper() + words[1:] if finding.text[0].isupper() else words


def _ending(word: str) -> str:
    return next((ending for ending in _ENDINGS if word.lower().endswith(ending)), "")
