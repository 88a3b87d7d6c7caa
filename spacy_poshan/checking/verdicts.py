"""A story's explained claims as its verdict, and the best of an article's candidate headlines."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ..types import CheckedNumber, Failure, Finding, Reason, Story, Verdict, VerdictStatus
from .explanation.findings import Explained
from .scoring import Scored

Placed = TypeVar("Placed", Finding, CheckedNumber)


def make_verdict(story: Story, claims: Sequence[tuple[Scored, Explained]], threshold: float) -> Verdict:
    """The worst claim decides."""
    scored, worst = max(claims, key=lambda claim: claim[0].score)
    findings = [_moved(f, item.assessment.claim.start) for item, result in claims for f in result.findings]
    numbers = [_moved(n, item.assessment.claim.start) for item, result in claims for n in result.numbers]
    status: VerdictStatus = "supported" if all(f.status == "supported" for f in findings) else "unverified"
    reason: Reason | None = None
    if scored.score >= threshold:
        status = "contradicted"
        reason = "unrelated" if worst.worst is None else _reason(worst.worst)
    return Verdict(
        story.id,
        story.headline,
        "incongruent" if reason else "congruent",
        scored.score,
        reason,
        numbers,
        story.body,
        status,
        round(min(result.support for _, result in claims), 4),
        findings,
        candidate=story.candidate,
        meta=story.meta,
        origins=(story.headline_origin, story.body_origin),
    )


def not_checked(story: Story, notice: str) -> Verdict:
    verdict = Verdict(story.id, story.headline, "congruent", 0.0, None, [], story.body, status="not_checked")
    return replace(verdict, support=0.0, notice=notice, candidate=story.candidate, meta=story.meta)


def strictly(verdict: Verdict) -> Verdict:
    """What is not supported is incongruent, and the score is the probability that it is not."""
    verdict = replace(verdict, score=max(verdict.score, round(1 - (verdict.support or 0), 4)))
    if verdict.status in ("supported", "contradicted"):
        return verdict
    lacking = next((finding for finding in verdict.findings if finding.status != "supported"), None)
    return replace(verdict, label="incongruent", reason=_reason(lacking) if lacking else "unrelated")


def mark_best(results: Sequence[Verdict | Failure]) -> list[Verdict | Failure]:
    """Of each article's candidates, the first of those checked with the most support is the best."""
    articles: list[list[Verdict | Failure]] = []
    for result in results:
        if not (articles and result.candidate):
            articles.append([])
        articles[-1].append(result)
    marked: list[Verdict | Failure] = []
    for candidates in articles:
        verdicts = [v for v in candidates if isinstance(v, Verdict) and v.candidate is not None]
        checked = (verdict for verdict in verdicts if verdict.status != "not_checked")
        best = max(checked, key=lambda verdict: (verdict.support, -verdict.score), default=None)
        marked += [
            replace(v, best=v is best) if verdicts and isinstance(v, Verdict) else v for v in candidates
        ]
    return marked


def _reason(finding: Finding) -> Reason:
    return "number" if finding.kind == "number" else "contradiction"


def _moved(fact: Placed, offset: int) -> Placed:
    return replace(fact, start=fact.start + offset, end=fact.end + offset)
