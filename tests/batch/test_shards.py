"""Result shards, their receipts and the command's refusals, with no cluster."""

import csv
import gzip
import json
import os
import shutil
from dataclasses import asdict
from functools import cache
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest
from fsspec.implementations.memory import MemoryFileSystem

from spacy_poshan.batch.location import Location, StorageError
from spacy_poshan.batch.ray_job import MOST_ATTEMPTS, ShardWorker
from spacy_poshan.batch.result_folder import MOST_ERRORS, ResultFolder
from spacy_poshan.batch.settings import model_settings
from spacy_poshan.batch.shards import find_sources, plan_shards
from spacy_poshan.checking.checker import Checker
from spacy_poshan.checking.loading import ModelChoice
from spacy_poshan.errors import InputError
from spacy_poshan.readers.options import ReadOptions
from spacy_poshan.render.results import Format

FAST = ModelChoice("fast")
load_once = cache(ModelChoice.load)
LINE = json.dumps({"headline": "Café cuts 1,500 jobs", "body": "The café cut 150 jobs."}) + "\n"


@pytest.fixture(autouse=True)
def archive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.jsonl").write_text(LINE * 2)


@pytest.fixture
def folder():
    folder = ResultFolder(Location("out"), Format.JSONL, model_settings(FAST))
    folder.prepare([])
    return folder


def shard(name="in/a.jsonl"):
    return plan_shards([Location("in")], [Location(name)], Location("out"), Format.JSONL)[0]


def work(folder, checker, name="in/a.jsonl"):
    return folder.write(shard(name), checker.check(shard(name).stories(ReadOptions())))


def test_results_keep_the_layout_of_the_inputs():
    files = [Path("in/x/2024.01.jsonl.gz"), Path("in/y/2024.01.PARQUET"), Path("in/y/plain")]
    for file in files:
        file.parent.mkdir(exist_ok=True)
        file.touch()
    places = [Location("in/x"), Location("in/x/../y")]
    shards = plan_shards(places, [Location(str(file)) for file in files], Location("out"), Format.CSV)
    assert [shard.result for shard in shards] == ["x/2024.01.csv", "y/2024.01.csv", "y/plain.csv"]


@pytest.mark.parametrize(
    "change",
    [
        lambda: Path("in/a.jsonl").write_text(LINE * 3),
        lambda: os.utime("in/a.jsonl", (1, 1)),
        lambda: Path("out/a.jsonl").write_text("{"),
        lambda: Path("out/.poshan/a.jsonl.receipt").write_text("{"),
    ],
    ids=["longer input", "replaced input", "cut result", "cut receipt"],
)
def test_a_shard_is_finished_until_something_changes(folder, checker, change):
    assert folder.finished(shard()) is None
    tally = work(folder, checker)
    assert (folder.finished(shard()), sum(tally.standings.values())) == (tally, 2)
    change()
    folder.refuse_other_settings()
    assert folder.finished(shard()) is None


def test_an_interrupted_shard_leaves_no_result(folder, checker):
    def results():
        yield from checker.check(shard().stories(ReadOptions()))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        folder.write(shard(), results())
    assert [path for path in Path("out").rglob("*") if path.is_file()] == [Path("out/.poshan/shared")]


@pytest.mark.parametrize(
    "data", [gzip.compress(LINE.encode() * 2)[:-9], b'{"a": 1}\n{"a": 2}\n'], ids=["cut short", "no columns"]
)
def test_a_shard_that_could_not_be_read_is_reported_and_tried_again(folder, checker, data):
    Path("in/b.jsonl").write_bytes(data)
    tally = work(folder, checker, "in/b.jsonl")
    assert json.loads(Path("out/b.jsonl").read_text().splitlines()[-1])["error"] == tally.errors[-1]
    assert folder.finished(shard("in/b.jsonl")) is None


def test_a_tally_counts_every_error_and_keeps_the_first(folder, checker):
    Path("in/a.jsonl").write_text(LINE + "{broken\n" * (MOST_ERRORS + 5))
    tally = work(folder, checker)
    assert (tally.standings["error"], len(tally.errors)) == (MOST_ERRORS + 5, MOST_ERRORS)


def test_results_of_other_inputs_are_noticed(folder, checker):
    work(folder, checker)
    assert (folder.strays([shard()]), folder.strays([])) == ([], ["a.jsonl"])


@pytest.mark.parametrize("part", ["trained.safetensors", "small/trained.safetensors", "decision.json"])
def test_a_model_is_known_by_its_files_and_a_changed_one_is_refused(checker, compact, part):
    def folder(model):
        return ResultFolder(Location("out"), Format.JSONL, model_settings(ModelChoice(str(model))))

    folder(compact).prepare([])
    work(folder(compact), checker)
    shutil.copytree(compact, "copy")
    folder("copy").refuse_other_settings()
    with Path("copy", part).open("ab") as file:
        file.write(b" ")
    with pytest.raises(InputError, match="another model"):
        folder("copy").refuse_other_settings()


