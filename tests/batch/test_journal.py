"""A run on one machine that is stopped, and started again."""

import json
import os
import shutil
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pytest

from spacy_poshan.batch.journal import resumable
from spacy_poshan.checking.checker import Checker
from spacy_poshan.checking.loading import ModelChoice
from spacy_poshan.render.output import open_output

BODY = "<p>Halden Cycles will cut <b>{}</b> jobs at its plant in Norway after its sales fell last year.</p>"
ROWS = [
    {"id": 0, "headline": "Halden Cycles to cut 1,500 jobs", "body": BODY.format(150)},
    {"id": 1, "headline": "No article", "body": ""},
    {"id": 2, "headlines": ["Halden cuts 90 jobs", "Halden cuts 20 jobs"], "body": BODY.format(20)},
    {"id": 3, "headline": "Halden Cycles to cut 30 jobs", "body": BODY.format(30)},
]
ROWS = [{**row, "desk": {"floor": row["id"]}} for row in ROWS]


@pytest.fixture
def run(poshan, checker, tmp_path, monkeypatch):
    """Gives the ids that reached the model. `stop` is the number of results before Ctrl-C."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_poshan.batch.journal.user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(ModelChoice, "load", lambda choice: checker)
    Path("out").mkdir()
    check = Checker.check

    def run(output, *options, stop=None, rows=ROWS):
        seen = []

        def watched(self, stories, **settings):
            for result in islice(check(self, stories, **settings), stop):
                seen.append(result.id)
                yield result
            if stop is not None:
                raise KeyboardInterrupt

        monkeypatch.setattr(Checker, "check", watched)
        Path("in.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        poshan("check", "in.jsonl", "--model", "fast", "-o", output, *options)
        return seen

    return run


def journals():
    return [path for path in Path("cache/resume").iterdir() if not path.suffix]


def content(path):
    """A workbook also records when it was written."""
    if path.suffix == ".xlsx":
        return ZipFile(path).read("xl/worksheets/sheet1.xml")
    return path.read_bytes()


@pytest.mark.parametrize(
    ("ending", "stop", "left"),
    [("jsonl", 3, [2, 2, 3]), *((ending, 4, [3]) for ending in ("jsonl", "html", "csv", "xlsx", "parquet"))],
)
def test_it_goes_on_where_it_stopped_and_writes_the_same_file(run, ending, stop, left):
    output, options = Path(f"out/results.{ending}"), ("--keep", "desk", "--strict", "--summary")
    run(f"whole.{ending}", *options)
    run(output, *options, stop=stop)
    assert list(Path("out").iterdir()) == []
    assert run(output, *options) == left
    assert content(output) == content(Path(f"whole.{ending}"))
    assert journals() == []


def test_only_results_of_the_same_stories_and_settings_are_taken_over(run):
    run("out/a.jsonl", stop=4)
    changed = [*ROWS[:2], {**ROWS[2], "body": BODY.format(90)}, ROWS[3]]
    assert run("out/a.jsonl", rows=changed, stop=2) == [2, 2]
    assert run("out/a.jsonl", "--strict", rows=changed) == [0, 1, 2, 2, 3]


def test_a_killed_run_costs_its_last_line_and_its_draft_is_cleared_away(run):
    with pytest.MonkeyPatch.context() as killed:  # a kill gives no chance to delete the draft
        killed.setattr(shutil, "rmtree", lambda path, **_: None)
        run("out/a.jsonl", stop=4)
    assert [path.suffix for path in Path("out").iterdir()] == [".part"]
    (journal,) = journals()
    journal.write_bytes(journal.read_bytes()[:-20])
    assert run("out/a.jsonl") == [2, 2, 3]
    assert [path.name for path in Path("out").iterdir()] == ["a.jsonl"]


def test_a_cache_that_cannot_be_written_costs_only_the_resuming(run):
    Path("cache").touch()
    run("out/a.jsonl")
    assert len(Path("out/a.jsonl").read_text().splitlines()) == 5


def test_two_runs_towards_one_file_both_finish(run):
    output = Path("out/a.jsonl")
    with resumable(iter, ModelChoice("fast"), output), open_output(output) as stream:
        assert run(output) == [0, 1, 2, 2, 3]
        stream.write("the slower run")
    assert output.read_text() == "the slower run"


def test_any_command_deletes_a_journal_that_nobody_resumed(run, poshan):
    run("out/a.jsonl", stop=4)
    poshan("rank", "gone.txt")
    (journal,) = journals()
    os.utime(journal, (1, 1))
    poshan("rank", "gone.txt")
    assert journals() == []
