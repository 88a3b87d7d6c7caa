"""A story's ruling and explained claims as its verdict, and the best of an article's candidate headlines."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ...types import CheckedNumber, Claim, Failure, Finding, Reason, Story, Verdict
from ...words import bare_words
from ..decision import Ruling
from .findings import Explained

Placed = TypeVar("Placed", Finding, CheckedNumber)


def make_verdict(
    story: Story,
    ruling: Ruling,
    claims: Sequence[Explained] = (),
    notice: str | None = None,
    noun: str = "headline",
) -> Verdict:
    findings = [_placed(found, claim.reading.claim, story) for claim in claims for found in claim.findings]
    numbers = [_placed(found, claim.reading.claim, story) for claim in claims for found in claim.numbers]
    if ruling.status == "contradicted":
        cause = max(claims, key=lambda claim: claim.ruling.score).worst
    else:
        cause = next((finding for finding in findings if finding.status != "supported"), None)
    return Verdict(
        story.id,
        story.headline,
        ruling.label,
        ruling.score,
        _reason(cause) if ruling.label == "incongruent" else None,
        numbers,
        status=ruling.status,
        support=ruling.support,
        findings=findings,
        notice=notice if ruling.status == "not_checked" else None,
        candidate=story.candidate,
        meta=story.meta,
    ).of_story(story, noun)


def mark_best(results: Sequence[Verdict | Failure]) -> list[Verdict | Failure]:
    """Of each article's candidates, the first of those checked with the most support is the best."""
    articles: list[list[Verdict | Failure]] = []
    for result in results:
        if not (articles and result.candidate):
            articles.append([])
        articles[-1].append(result)
    marked: list[Verdict | Failure] = []
    for own in articles:
        verdicts = [v for v in own if isinstance(v, Verdict) and v.candidate is not None]
        checked = (verdict for verdict in verdicts if verdict.status != "not_checked")
        best = max(checked, key=lambda verdict: (verdict.support, -verdict.score), default=None)
        marked += [replace(v, best=v is best) if verdicts and isinstance(v, Verdict) else v for v in own]
    return marked


def _reason(finding: Finding | None) -> Reason:
    return "unrelated" if finding is None else "number" if finding.kind == "number" else "contradiction"


def _placed(fact: Placed, claim: Claim, story: Story) -> Placed:
    """With its offsets in the whole summary, and with the source that it was read against."""
    if claim.source is not None:
        explanation = fact.explanation.replace("the article", f"source [{claim.source + 1}]", 1)
        evidence = [replace(found, source=claim.source) for found in fact.evidence]
        fact = replace(fact, explanation=explanation, evidence=evidence)
    if claim.offsets:
        start, end = claim.offsets[fact.start], claim.offsets[fact.end - 1] + 1
        if bare_words(story.headline[start:end]) != bare_words(fact.text):  # it would replace other words too
            fact = replace(fact, suggestion=None)
        fact = replace(fact, text=story.headline[start:end], start=start, end=end)
    return fact
