"""The one gate on the shipped verifiers and decision: rates on invented stories that none was fitted on.

The stories and their headlines are model-written and model-labelled. The bounds leave room for a retraining.
"""

import json
from pathlib import Path
from statistics import fmean

import pytest

from spacy_poshan.checking.checker import Checker
from spacy_poshan.types import Story

STORIES = list(map(json.loads, Path(__file__).with_name("gate.jsonl").read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def check():
    checker = Checker.load()
    return lambda pairs: checker.check_valid([Story(*pair) for pair in pairs])


def lines(which):
    return [(pair[which], story["body"]) for story in STORIES for pair in story["pairs"]]


def share(verdicts, status):
    return fmean(verdict.status == status for verdict in verdicts)


def test_wrong_lines_are_flagged_mended_and_hardly_ever_ticked(check):
    verdicts = check(lines("wrong"))
    assert share(verdicts, "supported") <= 0.04
    assert share(verdicts, "contradicted") >= 0.6
    flagged = [verdict for verdict in verdicts if verdict.status == "contradicted"]
    assert fmean(any(finding.suggestion for finding in verdict.findings) for verdict in flagged) >= 0.4


def test_sound_lines_are_ticked_and_hardly_ever_flagged(check):
    verdicts = check(lines("sound"))
    assert share(verdicts, "supported") >= 0.75
    assert share(verdicts, "contradicted") <= 0.05


def test_puns_questions_and_opinions_seldom_raise_an_alarm(check):
    assert share(check((story["figurative"], story["body"]) for story in STORIES), "contradicted") <= 0.11


def test_a_headline_over_another_story_is_caught(check):
    verdicts = check((STORIES[at]["pairs"][0]["sound"], STORIES[at + 1]["body"]) for at in range(12))
    assert share(verdicts, "contradicted") >= 0.75


SPEECH = 'Mayor Ida Roe attacked the tram plan on Friday. "It is a reckless gamble," she told the council.'


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("a reckless gamble", "supported"),
        ("a reckless bet", "contradicted"),
        ("a truly reckless gamble", "unverified"),
    ],
)
def test_a_speakers_words_are_ticked_only_as_spoken(check, words, status):
    assert check([(f"Roe: tram plan is '{words}'", SPEECH)])[0].status == status


def test_a_misspelt_name_is_among_the_surest_faults(check):
    body = (
        "Governor Ida Thompson opened the Tarn dam on Friday. Thompson told a crowd that it cost $9 million."
    )
    assert check([("Governor Thomson opens Tarn dam", body)])[0].score >= 0.9


def test_a_standfirst_bears_out_only_what_the_text_does_not_speak_against(check):
    top = "Dam vote\nCouncillors have rejected the Tarn dam. Anglers filled the gallery.\nBy Jo Marsh\n\n"
    body = f"{top}The council approved the Tarn dam on Tuesday by 21 votes to 14. Work will begin in May."
    verdicts = check(
        [("Councillors reject Tarn dam", body), ("Anglers fill gallery for Tarn dam vote", body)]
    )
    assert [verdict.status for verdict in verdicts] == ["contradicted", "supported"]
