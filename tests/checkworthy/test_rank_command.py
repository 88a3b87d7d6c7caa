"""`poshan rank`, with the shipped weights."""

import json
import re
from pathlib import Path
from typing import Any

import pytest
from typer.testing import CliRunner, Result

import spacy_poshan
from spacy_poshan.checkworthy.model import FILE, Weights
from spacy_poshan.cli.app import app

DEBATE = Path(__file__).parents[2] / "assets" / "debate.txt"
CLAIM = "The city’s debt rose by 40 percent last year."


def rank(*arguments: object, stdin: str | bytes | None = None) -> Result:
    return CliRunner().invoke(app, ["rank", *map(str, arguments)], input=stdin)


def claims(*arguments: object, stdin: str | bytes | None = None) -> list[dict[str, Any]]:
    result = rank(*arguments, "--format", "jsonl", stdin=stdin)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def refusal(*arguments: object, stdin: str | bytes | None = None) -> str:
    result = rank(*arguments, stdin=stdin)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    return result.stderr


def test_factual_claims_lead_and_rules_are_named() -> None:
    ranked = claims(DEBATE)
    facts = ("10,000", "60,000", "42 percent", "doubled", "lowest", "$250,000", "voted", "a third")
    assert all(any(fact in claim["text"] for fact in facts) for claim in ranked[:8])
    assert [claim["rank"] for claim in ranked] == list(range(1, 32))
    assert [claim["score"] for claim in ranked] == sorted((claim["score"] for claim in ranked), reverse=True)
    assert {claim["text"]: (claim["rule"], claim["score"]) for claim in ranked[-6:]}.items() >= {
        "(APPLAUSE)": ("note", 0),
        "Thank you, Nora.": ("thanks", 0),
    }.items()
    assert len({claim["speaker"] for claim in ranked} - {"SYSTEM"}) == 3
    rents = next(claim for claim in ranked if claim["text"].startswith("Rents"))
    assert rents["line"] == 5
    assert [(q["low"], q["unit"]) for q in rents["quantities"]] == [(42, "percent"), (9, "percent")]
    assert all(rents["text"][q["start"] : q["end"]] == q["text"] for q in rents["quantities"])


def test_python_gives_what_the_command_does() -> None:
    text = DEBATE.read_text(encoding="utf-8")
    assert [best.to_dict() for best in spacy_poshan.rank(text, top=3)] == claims(DEBATE, "--top", 3)
    with pytest.raises(spacy_poshan.PoshanError, match="1 or more"):
        spacy_poshan.rank(text, top=-1)


def test_a_figure_saves_a_short_sentence() -> None:
    ranked = claims("-", stdin="Not so. Crime doubled. Thank you for 500 new jobs.")
    assert {claim["text"]: claim["rule"] for claim in ranked} == {
        "Not so.": "too_short",
        "Crime doubled.": None,
        "Thank you for 500 new jobs.": None,
    }


def test_a_short_accusation_is_a_claim() -> None:
    kept = ["She cheated.", "Wages fell.", "He's lying.", "Thanks, but Vane stole it.", "THANK YOU, HE LIED."]
    kept += ["Vaccines kill.", "Crime's up.", "THANK YOU, HE STEALS."]
    thanks = ["Thank you very much, Mayor Vane.", "Thanks for having me.", "THANK YOU, ADA."]
    short = ["Yes, indeed.", "Hello, Jared."]
    rules = {claim["text"]: claim["rule"] for claim in claims("-", stdin=" ".join(kept + thanks + short))}
    assert rules == dict.fromkeys(kept) | dict.fromkeys(thanks, "thanks") | dict.fromkeys(short, "too_short")


def test_a_claim_made_again_is_ranked_once() -> None:
    again = [
        "We created 5,000 jobs.",
        "As I said, we have created 5,000 new jobs.",
        "We created five thousand jobs.",
    ]
    different = [
        "We created 6,000 jobs.",
        "We never created 5,000 jobs.",
        "We will create 5,000 jobs.",
        "We destroyed 5,000 jobs.",
        "He voted for the ferry tax.",
        "He voted against the ferry tax.",
        "Vane paid Quill $2 million.",
        "Quill paid Vane $2 million.",
    ]
    text = "".join(f"MARSH: {line}\n" for line in again + different) + f"VANE: {again[0]}\n"
    ranked = claims("-", stdin=text)
    (first,) = (claim for claim in ranked if claim["repeats"])
    assert sorted([first["line"], *first["repeats"]]) == [1, 2, 3]
    assert [(c["rule"], c["repeat_of"]) for c in ranked] == [(None, None)] * 10 + [
        ("repeat", first["rank"])
    ] * 2
    assert "0.000000" not in rank("-", "--format", "clef", stdin=text).stdout
    for format in ("table", "html"):
        assert (
            "also on line {}, {}".format(*first["repeats"])
            in rank("-", "--format", format, stdin=text).stdout
        )


