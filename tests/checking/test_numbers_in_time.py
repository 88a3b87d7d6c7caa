"""Figures that a story has moved past, and years counted from its dates."""

import pytest

from spacy_poshan.types import Story


@pytest.fixture(scope="module")
def check(checker):
    return lambda headline, body: checker.check_valid([Story(headline, body)])[0].numbers


@pytest.mark.parametrize(
    ("headline", "stated", "suggestion"),
    [
        ("At least 27 dead in landslide", "32", "32"),
        ("At least 27 dead in landslide", "at least 32", "32"),
        ("At least three dead in landslide", "four", "four"),
        ("At least 100 dead in landslide", "180", "180"),
        ("More than 200 dead in landslide", "more than 500", "500"),
        ("At least 30 dead in landslide", "32", None),
        ("At least 27 dead in landslide", "27", None),
        ("More than 100 dead in landslide", "112", None),
        ("More than 250 dead in landslide", "270", None),
    ],
)
def test_a_lower_bound_that_the_article_has_passed_is_out_of_date(check, headline, stated, suggestion):
    (found,) = check(headline, f"A landslide has left {stated} people dead, rescuers said.")
    assert (found.status == "supported", found.suggestion) == (suggestion is None, suggestion)


def test_a_larger_figure_of_something_else_leaves_a_bound_true(check):
    body = "A landslide has killed at least 27 people and destroyed 40 homes, rescuers said."
    assert check("At least 27 dead in landslide", body)[0].status == "supported"


@pytest.mark.parametrize(
    "body",
    [
        "A gunman has killed six people in Ansel. Four people were killed at a cafe, and two nearby.",
        "The death toll from a shooting in Ansel has risen to six from four, police said.",
    ],
)
def test_a_figure_that_the_lead_replaces_gets_no_tick(check, body):
    (old,), (new,) = (check(f"Gunman kills {count} in Ansel", body) for count in ("four", "six"))
    assert (old.evidence[0].text, new.suggestion) == ("six", None)
    assert old.status != "supported" == new.status


@pytest.mark.parametrize(
    ("headline", "is_sure"),
    [
        ("Mill reopens 7 years after fire", True),
        ("Mill reopens seven years after fire", True),
        ("Mill reopens 15 years after fire", False),
        ("Mill reopens 8 years after fire", False),
    ],
)
def test_years_since_an_event_follow_from_its_year_and_the_storys(check, headline, is_sure):
    body = "The mill reopened on 3 March 2025. A fire gutted it in 2018. Its owners bought it in 2010."
    (number,) = check(headline, body)
    assert (number.status == "supported") == is_sure


def test_years_are_counted_up_to_the_date_stamp(check):
    (number,) = check(
        "Mill reopens 7 years after fire", "3 March 2025\n\nThe mill, hit by fire in 2018, has reopened."
    )
    assert (number.status, [found.text for found in number.evidence]) == ("supported", ["2025", "2018"])
