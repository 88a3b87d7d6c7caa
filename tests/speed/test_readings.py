"""How often the shipped verifiers run, which is what a check's time depends on."""

from copy import copy
from types import SimpleNamespace

import pytest

from spacy_poshan.checking.checker import Checker
from spacy_poshan.experiments.speed import WARM_UPS
from spacy_poshan.types import CheckOptions, Story

CUTS = "Halden Cycles will cut 150 jobs at its Norrby factory in March, the company said on Monday."
BODY = (
    f"{CUTS} The factory employs 900 people. Unions said they would oppose the plan and have asked for talks."
)
SHOP = "Halden Cycles opened a shop in Tarn last week. Its chief executive, Edda Quill, cut the ribbon."
SOUND = "Halden Cycles will cut 150 jobs at its Norrby factory"


@pytest.fixture
def counted(default_checker):
    """The default checker, with nothing remembered. `base` and `large` list the size of each batch run."""

    def counting(verifier, sizes):
        def run(pairs):
            sizes.extend([len(pairs)] if pairs else [])
            return verifier.engine.run(pairs)

        fresh = copy(verifier)
        fresh.engine, fresh._recent = SimpleNamespace(run=run), {}
        return fresh

    base, large = [], []
    verifiers = list(map(counting, default_checker.verifiers, (base, large)))
    checker = Checker(default_checker.reader, default_checker.decision, verifiers)
    return SimpleNamespace(check=checker.check_valid, base=base, large=large)


def test_a_plainly_sound_headline_is_spared_the_large_verifier_and_its_copies_are_not_read(counted):
    assert [verdict.status for verdict in counted.check([Story(SOUND, BODY)] * 3)] == ["supported"] * 3
    assert (counted.base, counted.large) == ([1], [])


def test_the_benchmarks_warm_ups_reach_both_verifiers_in_one_batch(counted):
    counted.check(WARM_UPS)
    assert counted.base[0] == counted.large[0] == len(WARM_UPS)


def test_an_unchanged_candidate_is_not_read_again_while_another_is_edited(counted, monkeypatch):
    monkeypatch.setattr("spacy_poshan.checking.verifier.inference._REMEMBERED", 3)
    for ending in ("", " in March", " in March, company says", ", it says"):
        counted.check([Story("The factory employs 900 people", BODY), Story(SOUND + ending, BODY)])
    assert counted.base == [2, 1, 1, 1]


def test_no_source_is_read_past_the_one_that_bears_a_claim_out(counted):
    story = Story(f"{SOUND}.", "").with_body(
        [SHOP, BODY, "Halden Cycles sponsors a race in Skerrow each June."]
    )
    assert counted.check([story], CheckOptions(summary=True))[0].status == "supported"
    assert (counted.base, counted.large) == ([1], [])


def test_a_standfirst_is_not_read_where_the_text_disputes_the_claim(counted):
    headline, top = "Unions back Halden Cycles plan to cut jobs", "Unions back the plan at Halden Cycles."
    (verdict,) = counted.check([Story(headline, f"{top}\n\n{BODY}", standfirst=top)])
    assert (verdict.status, counted.base) == ("contradicted", [1])
