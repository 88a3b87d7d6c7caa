"""`poshan check`, called in this process with the shipped model."""

import csv
import gzip
import io
import json
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from typer.testing import CliRunner

from spacy_poshan.cli import messages
from spacy_poshan.cli.app import app

EXAMPLES = Path(__file__).parents[2] / "assets" / "examples.jsonl"
HEADLINE = "Bicycle maker to cut 1,500 jobs"
BODY = "Halden Cycles will cut 150 jobs after sales fell, the bicycle maker said.\n\nIt employs 2,300 people."
RECORD = {"headline": HEADLINE, "body": BODY}
TYPED = ["--headline", HEADLINE, "--body", BODY]


def check(*arguments, input=None):
    command = ["check", "--model", "fast", *map(str, arguments)]
    return CliRunner().invoke(app, command, input=input, catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_demo_finds_the_unsound_examples():
    result = check(EXAMPLES)
    blocks = {
        block.partition("\n")[0].rpartition("[")[2][:-1]: block for block in result.stdout.split("\n\n")
    }
    flagged = {name for name, block in blocks.items() if block.startswith("INCONGRUENT")}
    assert flagged == {"immigration", "flood-wall", "factory", "cherries", "harbour"}
    assert "78 million" in next(
        line for line in blocks["immigration"].splitlines() if "✗ 100 Million" in line
    )
    assert result.exit_code == 0
    assert result.stderr.startswith("8 headlines checked, 5 incongruent, ")


def test_a_log_gets_its_progress_as_plain_lines(monkeypatch):
    monkeypatch.setattr(messages, "_LOG_PAUSE", -1)
    result = check("-", input=json.dumps([RECORD] * 3))
    assert result.stderr.split("\n")[:2] == ["Checking: 2 stories", "Checking: 3 stories"]


def test_the_same_story_gets_the_same_verdict_in_every_format(tmp_path):
    html = "".join(f"<p>{paragraph}</p>" for paragraph in BODY.split("\n\n"))
    texts = {
        "txt": f"{HEADLINE}\n{BODY}",
        "md": f"# {HEADLINE}\n{BODY}",
        "csv": f'Title;Text\n{HEADLINE};"{BODY}"',
        "tsv": f'headline\tbody\n{HEADLINE}\t"{BODY}"',
        "json": json.dumps([RECORD]),
        "html": f"<html><body><article><h1>{HEADLINE}</h1>{html}</article></body></html>",
        "rss": f"<rss version='2.0'><channel><item><title>{HEADLINE}</title>"
        f"<description><![CDATA[{html}]]></description></item></channel></rss>",
        "atom": f"<feed xmlns='http://www.w3.org/2005/Atom'><entry><title>{HEADLINE}</title>"
        f"<content>{BODY}</content></entry></feed>",
    }
    for ending, text in texts.items():
        (tmp_path / f"a.{ending}").write_text(text)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(RECORD).encode()))
    (tmp_path / "no-break-spaces.txt").write_text(texts["txt"].replace(" ", "\xa0"), "utf-8")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([RECORD]), tmp_path / "a.parquet")
    book = openpyxl.Workbook()
    book.active.append(list(RECORD))
    book.active.append([HEADLINE, BODY])
    book.save(tmp_path / "a.xlsx")

    first, *others, odd_spaces = lines(check("-", tmp_path, "--format", "jsonl", input=texts["txt"]))
    assert first["numbers"][0]["status"] == "contradicted"
    assert [other["numbers"] for other in others] == [first["numbers"]] * 11
    assert [other["score"] for other in others] == pytest.approx([first["score"]] * 11, abs=0.001)
    assert odd_spaces["numbers"][0]["status"] == "contradicted"


def test_failures_keep_their_places_and_the_rest_is_checked(tmp_path):
    records = [json.dumps({"id": 1, **RECORD}), "{broken", json.dumps({"id": 3, **RECORD, "body": ""})]
    result = check(
        "-", tmp_path / "gone.csv", "--format", "jsonl", "--fail-on-incongruent", input="\n".join(records * 2)
    )
    assert [line.get("label") for line in lines(result)] == ["incongruent", None, None] * 2 + [None]
    assert lines(result)[2] == {"id": 3, "error": "standard input, line 3: the body is empty"}
    assert result.stderr.startswith(f"poshan: {tmp_path / 'gone.csv'}: no such file")
    assert (result.exit_code, result.stderr.count("poshan: ")) == (2, 5)


def test_the_output_name_chooses_the_format(tmp_path):
    result = check(*TYPED, "-o", tmp_path / "out.csv", "--fail-on-incongruent")
    assert (result.exit_code, result.stdout) == (1, "")
    (row,) = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))
    assert (row["headline"], row["label"], row["reason"]) == (HEADLINE, "incongruent", "number")
    assert row["evidence"] == BODY.partition("\n")[0]
    assert check(*TYPED, "-o", tmp_path / "out.html").exit_code == 0
    assert "<summary>Article</summary>" in (tmp_path / "out.html").read_text("utf-8")


def test_file_options_and_the_threshold_are_passed_on():
    data = f'ref,hed,copy\né1,Bicycle maker to cut jobs,"{BODY}"'.encode("utf-16")
    options = [
        "--id-column",
        "ref",
        "--headline-column",
        "hed",
        "--body-column",
        "copy",
        "--encoding",
        "utf-16",
    ]
    (line,) = lines(check("-", *options, "--threshold", 0, "--format", "jsonl", input=data))
    assert (line["id"], line["label"]) == ("é1", "incongruent")
    assert line["score"] < 0.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.txt"], "gone.txt: no such file"),
        (["--headline", "Up"], "give both"),
        (["a.csv", *TYPED], "not both"),
        (["--headline", " ", "--body", BODY], "the headline is empty"),
        (["--headline", "x" * 1_001, "--body", BODY], "the limit is 1,000"),
        ([*TYPED, "--threshold", "nan"], "between 0 and 1"),
        ([*TYPED, "-o", "gone/out.csv"], "the folder gone does not exist"),
        ([*TYPED, "-o", "out.xls"], "cannot write .xls"),
        ([*TYPED, "--format", "parquet"], "name a file for it"),
        ([*TYPED, "--keep", "desk"], "columns of a file"),
        (["a.csv", "--encoding", "ansi-ish"], "not a text encoding"),
        (["a.csv"], "--headline-column"),
        (["a.csv", "-o", "a.csv"], "one of the files to check"),
        (["a.csv", "-o", "out.html"], "--headline-column"),
        ([*TYPED, "-o", "out.csv"], "empty-model"),
    ],
    ids=range(15),
)
def test_a_mistake_gets_one_line_before_a_model_is_needed(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("a,b\n1,2\n")
    Path("empty-model").mkdir()
    result = check(*arguments, "--model", "empty-model")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "empty-model"]
