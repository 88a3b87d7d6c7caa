from collections.abc import Callable

import pytest
import spacy

from spacy_poshan.cardinals.triplets import Cardinal, find_cardinals, tag_words

blank = spacy.blank("en")


def cardinal_words(text: str, *, correct: bool = True) -> list[str]:
    doc = blank(text)
    return [doc[one.index].lower_ for one in find_cardinals(doc, correct=correct)]


def test_tag_words() -> None:
    assert tag_words([["She", "has", "three", "cats"], []]) == [["PRP", "VBZ", "CD", "NNS"], []]


@pytest.mark.parametrize("recase", [str, str.title, str.upper])
def test_triplets_do_not_depend_on_case(recase: Callable[[str], str]) -> None:
    assert find_cardinals(blank(recase("City will plant 100 million new trees"))) == [
        Cardinal(3, ("VB", "CD", "CD"), 2, 5),
        Cardinal(4, ("CD", "CD", "JJ"), 3, 6),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No One Hurt In Barn Fire", []),
        ("One Hurt In Barn Fire", ["one"]),
        ("Twenty-Five Barns Burn", ["twenty", "five"]),
        ("Storm Leaves 2M Without Power", ["2", "m"]),
        ("Half A Million Lose Power", ["half", "million"]),
        ("Rovers Rally In Second Half", []),
        ("", []),
        (" \n ", []),
    ],
)
def test_corrections(text: str, expected: list[str]) -> None:
    assert cardinal_words(text) == expected


def test_the_raw_tagger_is_not_corrected() -> None:
    assert cardinal_words("No One Hurt In Barn Fire", correct=False) == ["one"]


def test_edges_and_white_space() -> None:
    first, last = find_cardinals(blank("  12   hurt as storm kills  3 "))
    assert (first.triplet[0], last.triplet) == ("BOS", ("VBZ", "CD", "EOS"))
    assert "_SP" not in first.triplet
