"""The cascade's first stage: the verifier skims what the student picks, and that settles the clear cases."""

from collections.abc import Sequence
from dataclasses import replace

from .assessment import Assessment
from .fusion import Cascade, Fusion
from .scoring import Scored
from .verifier.inference import Verifier


def skim(items: Sequence[Assessment], verifier: Verifier, fusion: Fusion) -> list[Scored | None]:
    """Each claim as scored from a skim. None for those that get the full reading in any case."""
    tried = [place for place, item in enumerate(items) if _is_worth_trying(item)]
    entailments = verifier.skim([(items[place].claim, items[place].article) for place in tried])
    scored = {
        place: Scored.by(fusion, replace(items[place], entailments=[entailment]))
        for place, entailment in zip(tried, entailments, strict=True)
        if entailment
    }
    return [scored.get(place) for place in range(len(items))]


def settles(skimmed: Scored, cascade: Cascade) -> bool:
    """Whether it surely bears the claim out. The user's threshold has no say, lest it move a score."""
    return skimmed.score <= cascade.score and skimmed.support >= cascade.support


def _is_worth_trying(item: Assessment) -> bool:
    """The student has not learnt to pick from a summary's earlier sentences."""
    if item.claim.context or item.has_unstated_fact:
        return False
    return all(fault.kind != "conflict" for fault in item.faults())
