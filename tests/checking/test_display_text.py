"""What stands above the first paragraph is no evidence, and a standfirst yields to the text."""

import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_poshan.checking.article import Article
from spacy_poshan.checking.facts.dates import DateCause, compare_dates
from spacy_poshan.checking.groups import story_article
from spacy_poshan.types import Story

HEADLINE = "Port signs $48m dredging deal"
TEXT = (
    "The port of Skerrow signed a dredging deal with Edda Quill on Tuesday. "
    "The deal is worth $84 million.\n\nTwo workers died in a storm there last year."
)
TOPS = [
    "Harbour gets $48 million to clear its channel\n\n",
    "Business\nPort signs $48 million deal for dredging\nBy Jo Marsh\n12 March 2025\n\n",
    "Business\r\nPort signs $48 million deal for dredging\r\nBy Jo Marsh, Business reporter\r\n",
    "News | Ports\n\nIs $48m enough?\n\nPhoto: Al Vane/Wire.\n\nUpdated 9:10 GMT, March 12, 2025\n\n",
    "By Jo Marsh and Al Vane, 12/03/2025\n",
    "We use cookies on this site.\nSign up now.\nPort signs $48 million deal for dredging\n\n",
    "Port lands a $48 million deal at last!\n\n",
    "Port signs $48 million deal with\nQuill to dredge its channel\n\n",
]


def passages(article):
    return [article.body[passage.start : passage.end] for passage in article.passages]


def evidence(body, standfirst=""):
    return passages(story_article(Story("A headline", body, standfirst=standfirst)))


@pytest.mark.parametrize("top", TOPS)
def test_the_top_of_a_page_does_not_move_a_verdict(checker, top):
    bare, pasted = checker.check_valid([Story(HEADLINE, TEXT), Story(HEADLINE, top + TEXT)])
    assert (pasted.status, pasted.score) == ("contradicted", pytest.approx(bare.score, abs=0.001))
    assert pasted.numbers[0].evidence[0].start == len(top) + TEXT.index("$84")
    assert evidence(top + TEXT) == evidence(TEXT)


@pytest.mark.parametrize("width", range(20, 90, 3))
def test_hard_wrapped_text_is_kept_whole(width):
    body = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in TEXT.split("\n\n"))
    assert Article(body).body == body
    assert passages(Article(TOPS[1] + body)) == passages(Article(body))


@pytest.mark.parametrize(
    "opening",
    [
        "Twelve died.\n",
        "Police have named the dead:\n\nTam Orr, 34, a pilot from Skerrow\n\n",
        "The port is thrilled to say that Edda Quill has joined us!\n\n",
        "By Tuesday Quill had gone.\n\n",
        "By Christmas Day the port had sacked 12 of its staff.\n\n",
        '"Why us?"\n\n',
        "- 12 jobs to go\n- Work starts in May\n\n",
        "Jobs lost | 12\n\n",
        "Skerrow (7) 35\n\nAnsel (5) 17\n\n",
        "The port has cut a dozen jobs\n\n" * 5,
    ],
)
def test_short_sentences_lists_and_tables_are_text(opening):
    assert Article(opening + TEXT).body == opening + TEXT


def test_a_body_without_a_paragraph_and_a_source_are_kept_whole():
    assert Article("Port signs deal\n\nWork starts in May").size == 7
    assert Article(TOPS[0] + TEXT, is_source=True).body == TOPS[0] + TEXT


@pytest.mark.parametrize(
    "line", ["12 March 2025", "By Jo Marsh | Wednesday, March 12, 2025", "Published 2025-03-12"]
)
def test_a_date_stamp_still_dates_yesterday(checker, line):
    body = f"Ferry to sail on 5 April 2025\n{line}\n\nThe ferry sank yesterday, police said."
    assert compare_dates("Ferry sank on Tuesday", Article(body))[0].cause is DateCause.DERIVED
    (verdict,) = checker.check_valid([Story("Ferry sank in 2025", body + " Nobody was hurt." * 9)])
    assert all(quote.text.strip() and quote.text in quote.sentence for quote in verdict.findings[0].evidence)
    assert compare_dates("Ferry to sail in April", Article(body))[0].cause is not DateCause.STATED


@pytest.mark.parametrize(
    ("sentence", "counts"),
    [
        ("The deal is worth $48 million.", False),
        ("Twelve workers died in a storm.", False),
        ("The port signed a dredging deal on Friday.", False),
        ("Edda Quil has won a deal.", False),
        ("The deal is worth $84 million.", True),
        ("The work will take six weeks.", True),
        ("Nine ships are waiting to dock.", True),
    ],
)
def test_a_standfirst_counts_unless_the_text_speaks_against_it(sentence, counts):
    standfirst = f"{sentence} Ferries will run as usual."
    expected = [sentence] * counts + ["Ferries will run as usual.", *evidence(TEXT)]
    assert evidence(f"{standfirst}\n\n{TEXT}", standfirst) == expected
    assert evidence(f"Port signs deal\n{standfirst}\nBy Jo Marsh\n\n{TEXT}") == expected


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("story.md", "---\ntitle: {0}\nstandfirst: {1}\n---\n{2}"),
        ("story.html", "<article><h1>{0}</h1><p class='standfirst'>{1}</p><p>{2}</p></article>"),
    ],
)
def test_a_files_standfirst_cannot_vouch_for_its_headline(poshan, tmp_path, name, layout):
    (file := tmp_path / name).write_text(layout.format(HEADLINE, "The dredging deal is worth $48m.", TEXT))
    verdict = json.loads(poshan("check", file, "--model", "fast", "--format", "jsonl").stdout)
    assert (verdict["status"], verdict["numbers"][0]["suggestion"]) == ("contradicted", "$84m")


@pytest.mark.parametrize("when", ["last year", "two years ago", "in 2019"])
def test_a_figure_of_another_time_does_not_speak_against_a_standfirst(when):
    standfirst = "Rents will rise 9% in April."
    assert standfirst in evidence(f"{standfirst}\n\nTenants were dismayed. Rents rose 3% {when}.", standfirst)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*TOPS, TEXT, "\n", " ", "By ", "of", "\r", "1/2/2025"]), max_size=8).map(
        "".join
    )
)
def test_blanking_moves_no_offset(body):
    assert all(ours in (theirs, " ") for ours, theirs in zip(Article(body).body, body, strict=True))
