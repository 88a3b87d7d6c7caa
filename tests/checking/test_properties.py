"""What holds of every verdict."""

from itertools import product
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_poshan
from spacy_poshan.types import Story

quick = settings(max_examples=15, deadline=None, derandomize=True, database=None)
WORDS = {2: "two", 3: "three", 7: "seven", 12: "twelve", 40: "forty"}
SCRAPS = [
    *("$2.5bn", "12%", "1,200", "two-thirds", "3-5 km", "-7", "1 in 4", "2024", "0", "9" * 40, "½", "٣"),
    *("jobs", "rises", "İstanbul", "ﬁre", "😀", "[MASK]", "<b>", "."),
    *(" ", " ", "\n", "\r\n", "\u00a0", "\t"),
]
texts = st.lists(st.sampled_from(SCRAPS), min_size=1, max_size=25).map(" ".join).filter(str.strip)


def article(amount):
    return f"The carmaker will cut {amount} jobs this year, it said on Monday. Its shares fell 4%."


def statuses(headline, body):
    return [number.status for number in spacy_poshan.check(headline, body, model="fast").numbers]


@quick
@given(st.sampled_from(list(WORDS)), st.sampled_from([1, 5]))
def test_another_spelling_or_letter_case_keeps_the_status(thousands, factor):
    body = article(f"{thousands * factor},000")
    spellings = (f"{thousands},000", f"{thousands}K", f"{WORDS[thousands]} thousand")
    headlines = [f"Carmaker to cut {spelling} jobs" for spelling in spellings]
    for headline in (*headlines, headlines[0].upper(), headlines[2].title()):
        assert statuses(headline, body) == ["supported" if factor == 1 else "contradicted"], headline


@quick
@given(st.integers(2, 999), st.sampled_from(["{}", "{},500", "{}%", "${} million", "£{}.5bn", "{} km"]))
def test_a_quantity_supports_itself(value, layout):
    sentence = f"Officials put the figure for the new road at {layout.format(value)}"
    assert statuses(sentence, f"{sentence}. The council will vote on it next week.") == ["supported"]


@settings(quick, max_examples=40)
@given(texts, texts)
def test_offsets_slice_to_their_text_and_the_label_follows_the_numbers(headline, body):
    verdict = spacy_poshan.check(headline, body)
    assert 0 <= verdict.score <= 1
    assert (verdict.label == "incongruent") == (verdict.score >= 0.5) == (verdict.reason is not None)
    for number in verdict.numbers:
        assert headline[number.start : number.end] == number.text
        assert number.status != "contradicted" or verdict.label == "incongruent"
        for evidence in number.evidence:
            assert body[evidence.start : evidence.end] == evidence.text
            assert evidence.text in evidence.sentence
            assert evidence.sentence in body


def test_a_score_does_not_depend_on_its_batch(checker, examples):
    stories = [Story(example["headline"], example["body"]) for example in examples]
    long = Story("Carmaker to cut 900 jobs as shares fall 4%", article(900) * 60)
    together = list(checker.check([long, *reversed(stories)]))[:0:-1]
    for story, verdict in zip(stories, together, strict=True):
        (alone,) = checker.check([story])
        assert alone.score == pytest.approx(verdict.score, abs=0.001)
        assert alone.numbers == verdict.numbers


def test_a_table_of_figures_is_read_within_the_budget_and_searched_whole(checker):
    cells = "|".join(f"{n * 37 % 900 + 100}" for n in range(2_000))
    headline = "Plant makes " + ", ".join(map(str, range(110, 190, 10))) + " and 4,321 parts"
    (table,) = checker.reader.inputs([(headline, cells)])
    assert table.arrays["attention_mask"].sum() < 1_500
    (ending,) = checker.reader.inputs(
        [("Plant makes 4,321 parts", f"{cells}\n\nThe plant makes 4,321 parts.")]
    )
    assert "4,321" in [word.text for word in ending.words]


@pytest.mark.parametrize(
    ("headline", "status"),
    [
        ("José Peña calls ruling 'a naïve cliché'", "supported"),
        ("Café Owner Zoë Müller Fined £400 Over Crème Brûlée", "supported"),
        ("Crème brûlée café to close in June", "contradicted"),
    ],
)
def test_accents_may_be_stored_apart_from_their_letters_in_either_text(headline, status):
    body = (
        "The café owner Zoë Müller was fined £400 on Tuesday for selling crème brûlée without a licence. "
        'Her fiancé, José Peña, called the ruling "a naïve cliché". The café will close in May.'
    )
    findings = []
    for forms in product(("NFC", "NFD"), repeat=2):
        verdict = spacy_poshan.check(*map(normalize, forms, (headline, body)), model="base")
        assert verdict.status == status, forms
        findings.append([(normalize("NFC", f.text), f.status) for f in verdict.findings])
    assert findings == findings[:1] * 4