def test_doubt_about_a_speaker_is_told() -> None:
    text = "MARSH: Fares rose.\nYoung farmer: Feed costs more."
    assert "'Young farmer' on line 2" in rank("-", stdin=text).stderr
    with pytest.warns(UserWarning, match="Young farmer"):
        spacy_poshan.rank(text)


def test_a_transcript_of_nothing_but_notes() -> None:
    assert [claim["rule"] for claim in claims("-", stdin="(APPLAUSE)\n")] == ["note"]


def test_clef_scores_are_fixed_point_in_input_order() -> None:
    table = f"9\tSYSTEM\t(APPLAUSE)\t0\n3\tA\tI hope you are all well.\t0\n5\tA\t{CLAIM}\t1\n"
    output = rank("-", "--format", "clef", stdin=table).stdout
    assert re.fullmatch(r"9\t0\.000000\n3\t0\.[0-4]\d{5}\n5\t0\.[5-9]\d{5}\n", output)
    assert rank("-", "--format", "clef", stdin=re.sub(r"\t[01]\n", "\n", table)).stdout == output


def test_a_score_ignores_typography_and_the_rest_of_the_batch() -> None:
    alone = claims("-", stdin=f"1\tA\t{CLAIM}\n")[0]["score"]
    others = "".join(f"{n}\tB\tThe town's tax fell by {n} percent last year.\n" for n in range(2, 40))
    together = claims("-", stdin=f"1\tA\t{CLAIM}\n".replace("’", "'") + others)
    assert next(claim["score"] for claim in together if claim["line"] == 1) == pytest.approx(alone, abs=1e-3)


def test_the_table_shows_time_and_quantities_and_keeps_text_inert() -> None:
    subtitles = "1\n00:00:04,000 --> 00:00:06,000\nMARSH: [bold]Debt[/bold] \x1b[2J rose by 40 percent. No.\n"
    heading, first, quantities, second = rank("-", stdin=subtitles).stdout.splitlines()
    assert heading.split() == ["RANK", "SCORE", "LINE", "TIME", "SPEAKER", "SENTENCE"]
    assert first.endswith(r"3  00:00:04.000  MARSH    [bold]Debt[/bold] \x1b[2J rose by 40 percent.")
    assert quantities.strip() == "quantities: 40 percent"
    assert second.endswith("No.  [set aside: too_short]")


def test_top_and_the_format_that_a_name_implies(tmp_path: Path) -> None:
    for name in ("best.jsonl", "best.html"):
        assert rank(DEBATE, "--top", 3, "-o", tmp_path / name).exit_code == 0
    assert list(map(json.loads, (tmp_path / "best.jsonl").read_text().splitlines())) == claims(DEBATE)[:3]
    page = (tmp_path / "best.html").read_text(encoding="utf-8")
    assert "3 of 31 sentences" in page
    assert "He promised" in page
    assert "Thank you, Nora" not in page


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_what_windows_saves_needs_no_option(encoding: str) -> None:
    assert claims("-", stdin=CLAIM.encode(encoding)) == claims("-", stdin=CLAIM)


def test_the_encoding_may_be_given() -> None:
    data = "Łódź built 40 schools.".encode("cp1250")
    assert claims("-", "--encoding", "cp1250", stdin=data)[0]["text"] == "Łódź built 40 schools."
    assert "line 1 is not utf-8" in refusal("-", "--encoding", "utf-8", stdin=data)


def test_refusals(tmp_path: Path) -> None:
    speech = tmp_path / "speech.txt"
    assert "No such file" in refusal(speech)
    assert "no text" in refusal("-", stdin="")
    assert "limit" in refusal("-", stdin="a" * 9_000_000)
    assert "line 2 has 2 columns" in refusal("-", stdin="1\tA\tHello there.\n2\tA\n")
    speech.write_text(CLAIM, encoding="utf-8")
    assert "no text encoding" in refusal(speech, "--encoding", "klingon")
    assert "is not a result" in refusal(speech, "-o", speech)
    assert "no claim ranker" in refusal(speech, "--model", tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99}, "version 99"),
        ({"encoder_sha256": "0"}, "another encoder"),
        ({"sentence": [0.5]}, "damaged"),
        ({"context": {}}, "lacks 'sentence'"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path: Path, change: dict[str, object], message: str) -> None:
    (tmp_path / FILE).write_text(json.dumps(json.loads(Weights.load().to_json()) | change))
    assert message in refusal(DEBATE, "--model", tmp_path)
