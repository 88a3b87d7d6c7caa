"""Checking stories, in batches, as a stream. `Checker._verdicts` is the list of steps."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from hf_poshan.runtime.engines import CLOSE_CALL
from hf_poshan.runtime.folders import fusion_file

from ..errors import InputError
from ..types import CheckOptions, Claim, Failure, Story, Verdict
from .article import Article
from .assessment import Assessment
from .cascade import settles, skim
from .claims import split_claims
from .explanation.findings import Explained, explain
from .explanation.suggestions import add_further_faults, add_suggestions
from .facts.comparers import compare_facts
from .facts.numbers.reader import ExactReader, model_errors
from .fusion import Cascade, Fusion
from .groups import grouped, with_articles
from .scoring import Scored
from .screening import TOO_SHORT, is_teaser, screen
from .verdicts import make_verdict, mark_best, not_checked, strictly
from .verifier.inference import Verifier, shared_verifier

GROUP_STORIES = 128  # read together, so that those of like length can share a batch
GROUP_VERIFIED = 16  # with a verifier, a larger group would only keep its first results waiting


class Checker:
    """The readers, the step that joins them, and the options that hold unless a call gives others.

    Not safe to share between threads.
    """

    def __init__(
        self,
        reader: ExactReader,
        fusion: Fusion | None = None,
        verifiers: Sequence[Verifier] = (),
        options: CheckOptions | None = None,
    ) -> None:
        self.reader = reader
        self.fusion = fusion or Fusion.load(fusion_file("fast"))
        self.verifiers = verifiers
        self.options = options or CheckOptions()

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        *,
        threshold: float | None = None,
        device: str = "cpu",
        reference: bool = False,
        strict: bool = False,
        summary: bool = False,
    ) -> "Checker":
        """`model` is "default", "fast", "accurate", a model's folder or a Hub id."""
        options = CheckOptions(threshold, strict, summary)
        reader = ExactReader.load(model, device=device, reference=reference)
        return cls.around(reader, model, options, reference=reference)

    @classmethod
    def around(
        cls, reader: ExactReader, model: str | Path | None, options: CheckOptions, *, reference: bool = False
    ) -> "Checker":
        """A loaded exact reader, with whatever else `model` has."""
        with model_errors():
            file = fusion_file(model)
            fusion = Fusion.load(file)
            folders = (file.parent / name for name in fusion.verifiers)
            verifiers = [shared_verifier(folder, reader.device, reference=reference) for folder in folders]
        if fusion.cascade and verifiers:
            _ = verifiers[0].student  # so that a missing one does not stop a run halfway
        return cls(reader, fusion, verifiers, options)

    @property
    def threshold(self) -> float:
        return self._threshold(self.options)

    def check(
        self,
        stories: Iterable[Story | Failure],
        options: CheckOptions | None = None,
        *,
        attention: bool = False,
    ) -> Iterator[Verdict | Failure]:
        """One result for each story, in order. A story that cannot be checked gives a `Failure`."""
        options = options or self.options
        on_cpu = self.reader.device == "cpu"
        screened = (_validated(story, options) for story in stories)
        groups = grouped(screened, GROUP_VERIFIED if on_cpu and self.verifiers else GROUP_STORIES)
        for group, articles in with_articles(groups, ahead=not on_cpu):
            valid = [story for story in group if isinstance(story, Story)]
            verdicts = iter(self._verdicts(valid, articles, options, attention))
            yield from mark_best([next(verdicts) if isinstance(s, Story) else s for s in group])

    def check_valid(
        self, stories: list[Story], options: CheckOptions | None = None, *, attention: bool = False
    ) -> list[Verdict]:
        """The same, but a story that cannot be checked raises an `InputError`."""
        for story in stories:
            story.validate(summary=(options or self.options).summary)
        return [r for r in self.check(stories, options, attention=attention) if isinstance(r, Verdict)]

    def _verdicts(
        self, stories: list[Story], articles: list[Article], options: CheckOptions, attention: bool
    ) -> list[Verdict]:
        threshold = self._threshold(options)
        # 1. Set aside what cannot be judged.
        notices = [screen(story.headline, article) for story, article in zip(stories, articles, strict=True)]
        # 2. Split the rest into claims.
        claims = [
            [] if notice else split_claims(story.headline, summary=options.summary)
            for story, notice in zip(stories, notices, strict=True)
        ]
        pairs = [(claim, article) for own, article in zip(claims, articles, strict=True) for claim in own]
        # 3 and 4. Compare their values exactly, and have the verifier read them beside their passages.
        assessments = self.assess(pairs, attention=attention, cascade=self.fusion.cascade)
        # 5. Join the two readers' answers.
        scored = self._score(assessments, self._stand_alone(assessments, claims, threshold), threshold)
        # 6. Explain.
        explained = [explain(item, threshold) for item in scored]
        if self.verifiers:
            explained = add_further_faults(assessments, explained, partial(self._explain_again, threshold))
            explained = add_suggestions(assessments, explained, self.verifiers[0])
        # 7. The worst claim decides.
        verdicts, results = [], zip(scored, explained, strict=True)
        for story, article, notice, own in zip(stories, articles, notices, claims, strict=True):
            its = list(islice(results, len(own)))
            verdict = make_verdict(story, its, threshold) if its else None
            if verdict is None or (
                is_teaser(story.headline, article) and not _stands(verdict, its, threshold)
            ):
                verdict = not_checked(story, notice or TOO_SHORT)
            verdicts.append(strictly(verdict) if options.strict else verdict)
        return verdicts

    def assess(
        self,
        pairs: Sequence[tuple[Claim, Article]],
        *,
        attention: bool = False,
        cascade: Cascade | None = None,
    ) -> list[Assessment]:
        facts = []

        def compared() -> Iterator[tuple[str, Article]]:  # drawn while the encoder works on the other cores
            for claim, article in pairs:
                yield claim.text, article
                facts.append(compare_facts(claim.text, article))

        exact = self.reader.read(compared(), attention=attention)
        assessments = [Assessment(*pair, exact[place], facts[place], []) for place, pair in enumerate(pairs)]
        if cascade and self.verifiers:
            for item, skimmed in zip(
                assessments, skim(assessments, self.verifiers[0], self.fusion), strict=True
            ):
                if skimmed and settles(skimmed, cascade):
                    item.entailments.extend(skimmed.assessment.entailments)
        pending = [item for item in assessments if not item.entailments]
        low, high = self.fusion.doubt
        for place, verifier in enumerate(self.verifiers):
            if place:
                pending = [item for item in pending if low <= Scored.by(self.fusion, item).score <= high]
            entailments = verifier.read([(item.claim, item.article) for item in pending])
            for item, entailment in zip(pending, entailments, strict=True):
                item.entailments.append(entailment)
        return assessments

    def _stand_alone(
        self, assessments: list[Assessment], claims: list[list[Claim]], threshold: float
    ) -> list[bool]:
        """A summary is another story's only if all of its sentences are."""
        unrelated = (Scored.by(self.fusion, item).is_unrelated(threshold) for item in assessments)
        alone = [all(list(islice(unrelated, len(own)))) or len(own) == 1 for own in claims]
        return [is_alone for own, is_alone in zip(claims, alone, strict=True) for _ in own]

    def _score(self, assessments: list[Assessment], alone: list[bool], threshold: float) -> list[Scored]:
        """Where a status could turn on the exact reader's rounding, it reads again at full precision."""
        scored = [Scored.by(self.fusion, item, alone=a) for item, a in zip(assessments, alone, strict=True)]
        edge = -math.log(1 / min(max(threshold, 1e-4), 1 - 1e-4) - 1)
        close = [
            at for at, item in enumerate(scored) if any(abs(x - edge) < CLOSE_CALL for _, x in item.faults)
        ]
        exact = self.reader.refine([item.exact for item in assessments], close)
        for at in close:
            scored[at] = Scored.by(self.fusion, replace(assessments[at], exact=exact[at]), alone=alone[at])
        return scored

    def _explain_again(self, threshold: float, pairs: Sequence[tuple[Claim, Article]]) -> list[Explained]:
        return [explain(Scored.by(self.fusion, item, alone=False), threshold) for item in self.assess(pairs)]

    def _threshold(self, options: CheckOptions) -> float:
        return float(self.reader.config.threshold if options.threshold is None else options.threshold)


def _stands(verdict: Verdict, claims: Sequence[tuple[Scored, Explained]], threshold: float) -> bool:
    """A scrap of an article is enough for a sure fault, and for what it bears out."""
    if verdict.status == "contradicted":
        return any(scored.is_sure(threshold) for scored, _ in claims)
    return verdict.status == "supported" or any(number.status == "supported" for number in verdict.numbers)


def _validated(story: Story | Failure, options: CheckOptions) -> Story | Failure:
    try:
        if isinstance(story, Story):
            story.validate(summary=options.summary)
    except InputError as error:
        return Failure(
            story.id,
            str(error),
            story.headline if isinstance(story.headline, str) else "",
            candidate=story.candidate,
            candidates=story.candidates,
            meta=story.meta,
        )
    return story
