"""Which passages the verifier is given."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_poshan.checking.article import Article
from spacy_poshan.checking.verifier.retrieval import retrieve, word_budget

LEAD = "Twelve people were killed when a ferry caught fire off Skerrow on Monday, police said."
FILLER = [
    f'"{thing.title()} here {verb} the harbour in {season}," one resident told the local paper.'
    for thing in ("sailors", "visitors", "children", "anglers")
    for verb in ("love", "watch", "crowd")
    for season in ("summer", "winter")
]


def retrieved(claim, sentences):
    article = Article(" ".join(sentences))
    passages = [article.passages[index] for index in retrieve(claim, article, word_budget(claim))]
    return [article.body[passage.start : passage.end] for passage in passages]


@pytest.mark.parametrize("place", [2, 13, 24])
@pytest.mark.parametrize(
    "later",
    [
        "By the evening the coastguard had put the number at seven.",
        "Officials said hours later that nobody had died.",
    ],
)
def test_a_later_word_is_read_though_it_has_none_of_the_claims(place, later):
    found = retrieved("Ferry fire kills 12", [LEAD, *FILLER[:place], later, *FILLER[place:]])
    assert (found[0], later in found, len(found) < 12) == (LEAD, True, True)


def test_the_end_of_a_long_article_is_searched():
    last = "The council rejected the plan for a new lighthouse."
    assert last in retrieved("Council approves plan for new lighthouse", [*FILLER * 30, last])


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from([LEAD, "No.", "12 %.", "😀 …", *FILLER[:3]]), min_size=1, max_size=40), st.text()
)
def test_passages_come_in_order_and_within_the_budget(sentences, claim):
    article = Article(" ".join(sentences))
    found = retrieve(claim, article, 60)
    assert found == sorted(set(found))
    assert sum(map(article.cost, found[1:])) <= 60 + 12