def outcome(folder, choice=FAST):
    return json.loads(
        ShardWorker(choice, ReadOptions(), folder)({"shard": json.dumps(asdict(shard()))})["outcome"]
    )


def test_a_shard_that_kills_workers_or_breaks_the_checker_is_named_and_tried_again(
    folder, checker, monkeypatch
):
    def broken(*_, **__):
        yield 1 / 0

    monkeypatch.setattr(ModelChoice, "load", lambda _: checker)
    monkeypatch.setattr(Checker, "check", broken)
    errors = [outcome(folder)["tally"]["errors"] for _ in range(MOST_ATTEMPTS + 1)]
    assert errors[0] == ["in/a.jsonl: could not be checked (division by zero)"]
    assert errors[-1][0].startswith("in/a.jsonl: 4 workers died on it")
    folder.tidy()
    assert (folder.finished(shard()), folder.attempt(shard())) == (None, 1)


def test_a_worker_with_another_model_or_without_the_folder_stops_the_job(folder):
    assert "a worker has another model" in outcome(folder, ModelChoice("default"))["problem"]
    shutil.rmtree("out")
    assert "must share that folder" in outcome(folder)["problem"]


@pytest.mark.parametrize(
    ("format", "rows"),
    [
        ("csv", lambda path: list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1:]),
        ("xlsx", lambda path: list(openpyxl.load_workbook(path).active.values)[1:]),
        ("parquet", lambda path: pyarrow.parquet.read_table(path).to_pylist()),
    ],
)
def test_a_shard_holds_what_one_process_writes_under_the_same_options(
    no_cluster, poshan, monkeypatch, format, rows
):
    monkeypatch.setattr(ModelChoice, "load", load_once)
    texts = ["The café cut 150 jobs. It is in Oslo.", "The café cut 1,500 jobs."]
    body = "The café cut 150 jobs on Monday, its owner said, after a year in which its sales fell."
    Path("in/a.jsonl").write_text(json.dumps({"headlines": texts, "body": body, "desk": "city"}))
    common = ["check", "in/a.jsonl", "--model", "fast", "--format", format]
    options = ["--strict", "--summary", "--keep=desk"]
    poshan(*common, *options, "-o", f"single.{format}")
    for again in (False, True):
        result = poshan(*common, *options, "--engine", "ray", "-o", "out")
        assert (result.exit_code, "already finished" in result.stderr) == (0, again)
    found = rows(Path(f"out/a.{format}"))
    assert found == rows(Path(f"single.{format}"))
    assert ["city" in str(row) for row in found] == [True, True]
    for option in options:
        result = poshan(*common, *set(options) - {option}, "--engine", "ray", "-o", "out")
        assert f"another setting of {option.partition('=')[0]}:" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("in", "name their folder with -o"),
        ("- -o out", "files or folders"),
        ("--headline a --body b -o out", "not --headline"),
        ("gone -o out", "no such file"),
        ("in -o out --format html", "jsonl, csv, xlsx or parquet"),
        ("in -o in/results", "is inside in"),
        ("in/a.jsonl -o in", "one of the files to check"),
        ("in/a.jsonl in/a.csv -o out", "would both give a.jsonl"),
        ("in/a.jsonl -o in/a.csv", "cannot use in/a.csv as a folder"),
        ("in/a.jsonl -o out --model in", "not a model folder"),
        ("in --engine local --workers 2", "go with --engine ray"),
        ("in/a.jsonl -o out --ray-address {deaf}", "could not join a Ray cluster"),
    ],
)
def test_a_mistake_gets_one_line(poshan, deaf, arguments, cause):
    Path("in/a.csv").touch()
    result = poshan("check", "--engine", "ray", "--model", "fast", *arguments.format(deaf=deaf).split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert Path("in/a.jsonl").read_text() == LINE * 2


@pytest.mark.parametrize("error", [PermissionError, ConnectionResetError, FileNotFoundError])
def test_a_subfolder_that_cannot_be_listed_is_not_left_out(monkeypatch, error):
    monkeypatch.setattr(MemoryFileSystem, "store", {})
    names = ["a.jsonl", "x/b.jsonl", "x/y/c.jsonl"]
    MemoryFileSystem().pipe({f"/in/{name}": b"{}" for name in (*names, ".hidden/d.jsonl")})
    place, listing = Location("memory://in"), MemoryFileSystem.ls
    assert find_sources(place) == [place / name for name in names]

    def failing(system, path, **options):
        if path.endswith("/y"):
            raise error(1, "Not now")
        return listing(system, path, **options)

    monkeypatch.setattr(MemoryFileSystem, "ls", failing)
    with pytest.raises(StorageError, match="memory://in/x/y: not now"):
        find_sources(place)


def test_a_result_replaces_no_file_of_the_users(folder, checker):
    Path("out/a.jsonl").write_text(LINE)
    with pytest.raises(InputError, match=r"a\.jsonl exists and is not a result"):
        folder.prepare([shard()])
    work(folder, checker)
    shutil.rmtree("out/.poshan")
    folder.prepare([shard()])
