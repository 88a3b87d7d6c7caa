"""Stub readers, so that the decision and the explanation are tested apart from any trained weights."""

import re
from dataclasses import dataclass, field, replace
from types import SimpleNamespace

import pytest

from spacy_poshan.checking.checker import Checker
from spacy_poshan.checking.decision import Decision
from spacy_poshan.checking.facts.numbers.reader import ExactResult
from spacy_poshan.checking.verifier.inference import Entailment
from spacy_poshan.types import CheckOptions, Story

WEIGHTS = {
    "number": {"exact": 1.0},
    "conflict": {"bias": 4.0},
    "unrelated": {"exact": 1.0, "teaser": -20.0},
    "statement": {"contradicted_1": 1.0, "uncovered": -20.0},
    "support": {"entailed_1": 1.0},
}


@dataclass
class StubReader:
    """Finds no number, and takes a claim for another story's if it has a word of `foreign`."""

    foreign: tuple = ()
    device = "cpu"
    config = SimpleNamespace(threshold=0.5)

    def read(self, pairs):
        logits = (3.0 if any(word in claim for word in self.foreign) else -9.0 for claim, _ in pairs)
        return [ExactResult(logit, logit, 0.0, [], False, None) for logit in logits]

    def refine(self, results, chosen):
        return list(results)


@dataclass
class StubVerifier:
    """An answer is a claim's logits of entailment and contradiction, its wrong words and the right ones."""

    answers: dict
    seen: list = field(default_factory=list)

    def read(self, claims):
        self.seen += [claim.text for claim, _ in claims]
        return [self.answer(claim.text, article) for claim, article in claims]

    def answer(self, claim, article):
        entailed, contradicted, wrong, right = (*self.answers.get(claim, (-3, -3)), "", "")[:4]
        at, there = claim.find(wrong), article.body.find(right)
        words = [word.span() for word in re.finditer(r"\w+", claim)]
        faults = {span: 3.0 if at <= span[0] < at + len(wrong) else -5.0 for span in words}
        corrections = {(there, there + len(right)): 1.0} if right else {}
        return Entailment(entailed, contradicted, range(len(article.passages)), faults, corrections)


@pytest.fixture
def stubbed():
    """Makes a function that checks a story, from each verifier's answers and the decision's settings."""

    def make(*answers, reader=None, foreign=(), **settings):
        verifiers = [StubVerifier(own) for own in answers]
        decision = replace(Decision(WEIGHTS, ["stub"] * len(answers), tick=0.8), **settings)
        checker = Checker(reader or StubReader(foreign), decision, verifiers)

        def check(headline, body, *, is_source=False, **options):
            return checker.check_valid([Story(headline, body, is_source=is_source)], CheckOptions(**options))[
                0
            ]

        check.verifiers = verifiers
        return check

    return make
