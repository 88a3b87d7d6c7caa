"""Checking ranked claims against a source document, such as the report that a speech draws on."""

from collections.abc import Sequence
from dataclasses import replace

from ..checkworthy.types import RankedSentence
from ..types import Failure, Story, Verdict
from .checker import Checker
from .decision import not_checked
from .explanation.verdicts import make_verdict

#: How many claims are checked unless the user says.
TOP = 20


def check_claims(claims: Sequence[RankedSentence], source: str, checker: Checker) -> list[RankedSentence]:
    """The claims with their verdicts. A sentence that a rule set aside gets none."""
    stories = {claim.rank: Story(claim.text, source, is_source=True) for claim in claims if not claim.rule}
    results = zip(stories.items(), checker.check(stories.values()), strict=True)
    verdicts = {rank: _verdict(story, result) for (rank, story), result in results}
    return [replace(claim, verdict=verdicts.get(claim.rank)) for claim in claims]


def _verdict(story: Story, result: Verdict | Failure) -> Verdict:
    if isinstance(result, Failure):
        return make_verdict(story, not_checked(), notice=result.error.replace("headline", "sentence"))
    return result
