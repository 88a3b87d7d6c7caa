"""Checking stories, in batches, as a stream. `Checker._verdicts` is the list of steps."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from hf_poshan.runtime.engines import CLOSE_CALL
from hf_poshan.runtime.folders import decision_file

from ..errors import InputError
from ..types import CheckOptions, Claim, Failure, Story, Verdict, grouped
from .article import Article
from .claims import Plan, plan
from .decision import Decision
from .decision_file import load_decision
from .explanation.findings import Explained, explain
from .explanation.suggestions import add_further_faults, add_suggestions
from .explanation.verdicts import make_verdict, mark_best
from .facts.comparers import compare_facts
from .facts.numbers.reader import ExactReader, model_errors
from .features import Reading, extract
from .groups import with_articles
from .standfirst import text_alone
from .verifier.inference import Verifier, shared_verifier
from .whole_story import with_whole_story

GROUP_STORIES = 128  # read together, so that those of like length can share a batch
GROUP_VERIFIED = 16  # with a verifier, a larger group would only keep its first results waiting
_DISPUTED = -1.0  # the logit of a wrong statement from which the text speaks against its standfirst
_NEAR_FLAG = 0.1  # of the threshold: the second verifier hardly ever flags what the first scores below it


class Checker:
    """The readers, the decision, and the options that hold unless a call gives others.

    Not safe to share between threads.
    """

    def __init__(
        self,
        reader: ExactReader,
        decision: Decision | None = None,
        verifiers: Sequence[Verifier] = (),
        options: CheckOptions | None = None,
    ) -> None:
        self.reader = reader
        self.decision = decision or load_decision(decision_file("fast"))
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
        whole_story: bool = False,
    ) -> "Checker":
        """`model` is a shipped model's name, a model's folder or a Hub id."""
        options = CheckOptions(threshold, strict, summary, whole_story)
        reader = ExactReader.load(model, device=device, reference=reference)
        return cls.from_reader(reader, model, options, reference=reference)

    @classmethod
    def from_reader(
        cls, reader: ExactReader, model: str | Path | None, options: CheckOptions, *, reference: bool = False
    ) -> "Checker":
        """A loaded exact reader, with the decision and the verifiers of `model`."""
        with model_errors():
            file = decision_file(model)
            decision = load_decision(file)
            folders = (file.parent / name for name in decision.verifiers)
            verifiers = [shared_verifier(folder, reader.device, reference=reference) for folder in folders]
        return cls(reader, decision, verifiers, options)

    @property
    def threshold(self) -> float:
        return self._threshold(self.options)

    def check(
        self, stories: Iterable[Story | Failure], options: CheckOptions | None = None
    ) -> Iterator[Verdict | Failure]:
        """One result for each story, in order. A story that cannot be checked gives a `Failure`."""
        options = options or self.options
        on_cpu = self.reader.device == "cpu"
        screened = (_validated(story, options) for story in stories)
        groups = grouped(screened, GROUP_VERIFIED if on_cpu and self.verifiers else GROUP_STORIES)
        for group, articles in with_articles(groups, ahead=not on_cpu):
            valid = [story for story in group if isinstance(story, Story)]
            found = self._verdicts(valid, articles, options)
            if options.whole_story:
                as_summary = CheckOptions(options.threshold, summary=True)
                found = with_whole_story(
                    valid, found, partial(self._verdicts, options=as_summary, is_display=True)
                )
            verdicts = iter(found)
            yield from mark_best([next(verdicts) if isinstance(s, Story) else s for s in group])

    def check_valid(self, stories: list[Story], options: CheckOptions | None = None) -> list[Verdict]:
        """The same, but a story that cannot be checked raises an `InputError`."""
        for story in stories:
            (options or self.options).validate(story)
        return [result for result in self.check(stories, options) if isinstance(result, Verdict)]

    def _verdicts(
        self,
        stories: list[Story],
        articles: list[list[Article]],
        options: CheckOptions,
        *,
        is_display: bool = False,
    ) -> list[Verdict]:
        threshold = self._threshold(options)
        # 1 and 2. Screen out what cannot be judged, and split the rest into claims.
        plans = [plan(*one, options, keep_labels=is_display) for one in zip(stories, articles, strict=True)]
        # 3 and 4. Compare their facts exactly, and have the verifiers read them.
        is_summary = options.summary and not is_display
        found = iter(self._best_sources(plans, threshold, summary=is_summary))
        readings = [list(islice(found, len(own.claims))) for own in plans]
        # 5. Decide.
        rule = partial(self.decision.rule, strict=options.strict, summary=is_summary)
        rulings = [rule([*map(extract, own)], threshold) for own in readings]
        # 6. Explain.
        explained = [
            explain(*claim)
            for own, ruling in zip(readings, rulings, strict=True)
            for claim in zip(own, ruling.claims, strict=False)
        ]
        if self.verifiers:
            explained = add_further_faults(explained, partial(self._explain_again, threshold))
            explained = add_suggestions(explained, self.verifiers[-1])
        results = iter(explained)
        return [
            make_verdict(story, ruling, list(islice(results, len(ruling.claims))), own.notice, options.noun)
            for story, ruling, own in zip(stories, rulings, plans, strict=True)
        ]

    def read(self, pairs: Sequence[tuple[Claim, Article]]) -> list[Reading]:
        """What the readers find. A second verifier reads only the claims that the decision doubts."""
        facts = []

        def compared() -> Iterator[tuple[str, Article]]:  # drawn while the encoder works on the other cores
            for claim, article in pairs:
                yield claim.text, article
                facts.append(compare_facts(claim.text, article))

        exact = self.reader.read(compared())
        pending = readings = [Reading(*pair, exact[at], facts[at], []) for at, pair in enumerate(pairs)]
        for place, verifier in enumerate(self.verifiers):
            pending = [item for item in pending if not place or self.decision.is_doubtful(extract(item))]
            entailments = verifier.read([(item.claim, item.article) for item in pending])
            for item, entailment in zip(pending, entailments, strict=True):
                item.entailments.append(entailment)
        return readings

    def _best_sources(self, plans: list[Plan], threshold: float, *, summary: bool) -> list[Reading]:
        """Each claim read beside the first source that bears it out, or else beside the likeliest."""
        sources = [pairs for own in plans for pairs in own.claims]
        sentences = [len(own.claims) if summary else 0 for own in plans for _ in own.claims]

        def bears_out(at: int, item: Reading) -> bool:
            return self.decision.rule_claim(extract(item), threshold, sentences[at]).status == "supported"

        best: dict[int, Reading] = {}
        pending, turn = list(range(len(sources))), 0
        while pending:
            readings = self._past_standfirsts([sources[at][turn] for at in pending])
            found = dict(zip(pending, self._refined(readings, threshold), strict=True))
            settled = {at for at in pending if len(sources[at]) == 1 or bears_out(at, found[at])}
            best |= {at: found[at] for at in pending if at in settled or not turn}
            turn += 1
            pending = [at for at in pending if at not in settled and turn < len(sources[at])]
        return list(best.values())

    def _past_standfirsts(self, pairs: list[tuple[Claim, Article]]) -> list[Reading]:
        """Where the verifiers find that the text alone speaks against a claim, a standfirst has no say."""
        alone = {
            at: (claim, text_alone(article))
            for at, (claim, article) in enumerate(pairs)
            if self.verifiers and article.standfirst
        }
        disputed = {}
        for at, item in zip(alone, self._read_for_flags(list(alone.values())), strict=True):
            worst = self.decision.logits(extract(item))[:1]
            if any(fault.kind == "statement" and logit >= _DISPUTED for fault, logit in worst):
                disputed[at] = item
        rest = iter(self.read([pair for at, pair in enumerate(pairs) if at not in disputed]))
        return [disputed.get(at) or next(rest) for at in range(len(pairs))]

    def _refined(self, readings: list[Reading], threshold: float) -> list[Reading]:
        """Where a flag could turn on the exact reader's rounding, it reads again at full precision."""
        edge = -math.log(1 / min(max(threshold, 1e-4), 1 - 1e-4) - 1)
        logits = (self.decision.logits(extract(item)) for item in readings)
        swayed = ([x for fault, x in own if "exact" in fault.features] for own in logits)
        close = [at for at, own in enumerate(swayed) if any(abs(x - edge) < CLOSE_CALL for x in own)]
        exact = self.reader.refine([item.exact for item in readings], close)
        return [replace(item, exact=result) for item, result in zip(readings, exact, strict=True)]

    def _explain_again(self, threshold: float, pairs: Sequence[tuple[Claim, Article]]) -> list[Explained]:
        readings = self._read_for_flags(pairs, threshold)
        return [explain(item, self.decision.rule_claim(extract(item), threshold)) for item in readings]

    def _read_for_flags(
        self, pairs: Sequence[tuple[Claim, Article]], threshold: float = 0.5
    ) -> list[Reading]:
        """A second verifier is spared what the first finds far from a flag."""
        low, high = self.decision.doubt
        narrowed = replace(self.decision, doubt=(max(low, _NEAR_FLAG * threshold), high))
        return Checker(self.reader, narrowed, self.verifiers).read(pairs)

    def _threshold(self, options: CheckOptions) -> float:
        return float(self.reader.config.threshold if options.threshold is None else options.threshold)


def _validated(story: Story | Failure, options: CheckOptions) -> Story | Failure:
    if isinstance(story, Story):
        try:
            options.validate(story)
        except InputError as error:
            return story.failure(error)
    return story
