"""The cascade saves reading and raises no flag, and a GPU's way of taking stories changes nothing."""

import json
import math
import shutil
from copy import copy
from dataclasses import replace

import pytest

from hf_poshan.runtime.folders import SHIPPED, STUDENT
from spacy_poshan.checking.article import Article
from spacy_poshan.checking.cascade import skim
from spacy_poshan.checking.checker import Checker
from spacy_poshan.checking.fusion import Cascade, Fusion
from spacy_poshan.checking.groups import with_articles
from spacy_poshan.checking.scoring import Scored
from spacy_poshan.checking.student import Student
from spacy_poshan.checking.verifier.inference import Verifier
from spacy_poshan.errors import SetupError
from spacy_poshan.training.verifier.cascade import CascadeExample, fit_cascade
from spacy_poshan.types import Claim, Story

FERRY = (
    "The island's ferry company has ordered three electric boats from a yard in Tolvik. They will replace "
    "diesel vessels that often break down in winter. The council rejected a plan to raise fares on Tuesday. "
    "Passengers have complained for years about cancelled sailings, and a petition for a bridge was handed "
    "in last spring. The harbour will need a charging station, which the power company expects to finish "
    "before the first boat arrives. Crews are to be trained on the mainland, where similar boats have been "
    "in service for some time."
)


def with_cascade(checker, cascade):
    return Checker(checker.reader, replace(checker.fusion, cascade=cascade), checker.verifiers)


def checked(checker, headline, monkeypatch):
    """The verdict, and the tokens of each pair that the verifier was given."""
    runner, sizes = checker.verifiers[0]._runner, []
    run = runner.run
    with monkeypatch.context() as patch:
        patch.setattr(runner, "run", lambda pairs: sizes.extend(len(ids) for ids, _ in pairs) or run(pairs))
        return checker.check_valid([Story(headline, FERRY)])[0], sizes


@pytest.mark.parametrize(
    ("headline", "sentence"),
    [
        ("Council rejects plan to raise fares", "The council rejected"),
        ("Crews to be trained on mainland", "Crews are"),
    ],
)
def test_a_skim_settles_a_clear_headline(default_checker, monkeypatch, headline, sentence):
    verdict, (skimmed,) = checked(default_checker, headline, monkeypatch)
    whole, (read,) = checked(with_cascade(default_checker, None), headline, monkeypatch)
    assert skimmed < read / 2
    assert (verdict.status, verdict.findings) == ("supported", whole.findings)
    assert verdict.findings[-1].evidence[0].sentence.startswith(sentence)


def test_the_reference_skims_the_same_passages(default_checker):
    claims = [
        (Claim(text, 0), Article(FERRY)) for text in ("Council rejects higher fares", "Crews to be trained")
    ]
    compiled = default_checker.verifiers[0]
    ours, exact = (v.skim(claims) for v in (compiled, Verifier(compiled.folder, "cpu", reference=True)))
    assert [found.passages for found in ours] == [found.passages for found in exact] == [[2], [5]]


@pytest.mark.parametrize(
    "headline",
    [
        "Council approves plan to raise fares",
        "Passengers praise reliable sailings",
    ],
)
def test_a_wrong_one_gets_the_full_reading(default_checker, headline):
    stories = [Story(headline, FERRY)]
    (verdict,) = default_checker.check_valid(stories)
    assert verdict.status == "contradicted"
    assert [verdict] == with_cascade(default_checker, None).check_valid(stories)


LEAFLET = (
    "which was pushed through doors across the town over the weekend by volunteers, and was then copied "
    "onto lamp posts, bus shelters, shop windows and the noticeboards of several churches, schools and "
    "surgeries in the older streets near the river and the railway station"
)


@pytest.mark.parametrize(
    "opening",
    [
        "The council will close the central library. That is not going to happen. It will stay open.",
        f"It is not true, despite a leaflet {LEAFLET}, that the council will close the central library.",
    ],
)
def test_a_skim_does_not_tick_what_the_article_takes_back(default_checker, opening):
    body = f"{opening} {FERRY}"
    stories = [Story("Council will close central library", body)]
    (ours,), (full,) = (
        c.check_valid(stories) for c in (default_checker, with_cascade(default_checker, None))
    )
    assert ours.status == full.status != "supported"


def test_a_sentence_that_leans_on_an_earlier_one_is_not_skimmed(default_checker):
    claim = Claim("The council rejected a plan to raise fares.", 0)
    claims = [claim, replace(claim, context="The company asked for higher fares.")]
    items = default_checker.assess([(claim, Article(FERRY)) for claim in claims])
    alone, leaning = skim(items, default_checker.verifiers[0], default_checker.fusion)
    assert alone is not None and leaning is None


def test_a_cascade_without_its_student_is_refused_before_any_story(compact, tmp_path):
    model = shutil.copytree(compact, tmp_path / "model")
    replace(Fusion.load(model / "fusion.json"), cascade=Cascade(0.1, 0.5)).save(model / "fusion.json")
    with pytest.raises(SetupError, match="train-student"):
        Checker.load(model)


def test_a_fusion_keeps_its_cascade_and_needs_none(default_checker, tmp_path):
    path = tmp_path / "fusion.json"
    default_checker.fusion.save(path)
    assert Fusion.load(path) == default_checker.fusion
    saved = json.loads(path.read_text())
    del saved["cascade"]
    for older in (saved, saved | {"cascade": {"coverage": 0.6, "entailed": 0.5}}):
        path.write_text(json.dumps(older))
        assert Fusion.load(path) == replace(default_checker.fusion, cascade=None)


def test_a_damaged_student_or_another_verifiers_names_the_remedy(tmp_path):
    path = tmp_path / STUDENT
    shutil.copy(SHIPPED / "default" / "verifier" / STUDENT, path)
    with pytest.raises(SetupError, match="train-student"):
        Student.load(path, 1024)
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(SetupError, match="train-student"):
        Student.load(path, 768)


def test_the_thresholds_stop_short_of_the_faults_that_the_full_reading_finds(default_checker):
    (item,) = default_checker.assess([(Claim("Council rejects plan to raise fares", 0), Article(FERRY))])

    def scored(score):
        return Scored(item, [(next(item.faults()), math.log(score / (1 - score)))], 0.99)

    def fitted(skimmed, full):
        sound = [CascadeExample("news", False, scored(0.01), scored(s)) for s in (0.04, 0.09, 0.14, 0.19)]
        return fit_cascade(
            [*sound, CascadeExample("twins", True, scored(full), scored(skimmed))], "news", 0.01
        )

    assert fitted(0.12, full=0.9).score == 0.1
    assert fitted(0.12, full=0.2).score == 0.2
    assert fitted(0.06, full=0.9) is None


def test_parsing_ahead_gives_the_same_verdicts(checker):
    stories = [Story(f"Ferry company orders {count} boats", FERRY, str(count)) for count in range(3, 8)]
    ahead = Checker(copy(checker.reader))
    ahead.reader.device = "cuda"  # the engine is open already, and stays on the CPU
    assert list(ahead.check(stories)) == list(checker.check(stories))


def test_a_source_that_breaks_loses_no_group_that_was_parsed_ahead():
    def groups():
        yield from ([Story("Ferry", f"Boat {number} sails.")] for number in range(3))
        raise OSError("the disk is gone")

    bodies = []
    with pytest.raises(OSError, match="disk"):
        for _, (article,) in with_articles(groups(), ahead=True):
            bodies.append(article.body)
    assert bodies == [f"Boat {number} sails." for number in range(3)]
