"""`poshan check` as a process: start-up, signals and pipes."""

import json
import os
import signal
import subprocess
import sys
from subprocess import PIPE
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from spacy_poshan.cli import app

COMMAND = [sys.executable, "-m", "spacy_poshan", "check", "--model", "fast"]
STORY = json.dumps({"headline": "Café cuts 1,500 jobs", "body": "The café cut 150 jobs."}).encode() + b"\n"


def imported_by(*arguments, given=None):
    command = [sys.executable, "-X", "importtime", *arguments]
    result = subprocess.run(command, input=given, capture_output=True, check=True)
    return {line.rpartition("|")[2].strip() for line in result.stderr.decode().splitlines()}


@pytest.mark.parametrize(
    "arguments",
    [
        ("-m", "spacy_poshan", "check", "-"),
        ("-c", "import spacy_poshan; spacy_poshan.check('Mill cuts 15 jobs', 'The mill cut 16 jobs.')"),
    ],
    ids=["command", "library"],
)
def test_a_compiled_model_is_run_without_torch(default_checker, arguments):
    imported = imported_by(*arguments, given=STORY)
    assert "onnxruntime" in imported
    assert not imported & {"spacy", "torch", "transformers", "onnx"}


def test_help_imports_nothing_heavy():
    imported = imported_by(*COMMAND[1:], "--help")
    assert "typer" in imported
    assert not imported & {"spacy", "torch", "transformers", "pyarrow", "openpyxl", "trafilatura", "fastapi"}


@pytest.mark.parametrize(
    ("stop", "status", "story"),
    [(signal.SIGINT, 130, STORY), (signal.SIGTERM, 143, b""), (signal.SIGHUP, 129, b"")],
    ids=["int", "term", "hup"],
)
def test_a_signal_ends_quietly_and_leaves_no_file(tmp_path, stop, status, story):
    command = [*COMMAND, "-", "-o", tmp_path / "out.jsonl"]
    restore = lambda: signal.signal(stop, signal.SIG_DFL)  # noqa: E731 - background jobs ignore it
    with subprocess.Popen(command, stdin=PIPE, stderr=PIPE, preexec_fn=restore) as process:
        # A failure on standard error shows that the run is under way; the open pipe keeps it going.
        process.stdin.write(story * 2 + b"{}\n" * 200 + b" " * 70_000 + b"\n")
        process.stdin.flush()
        assert b"no headline column" in process.stderr.readline()
        process.send_signal(stop)
        assert b"Traceback" not in process.stderr.read()
    assert (process.returncode, list(tmp_path.iterdir())) == (status, [])


def test_a_closed_pipe_ends_quietly_in_any_locale(tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(STORY * 3_000)
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with subprocess.Popen([*COMMAND, path], stdout=PIPE, stderr=PIPE, env=environment) as process:
        assert "Café" in process.stdout.readline().decode()
        process.stdout.close()
        assert [line for line in process.stderr if not line.startswith(b"Checking: ")] == []
    assert process.returncode == 141


def test_standard_input_is_not_written_over(tmp_path):
    (path := tmp_path / "mine.jsonl").write_bytes(STORY)
    with path.open() as stream:
        result = subprocess.run([*COMMAND, "-", "-o", path], stdin=stream, capture_output=True, text=True)
    assert (result.returncode, path.read_bytes()) == (2, STORY)
    assert "one of the files to check" in result.stderr


LOSING_A_SIGNAL = """
import signal, sys, time
from spacy_poshan.cli import app

class Finalized:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

def command(*_, **__):
    try:
        Finalized()
        time.sleep(60)
    finally:
        time.sleep(1.5)
        print("tidied")

app.app = command
app.main()
"""


def test_a_signal_that_comes_in_a_finalizer_still_ends_the_run_and_lets_it_tidy():
    result = subprocess.run([sys.executable, "-c", LOSING_A_SIGNAL], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (143, "tidied\n")


def test_windows_expands_paths_and_not_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").touch()
    monkeypatch.setenv("HOME", str(tmp_path))
    texts = ["--headline", "~ $HOME", "--body", "*", "--headline=$HOME", "--body-column", "a.*"]
    monkeypatch.setattr(sys, "argv", ["poshan", "check", *texts, "*.txt", "-o", "~/out.csv"])
    monkeypatch.setattr(app, "os", SimpleNamespace(name="nt", path=os.path))
    monkeypatch.setattr(signal, "signal", Mock())
    monkeypatch.setattr(app, "app", typer := Mock())
    app.main()  # typer expands nothing in a list that it is given
    assert typer.call_args.args == (["check", *texts, "a.txt", "-o", f"{tmp_path}/out.csv"],)
