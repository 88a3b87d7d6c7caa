import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_poshan.checking.article import Article
from spacy_poshan.checking.facts.comparers import explain, suggest
from spacy_poshan.checking.facts.quotes import QuoteCause, compare_quotes
from spacy_poshan.types import Outcome, Story

BODY = """Mayor Anna Okafor attacked the tram plan on Friday. "It is a reckless gamble," she told the council.

The opposition leader, Tom Lind, called it a "garden city" scheme. "The fares won't rise this year. We have \
counted every penny of the cost.

"Nobody cheated the voters," he said.

"Our buses may stop at midnight," said the mayor.

Sir Hugh Bell runs the depot. Sir Hugh said: “The drivers’ canteen stays open.”

A clerk, Nina Holt, is accused of taking money from the ticket office. She sat through the debate."""


def compare(claim, body=BODY):
    (found,) = compare_quotes(claim, Article(body))
    return found


@pytest.mark.parametrize("marks", ["''", '""', "‘’", "“”"])
def test_any_marks_make_a_quotation(marks):
    found = compare(f"Okafor's verdict is {marks[0]}a reckless gamble{marks[1]}")
    assert (found.claimed.text, found.stated[0].text) == ("a reckless gamble", "a reckless gamble")


@pytest.mark.parametrize(
    "claim",
    ["Okafor's plan won't cut drivers' pay", "Rock 'n' roll of the '80s is the voters' pick", 'A 12" pipe'],
)
def test_apostrophes_make_none(claim):
    assert compare_quotes(claim, Article(BODY)) == []


def test_a_possessive_does_not_close_a_quotation_nor_join_two():
    found = compare_quotes(
        "'The drivers' canteen stays open' despite 'voters' in drivers' row", Article(BODY)
    )
    assert [one.claimed.text for one in found] == ["The drivers' canteen stays open", "voters"]


@pytest.mark.parametrize(
    "claim",
    [
        "Okafor: tram plan is 'a reckless gamble'",
        "Okafor on trams: 'It's a reckless gamble'",
        "Tram plan 'a reckless gamble', says mayor",
        "Tram plan 'a reckless gamble', Anna Okafor tells council",
        "Tram plan 'a reckless gamble' - Okafor",
        "OKAFOR SLAMS TRAM PLAN AS 'A RECKLESS GAMBLE'",
        "Okafor says fares are low as Lind vows 'the fares will not rise'",
        "Lind: 'We have counted every penny'",
        "Lind: 'Nobody cheated the voters.'",
        "Okafor: 'Our buses may stop at midnight'",
        "Bell: 'The drivers' canteen stays open'",
    ],
)
def test_the_speaker_is_followed_through_pronouns_roles_and_paragraphs(claim):
    assert compare(claim).cause is QuoteCause.ATTRIBUTED


@pytest.mark.parametrize(
    "words",
    [
        "We have counted … the cost",
        "The [tram] fares won't rise",
        "counting every penny",
        "We counted every penny",
    ],
)
def test_a_quotation_may_be_shortened_or_inflected(words):
    assert compare(f"Lind: '{words}'").outcome is Outcome.SUPPORTS


@pytest.mark.parametrize(
    ("frame", "wrong", "right"),
    [
        ("Okafor: tram plan is '{}'", "a reckless swindle", "a reckless gamble"),
        ("Okafor calls tram plan '{}'", "a criminal gamble", "a reckless gamble"),
        ("Tram plan '{}', says Okafor", "reckless swindle", "reckless gamble"),
        ("Okafor: '{}'", "Our buses will stop at midnight", "Our buses may stop at midnight"),
        ("Lind: '{}'", "The fares will rise this year", "The fares won't rise this year"),
        ("Lind: '{}'", "The fares … rise this year", "The fares won't rise this year"),
        ("Lind: '{}'", "We have not counted every penny", "We have counted every penny"),
        ("{}: tram plan is 'a reckless gamble'", "Lind", "Okafor"),
        ("'We have counted every penny', says {}", "Anna Okafor", "Tom Lind"),
        ("{} warns 'our buses may stop at midnight'", "Lind", "Okafor"),
        ("Clerk {}: 'The drivers' canteen stays open'", "Holt", "Bell"),
    ],
)
def test_changed_words_and_another_speaker_conflict(frame, wrong, right):
    found = compare(frame.format(wrong))
    assert (found.outcome, found.claimed.text, suggest(found)) == (Outcome.CONFLICTS, wrong, right)
    assert right in explain(found)
    assert compare(frame.format(right)).cause is QuoteCause.ATTRIBUTED


