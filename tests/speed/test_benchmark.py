"""`poshan benchmark` on a few short stories and a tiny peer. No test depends on how long anything takes."""

import io
import json
from pathlib import Path

import pytest
from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification

from hf_poshan import PoshanConfig
from hf_poshan.runtime.compiled import usable_cores
from hf_poshan.runtime.pretrained import fetch_encoder
from spacy_poshan.experiments.speed import by_length, describe_speed, distinct
from spacy_poshan.render.overwrite import is_result
from spacy_poshan.types import Story

TINY = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24}


def write_stories(path, count, filler=""):
    """Each body twice: under a sound headline and under a wrong one."""
    rows = (
        {"headline": f"Halden cuts {said} jobs", "body": f"<p>Halden will cut {jobs} jobs.{filler}</p>"}
        for jobs in range(20, 20 + count)
        for said in (jobs, jobs * 10)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_run_sets_each_model_against_the_peer(poshan, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    labels = dict(enumerate(["entailment", "neutral", "contradiction"]))
    config = BertConfig(**TINY, id2label=labels, label2id={name: index for index, name in labels.items()})
    BertForSequenceClassification(config).save_pretrained(peer := tmp_path / "peer")
    AutoTokenizer.from_pretrained(fetch_encoder(PoshanConfig().encoder_name)).save_pretrained(peer)
    files = write_stories(tmp_path / "a.jsonl", 6), write_stories(tmp_path / "b.jsonl", 3, " Sales fell.")
    run = poshan("benchmark", *files, "--peer", peer, "--model", "fast", "-o", tmp_path / "speed.json")
    assert (run.exit_code, run.stdout) == (0, "")
    result = json.loads((tmp_path / "speed.json").read_text())
    assert result["sets"] == {
        "short": {"articles": 6, "mean_words": 5},
        "long": {"articles": 3, "mean_words": 7},
    }
    fast, theirs = result["models"]["fast"], result["peer"]["per_second"]
    assert fast["times_peer"] == {size: rate / theirs[size] for size, rate in fast["per_second"].items()}
    assert result["cores"] == min(2, usable_cores())  # though each system is timed in a child process
    assert 50 < fast["peak_mb"] < 50_000
    for text in ((tmp_path / "speed.json").read_text(), "\n".join(describe_speed(result))):
        assert is_result(io.BytesIO(text.encode()))
    *_, ours, peers = describe_speed(result)
    assert f"({fast['times_peer']['long']:,.1f}) | {fast['cold_start_seconds']:.1f} s |" in ours
    assert peers.startswith(f"| The NLI peer | {theirs['short']:,.2f} |")


def test_each_body_is_timed_once_and_a_sample_has_their_spread_of_lengths():
    stories = distinct([Story(headline, "x" * size) for size in range(1, 101) for headline in "ab"])
    assert [story.headline for story in stories] == ["a", "b"] * 50
    assert [len(story.body) for story in by_length(stories, 5)] == [11, 31, 51, 71, 91]
    assert by_length(stories, 500) == stories


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gone.jsonl a.jsonl", "no such file"),
        ("a.jsonl a.jsonl -o gone/a.json", "does not exist"),
        ("a.jsonl a.jsonl --model .", "cannot be timed: . is not a model folder"),
    ],
)
def test_a_mistake_gets_one_line(poshan, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    write_stories(Path("a.jsonl"), 2)
    run = poshan("benchmark", *arguments.split())
    assert (run.exit_code, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr
