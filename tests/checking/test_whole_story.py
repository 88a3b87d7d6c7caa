"""Display text, and an article against itself."""

import csv
import json

import pyarrow.parquet
import pytest
from openpyxl import load_workbook
from spacy.tokens import DocBin
from transformers import pipeline

import spacy_poshan
from spacy_poshan.checking.article import Article
from spacy_poshan.checking.consistency import find_inconsistencies
from spacy_poshan.readers.stories.read import read_stories
from spacy_poshan.types import CheckOptions, Story, Verdict

HEADLINE = "Fire destroys 30 boats at Orley marina"
BODY = (
    "A fire destroyed 30 boats at Orley marina on Friday. Four people were injured, said the owner, "
    "Petra Lindqvist. Ms Lindqvist has closed the yard. Ms Lindquist hopes to reopen in spring."
)
WRONG = "Nine people were injured."
WHOLE = CheckOptions(whole_story=True)


@pytest.mark.parametrize(
    ("body", "kind", "text", "other", "suggestion"),
    [
        (BODY, "spelling", "Lindquist", "Lindqvist", "Lindqvist"),
        ("Floods hit Kelderby. Roads in Keldreby are shut.", "spelling", "Keldreby", "Kelderby", None),
        ("Rents rose 25% from £800 to £1,150.", "arithmetic", "25%", "£800", "44%"),
        ("Sales rose 20% to 4,000 from 5,000.", "arithmetic", "20%", "4,000", None),
        (
            "The index fell 52.10 points, or 2.5 percent, to 5,158.",
            "arithmetic",
            "2.5 percent",
            "52.10 points",
            None,
        ),
        ("In all, 12 of 60 pupils (35%) passed.", "arithmetic", "35%", "12", "20%"),
        ("Police held 14 people - six men and five women.", "arithmetic", "14", "six", None),
        ("It opens on Monday, 4 July 2023.", "date", "Monday", "Monday, 4 July 2023", "Tuesday"),
        ("It opens on Friday 2 May. It ends on Monday 4 May.", "date", "Monday", "Friday 2 May", None),
        ("It opened on 4 July 2023, a Monday.", "date", "Monday", "4 July 2023, a Monday", "Tuesday"),
        ("It fell on Monday night, 4 July 2023.", "date", "Monday", "Monday night, 4 July 2023", "Tuesday"),
        ("It opens on Monday (4 July 2023).", "date", "Monday", "Monday (4 July 2023", "Tuesday"),
        ("In Orley it will cut 340 posts. The 430 post cuts start in July.", "figure", "430", "340", None),
        ("Ann Stephenson led it. All is well, said Stevenson.", "spelling", "Stevenson", "Stephenson", None),
        ("He left Jerusalem for a town near Jersualem.", "spelling", "Jersualem", "Jerusalem", None),
        ("Fares rose 21% from $557 (£422) to $738 (£559).", "arithmetic", "21%", "$557", "32%"),
        ("Profit fell 26% to $123m, or 63 cents a share, from $147m.", "arithmetic", "26%", "$123m", "16%"),
        ("They ran 2,150 tests, of which 86, or 0.4%, failed.", "arithmetic", "0.4%", "2,150", "4.0%"),
        ("The shares closed down 1.4%, or 14 cents, at $3.25.", "arithmetic", "1.4%", "14 cents", None),
        ("Rex Orde, 24, was held. Rex Orde, 42, got a year.", "figure", "42", "24", None),
        (
            "It made a $24.4bn offer for Orley. Its $22.4bn offer lapsed.",
            "figure",
            "$22.4bn",
            "$24.4bn",
            None,
        ),
        ("He must pay £865. A fine of £865 is fair. The £685 is due.", "figure", "£685", "£865", "£865"),
    ],
)
def test_a_slip_is_noted_at_both_places(body, kind, text, other, suggestion):
    (note,) = find_inconsistencies(Article(body))
    assert (note.kind, note.text, note.suggestion) == (kind, text, suggestion)
    assert other in [found.text for found in note.evidence]
    assert all(body[found.start : found.end] == found.text for found in (note, *note.evidence))


@pytest.mark.parametrize(
    "body",
    [
        "Ivo Marten won the race. Second was Carl Martin. Marten thanked his team.",
        "She flew to Nigeria. The Nigerian envoy met her.",
        "Envoy Marco Bellin spoke. The talks ended in March, he said.",
        "He spoke on Unionism. The Unionist vote held.",
        "The 40 guests came by boat - five sang and three danced.",
        "Profit rose 9% to £4bn from £3.7bn.",
        "Visits rose by more than 30% from 46,028 to 61,483.",
        "Eleven people were hurt, including two girls and three boys.",
        "It opens on Friday 2 May. It ends on Sunday 4 May.",
        "It opens on Monday 30 February 2023.",
        "Police first reported 120 injuries. The 210 injuries are now confirmed.",
        "The bank will cut 340 posts. Another 430 posts will move.",
        "The shares closed down 4.1%, or 14 cents, at $3.25.",
        "It scored 69 on a 100-point scale, up three percent from 67.",
        "Gerwyn Pask lost. Gerwyn left early. The crowd cheered van Gerwen.",
        "Rex Orde, 24, was held. His father, Tom Orde, 52, was freed.",
        "A 35-year-old neighbour spoke. The 53-year-old was a hero.",
        "It made a $24.4bn offer for Orley. The $24bn offer lapsed.",
        "The South East Asian bloc, Asean, met on Friday.",
        "Shut today is the 47 Elm Road school. So is the 74 Elm Road school.",
    ],
)
def test_sound_copy_gets_no_note(body):
    assert find_inconsistencies(Article(body)) == []


