"""Output files, and users' text in a terminal or a spreadsheet."""

import csv
import io
import os
import resource
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_poshan.runtime.atomic import whole_file
from spacy_poshan.errors import InputError
from spacy_poshan.render.output import open_output
from spacy_poshan.render.results import Format, write_results
from spacy_poshan.types import Failure, Finding, Quote, Verdict


def written(text, format):
    results = [Verdict(text, text, "incongruent", 0.9, "unrelated", []), Failure(text, text)]
    write_results(results, stream := io.StringIO(newline=""), format, "")
    return stream.getvalue()


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.csv", "old")]


def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with open_output(link) as stream:
        stream.write("é")
    assert (link.is_symlink(), real.read_text("utf-8"), real.stat().st_mode & 0o777) == (True, "é", 0o600)


def test_others_cannot_read_an_unfinished_file_and_a_finished_one_is_as_any_other(tmp_path):
    with open_output(path := tmp_path / "out.csv") as stream:
        stream.write("embargoed")
        assert [draft.stat().st_mode & 0o077 for draft in tmp_path.iterdir()] == [0]
    (plain := tmp_path / "plain").touch()
    assert path.stat().st_mode == plain.stat().st_mode


def test_a_write_that_fails_names_its_file_and_leaves_nothing(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError) as failure, open_output(path := tmp_path / "out.csv") as stream:
            stream.write("x" * 200)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (str(failure.value), list(tmp_path.iterdir())) == (f"cannot write {path}: File too large", [])


def test_an_error_about_another_file_is_not_blamed_on_the_output(tmp_path):
    with pytest.raises(FileNotFoundError, match="input"), open_output(tmp_path / "out.csv"):
        (tmp_path / "input").read_text()


def test_a_folder_appears_whole(tmp_path):
    with whole_file(folder := tmp_path / "new" / "model") as draft:
        draft.mkdir()
        (draft / "config.json").touch()
        assert not folder.exists()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["config.json", "model", "new"]


def test_a_named_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with open_output(pipe) as stream:
            stream.write("text")
        assert reader.read() == "text"


@pytest.mark.parametrize(("name", "cause"), [("gone/out.csv", "does not exist"), ("", "it is a folder")])
def test_a_place_that_cannot_be_written_is_named(tmp_path: Path, name, cause):
    with pytest.raises(InputError, match=cause), open_output(tmp_path / name):
        pass


@settings(derandomize=True, deadline=None)
@given(st.text('=+-@ \t\r\n",;aé1', min_size=1, max_size=8))
def test_csv_keeps_text_and_starts_no_formula(text):
    output = written(text, Format.CSV)
    assert output.startswith("\ufeffid,")
    verdict, failure = csv.DictReader(io.StringIO(output[1:], newline=""))
    assert (verdict["score"], failure["score"]) == ("0.9", "")
    for cell in (verdict["id"], verdict["headline"], failure["error"]):
        assert cell.replace("'", "") == text
        assert "'" not in cell or set(text) & set("=+-@\t\r")
        assert not cell.lstrip().startswith(tuple("=+-@"))


@pytest.mark.parametrize("separator", ";\t")
@pytest.mark.parametrize("text", ["Prices rise{}=1+1", "Up{} @A1", 'Up{}"=1+1', "Up\n-1+1", "Up{}\r+1"])
def test_csv_starts_no_formula_where_another_separator_splits_it(text, separator):
    rows = csv.reader(
        io.StringIO(written(text.format(separator), Format.CSV), newline=""), delimiter=separator
    )
    assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_the_table_shows_control_characters_and_does_not_send_them():
    output = written("a\x1b[2J\r\nb\u202e\x9b", Format.TABLE)
    assert all(line.isprintable() for line in output.split("\n"))
    assert r"a\x1b[2J  b\u202e\x9b" in output


def test_the_table_shows_the_status_and_what_to_put_in_place():
    body, headline = "Quill was charged on Monday.", "Quill convicted"
    evidence = [Quote("charged", 10, 17, body)]
    wrong = Finding("statement", "convicted", 6, 15, "contradicted", "it says charged", "charged", evidence)
    unsaid = Finding("statement", headline, 0, 15, "unverified", "not found", None, [])
    passed = Verdict(None, headline, "congruent", 0.1, None, [], body)
    results = [
        replace(passed, label="incongruent", score=0.9, status="contradicted", findings=[wrong]),
        replace(passed, status="supported", candidate=1, best=True, support=0.8),
        replace(passed, status="unverified", findings=[unsaid]),
        replace(passed, status="not_checked", notice="not English"),
    ]
    write_results(results, stream := io.StringIO(), Format.TABLE, "")
    assert [line for line in stream.getvalue().splitlines() if line] == [
        "INCONGRUENT 0.90  Quill convicted",
        "  ✗ convicted     it says charged  → charged",
        '                  "Quill was charged on Monday."',
        "SUPPORTED   0.10  Quill convicted",
        "  ★ best          candidate 1, support 0.80",
        "UNVERIFIED  0.10  Quill convicted",
        "  ?               not found",
        "NOT CHECKED       Quill convicted",
        "                  not English",
    ]
