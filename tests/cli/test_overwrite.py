"""What `-o` may replace, and runs that check nothing."""

import json
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest

from spacy_poshan.checking.loading import ModelChoice
from spacy_poshan.checkworthy.types import RankedSentence
from spacy_poshan.errors import InputError
from spacy_poshan.render.output import open_output
from spacy_poshan.render.overwrite import protect, protect_model
from spacy_poshan.render.ranking import RankingFormat, write_ranking
from spacy_poshan.training.ranker.results import Table, write_results

ROW = {"id": 1, "headline": "Mill cuts 1,500 jobs", "body": "The mill cut 150 jobs.", "label": "incongruent"}
ENDINGS = ["txt", "jsonl", "csv", "html", "xlsx", "parquet"]


@pytest.fixture(autouse=True)
def stories(tmp_path, monkeypatch, checker):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ModelChoice, "load", lambda _: checker)
    monkeypatch.setattr("spacy_poshan.batch.journal.user_cache_path", lambda _: tmp_path / "cache")
    Path("in.jsonl").write_text(f"{json.dumps(ROW)}\n" * 2)
    Path("in.txt").write_text(f"{ROW['headline']}\n{ROW['body']}")
    Path("in.csv").write_text("id,headline,label,score,body\n1,Up,congruent,0.1,It is up.\n", "utf-8-sig")
    Path("in.html").write_text("<!doctype html>\n<title>Headline check</title><h1>Up</h1>")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([ROW]), "in.parquet")
    (book := openpyxl.Workbook()).active.append(list(ROW))
    book.save("in.xlsx")


def assert_refused(poshan, path, *arguments):
    before = Path(path).read_bytes()
    result = poshan(*arguments)
    assert (result.exit_code, Path(path).read_bytes()) == (2, before)
    return result.stderr


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("command", ["check", "evaluate", "benchmark"])
def test_a_story_is_not_replaced(poshan, command, ending):
    Path("other.jsonl").write_text(json.dumps(ROW))
    said = assert_refused(poshan, path := f"in.{ending}", command, "-o", path, *["other.jsonl"] * 2)
    assert f"{path} exists and is not a result" in said


def test_rank_replaces_no_transcript(poshan):
    Path("speech.txt").write_text(ROW["body"])
    assert "is not a result" in assert_refused(poshan, "in.txt", "rank", "-o", "in.txt", "speech.txt")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("derive sample", "train.jsonl"),
        ("derive sample", "meta.json"),
        ("study evaluate corpus", "results.md"),
        ("checkworthy", "results.json"),
        ("checkworthy", "model/adapter.safetensors"),
        ("train", "config.json"),
        ("train", "training.json"),
        ("train-verifier --config a.toml", "checkpoints/epoch-1.pt"),
    ],
)
def test_a_users_file_in_an_output_folder_is_not_replaced(poshan, command, name):
    (path := Path("mine", name)).parent.mkdir(parents=True)
    path.write_text(json.dumps(ROW))
    assert f"{path} exists and is not" in assert_refused(poshan, path, *command.split(), "-o", "mine")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_result_is_replaced_unless_nothing_was_checked(poshan, ending):
    (path := Path(f"out.{ending}")).touch()
    Path("bad.jsonl").write_text(f"{json.dumps({**ROW, 'body': ''})}\n" * 2)
    check = ("check", "--model", "fast", "-o", path)
    assert "2 records could not be checked" in poshan(*check, "bad.jsonl").stderr
    for source in ("in.jsonl", "in.txt", "in.jsonl"):
        assert poshan(*check, source, "--keep-all").exit_code == 0
    for arguments in (["bad.jsonl"], ["in.jsonl", "in.csv", "--body-column", "bdoy"]):
        assert "nothing was checked" in assert_refused(poshan, path, *check, *arguments)


@pytest.mark.parametrize("format", ["table", "jsonl"])
def test_an_evaluation_is_replaced(poshan, format):
    for _ in range(2):
        assert poshan("evaluate", "in.jsonl", "--format", format, "-o", "out").exit_code == 0


@pytest.mark.parametrize("format", RankingFormat)
def test_a_ranking_is_replaced_and_a_file_that_only_starts_like_one_is_not(format):
    with open_output(path := Path("out")) as stream:
        write_ranking([RankedSentence(1, 0.5, "We cut 150 jobs.", None, 1)], stream, format, "Debate")
    protect(path)
    path.write_text("1\t0.500000\nMy notes")
    with pytest.raises(InputError):
        protect(path)


def test_a_studys_tables_and_a_stopped_runs_checkpoints_are_ours():
    write_results({"clef": Table("CLEF", "As published.", [])}, Path())
    protect(Path("results.md"))
    protect(Path("results.json"))
    for name in ("encoded", "0123456789ab-paper", "inputs-0123456789ab"):
        Path("checkpoints", name).mkdir(parents=True)
    protect_model(Path())


def test_the_gate_does_not_pass_what_was_not_checked(poshan):
    body = "Die Mühle hat am Montag mitgeteilt, dass sie im kommenden Jahr 150 Stellen streichen wird."
    gate = ("check", "--headline", "Die Mühle streicht viele Stellen", "--body", body)
    assert (poshan(*gate).stdout[:11], poshan(*gate).exit_code) == ("NOT CHECKED", 0)
    assert poshan(*gate, "--fail-on-incongruent").exit_code == 2