def test_each_piece_is_judged_alone_and_credits_are_no_claims(checker):
    display = {
        "push": f"Fire at Orley marina. {WRONG} Tap here for 5 more",
        "caption": "Two swans pass Elm Quay. (Photo: Jo Lindqvest/AP)",
        "social": "File photo",
        "seo_title": "Image: Orley Post. Nine people were injured.",
        "dek": "x" * 6_000,
    }
    story = Story(HEADLINE, BODY, display=display)
    (verdict,), (plain,) = checker.check([story], WHOLE), checker.check([story])
    statuses = {piece.field: piece.status for piece in verdict.display}
    assert statuses == {
        "push": "contradicted",
        "caption": "unverified",
        "seo_title": "contradicted",
        "dek": "not_checked",
    }
    (fault,) = [found for found in verdict.display[0].findings if found.status == "contradicted"]
    assert display["push"][fault.start : fault.end] == "Nine"
    line = verdict.to_dict()
    assert Verdict.from_dict(line) == verdict
    assert {key: line[key] for key in line.keys() - {"display", "inconsistencies"}} == plain.to_dict()


def test_a_standfirst_is_no_evidence_for_display_text(checker):
    standfirst = "The blaze caused £2m of damage."
    story = Story(
        HEADLINE, f"{standfirst}\n\n{BODY}", standfirst=standfirst, display={"push": standfirst[:-1]}
    )
    (verdict,) = checker.check([story], WHOLE)
    assert [piece.field for piece in verdict.display] == ["standfirst", "push"]
    assert not any(f.status == "supported" for piece in verdict.display for f in piece.findings)


def test_a_notes_offsets_index_the_users_markup():
    body = f"<p><b>Orley.</b> {BODY}</p>"
    (verdict,) = spacy_poshan.check_many(
        [{"headline": HEADLINE, "body": body}], model="fast", whole_story=True
    )
    (note,) = verdict.to_dict()["inconsistencies"]
    assert body[note["start"] : note["end"]] == "Lindquist"


@pytest.mark.parametrize(
    ("name", "text", "display"),
    [
        (
            "a.json",
            json.dumps({"title": HEADLINE, "body": BODY, "push": 3, "display": {"caption": ["A", "B"]}}),
            {"caption": "A", "caption 2": "B"},
        ),
        ("a.csv", f'headline,body,SEO title,dek\n{HEADLINE},"{BODY}",<b>A</b>,\n', {"SEO title": "A"}),
        ("a.md", f"---\ntitle: {HEADLINE}\nsocial: A\n---\n{BODY}", {"social": "A"}),
        (
            "a.html",
            f'<html><head><meta property="og:title" content="{HEADLINE}">'
            f'<meta name="twitter:description" content="A"></head><body><article><h1>{HEADLINE}</h1>'
            f'<figure><figcaption>B <span class="credit">Jo</span></figcaption></figure>'
            f"<p>{BODY}</p></article>"
            "<aside><figure><figcaption>C</figcaption></figure></aside></body></html>",
            {"caption": "B", "twitter:description": "A"},
        ),
        (
            "a.nitf",
            f"<nitf><body><body.head><hedline><hl1>{HEADLINE}</hl1><hl2>A</hl2></hedline></body.head>"
            f"<body.content><media><media-caption>B</media-caption></media><p>{BODY}</p></body.content>"
            "</body></nitf>",
            {"standfirst": "A", "caption": "B"},
        ),
    ],
    ids=["json", "csv", "markdown", "page", "wire"],
)
def test_files_give_their_display_text(tmp_path, name, text, display):
    (tmp_path / name).write_text(text, encoding="utf-8")
    (story,) = read_stories([tmp_path / name])
    assert story.display == display


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet", "html", "txt"])
def test_wrong_display_text_fails_the_gate_and_is_in_every_output(poshan, tmp_path, ending):
    source, output = tmp_path / "in.json", tmp_path / f"out.{ending}"
    source.write_text(json.dumps({"headline": HEADLINE, "body": BODY, "alert": WRONG}))
    command = ("check", source, "--model", "fast", "--fail-on-incongruent", "-o", output)
    read = {
        "xlsx": lambda: str(list(load_workbook(output).active.values)),
        "parquet": lambda: str(pyarrow.parquet.read_table(output).to_pylist()),
        "csv": lambda: str(list(csv.DictReader(output.read_text("utf-8").splitlines()))),
    }.get(ending, lambda: output.read_text("utf-8"))
    assert poshan(*command).exit_code == 0
    assert "inconsistencies" not in read()
    assert poshan(*command, "--display-column", "alert").exit_code == 1
    assert all(words in read() for words in ("alert", "Nine", "the article has Lindqvist twice"))


def test_the_whole_story_survives_a_docbin_and_other_processes():
    nlp = spacy_poshan.load("fast", whole_story=True)
    docs = [nlp.make_doc(f"{HEADLINE}\n\n{BODY}") for _ in range(2)]
    docs[0]._.display = {"push": WRONG}
    stored = DocBin(store_user_data=True, docs=nlp.pipe(docs, n_process=2)).to_bytes()
    first, second = DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert first._.verdict == spacy_poshan.check(HEADLINE, BODY, model="fast", display={"push": WRONG})
    assert second._.verdict.display == []


def test_the_transformers_pipeline_takes_display_text(exported):
    import spacy_poshan.pipeline  # noqa: F401

    classify = pipeline("headline-incongruence", model=str(exported), device="cpu", whole_story=True)
    line = classify({"text": HEADLINE, "text_pair": BODY, "display": {"push": WRONG}})
    assert line["display"][0]["status"] == "contradicted"
    assert line["inconsistencies"][0]["text"] == "Lindquist"