@pytest.mark.parametrize(
    ("claim", "cause", "outcome"),
    [
        ("Council backs 'garden city'", QuoteCause.VERBATIM, Outcome.SUPPORTS),
        ("Okafor slams 'garden city' scheme", QuoteCause.SPEAKER_DIFFERS, Outcome.ALLOWS),
        ("Mayor: 'We have counted every penny'", QuoteCause.SPEAKER_DIFFERS, Outcome.ALLOWS),
        ("Lind says fares will 'rise this year'", QuoteCause.CLIPPED, Outcome.ALLOWS),
        ("Clerk 'stole from ticket office'", QuoteCause.REWORDED, Outcome.ALLOWS),
        ("'My depot runs council trams'", QuoteCause.PARAPHRASED, Outcome.ALLOWS),
        ("Okafor hails 'Reckless Summer' as a hit", QuoteCause.REWORDED, Outcome.ALLOWS),
        ("Council faces 'perfect storm'", QuoteCause.LABEL, Outcome.ALLOWS),
        ("Tram plan 'a reckless swindle', critics say", QuoteCause.ALTERED, Outcome.SILENT),
        ("Okafor calls tram plan 'daylight robbery'", QuoteCause.UNSAID, Outcome.SILENT),
        ("'I want to scream': Tram plan divides town", QuoteCause.UNSAID, Outcome.SILENT),
    ],
)
def test_labels_paraphrases_and_doubts_do_not_conflict(claim, cause, outcome):
    found = compare(claim)
    assert (found.cause, found.outcome, suggest(found)) == (cause, outcome, None)


def test_a_small_word_before_the_speech_opens_is_no_part_of_it():
    body = 'Anna Okafor lost the case. "Democracy has crumbled," she said.'
    assert suggest(compare("Okafor: 'The monarchy has crumbled'", body)) == "Democracy has crumbled"


@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_a_speech_that_opens_again_in_its_next_paragraph_is_one_quotation(gap):
    body = f'Anna Okafor said: "They say I lied.{gap}"I did not," she added.'
    assert compare("Okafor: 'They say I lied. I did not'", body).outcome is Outcome.SUPPORTS


def test_words_that_two_people_say_may_be_given_to_either():
    body = '"We stand firm," said Anna Okafor. Tom Lind agreed. "We stand firm," he said.'
    assert {compare(f"{name}: 'We stand firm'", body).cause for name in ("Okafor", "Lind")} == {"attributed"}


def test_a_changed_quotation_is_a_finding_with_the_real_words(checker):
    (verdict,) = checker.check([Story("Okafor: tram plan is 'a reckless swindle'", BODY)])
    (finding,) = (finding for finding in verdict.findings if finding.kind == "quote")
    assert (verdict.status, finding.status) == ("contradicted", "contradicted")
    assert finding.suggestion == finding.evidence[0].text == "a reckless gamble"


PIECES = [
    *"' \" ‘ ’ “ ” … [ ] : , . - ? 's n't not said says he the mayor plan İ \0".split(),  # noqa: SIM905
    "Tom Lind",
    "\n\n",
]
TEXT = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " "])).map("".join), max_size=14).map(
    "".join
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(TEXT, TEXT, TEXT)
def test_offsets_slice_exactly(frame, words, text):
    claim, body = f"{frame} '{words}'", f'{text} "{words}" {frame}'
    for found in compare_quotes(claim, Article(body)):
        assert claim[found.claimed.start : found.claimed.end] == found.claimed.text
        assert all(body[one.start : one.end] == one.text for one in found.stated)
        assert explain(found).startswith("the article")
