"""`poshan benchmark` on a few short stories and a tiny peer. No test depends on how long anything takes."""

import json
import re
from pathlib import Path

import pytest
import torch
from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification
from typer.testing import CliRunner

from hf_poshan import PoshanConfig
from hf_poshan.runtime.pretrained import fetch_encoder
from spacy_poshan.checking.article import read_article
from spacy_poshan.cli.app import app
from spacy_poshan.errors import SetupError
from spacy_poshan.experiments.speed import processes
from spacy_poshan.experiments.speed.measures import by_length, distinct, measure_throughput
from spacy_poshan.experiments.speed.processes import WARM_UP, long_bodies
from spacy_poshan.experiments.speed.report import describe, draw_speed
from spacy_poshan.sentences import split_sentences
from spacy_poshan.training.evaluation.peer import PEER
from spacy_poshan.types import Story

TINY = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24}


def write_stories(path, count, filler=""):
    """Each body twice: under a sound headline and under a wrong one."""
    rows = (
        {
            "headline": f"Halden cuts {said} jobs",
            "body": f"Halden will cut {jobs} jobs.{filler}",
            "label": label,
        }
        for jobs in range(20, 20 + count)
        for said, label in ((jobs, "congruent"), (jobs * 10, "incongruent"))
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def benchmark(*arguments):
    return CliRunner().invoke(app, ["benchmark", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("benchmark")


@pytest.fixture(scope="module")
def result(folder):
    labels = dict(enumerate(["entailment", "neutral", "contradiction"]))
    config = BertConfig(**TINY, id2label=labels, label2id={name: index for index, name in labels.items()})
    BertForSequenceClassification(config).save_pretrained(folder / "peer")
    AutoTokenizer.from_pretrained(fetch_encoder(PoshanConfig().encoder_name)).save_pretrained(folder / "peer")
    files = write_stories(folder / "a.jsonl", 12), write_stories(folder / "b.jsonl", 10, " Sales fell.")
    parts = [f"--only={part}" for part in ("throughput", "stages", "accuracy", "components")]
    outputs = ["-o", folder / "speed.json", "--plot", folder / "speed.png"]
    run = benchmark(*files, *parts, "--peer", folder / "peer", "--sample", 2, "--model", "fast", *outputs)
    assert (run.exit_code, run.stdout) == (0, "")
    return json.loads((folder / "speed.json").read_text())


def test_a_run_times_each_body_once_and_scores_every_row(result):
    short, long = (result["throughput"][size]["systems"] for size in ("short", "long"))
    assert (short["default"]["articles"], long["default"]["articles"], short["nli"]["articles"]) == (
        12,
        10,
        2,
    )
    assert result["accuracy"]["stories"] == 24
    assert not {"start", "growth"} & set(result)


def test_the_table_names_what_is_not_the_real_thing(result):
    table = "\n".join(describe(result))
    assert "untrained weights" in table
    assert "without its classifier" in table
    rate = result["throughput"]["long"]["systems"]["paper"]["per_second"]
    printed = re.search(r"untrained weights.* (\S+)$", table, re.MULTILINE)[1]
    assert float(printed.replace(",", "")) == pytest.approx(rate, rel=0.01)


def test_the_plot_quotes_accuracy_only_for_the_usual_peer(result, folder):
    def labels(run):
        return " ".join(text.get_text() for text in draw_speed(run).axes[0].texts)

    assert (folder / "speed.png").read_bytes().startswith(b"\x89PNG")
    assert "DeBERTa" not in labels(result)
    assert "DeBERTa" in labels({**result, "peer": PEER})
    assert f"{result['accuracy']['macro_f1']['default']:.3f}" in labels(result)


def test_a_comparison_holds_a_peer_to_few_false_alarms(result, folder):
    options = "--compare", "--model", "fast", "--peer", folder / "peer", "--plot", folder / "both.svg"
    run = benchmark(folder / "a.jsonl", *options, "--format", "json")
    ours, peer = json.loads(run.stdout)["systems"].values()
    assert (ours["caught"], ours["false_alarms"], peer["false_alarms"]) == (1, 0, 0)
    assert peer["caught"] < 1
    assert "POSHAN fast" in (folder / "both.svg").read_text()


def test_growth_is_measured_in_a_process_of_its_own(result):
    ballast = torch.ones(500_000_000)  # 2 GB, which a child's peak must not inherit
    growth = processes.measure_growth(
        [Story("Up 5", f"It rose by {n} points.") for n in range(23)], 3_000, "fast"
    )
    assert growth["articles"]["counts"] == [2, 20]
    assert 100 < growth["articles"]["peak_mb"][0] <= growth["body"]["peak_mb"] < ballast.nbytes / 1e6
    assert "all numbers" in "\n".join(describe({**result, "growth": growth}))


def test_a_timed_process_that_fails_gives_no_figure(monkeypatch):
    monkeypatch.setattr(processes.sys, "executable", "false")
    with pytest.raises(SetupError, match="failed: status 1"):
        processes.measure_start(WARM_UP, "fast")


def test_no_system_sees_an_article_twice():
    stories = distinct([Story(headline, "x" * size) for size in range(1, 101) for headline in "ab"])
    assert [story.headline for story in stories] == ["a", "b"] * 50
    seen, sampled = [], []
    measure_throughput({"all": (seen.extend, None), "some": (sampled.extend, 5)}, stories)
    assert sorted(seen[1:], key=lambda story: story.body) == stories
    assert sorted(len(story.body) for story in sampled[1:]) == [11, 31, 51, 71, 91]
    assert by_length(stories, 500) == stories


def test_no_system_gets_an_article_that_another_parsed():
    parsed = []
    system = (lambda some: parsed.extend(read_article(s.body) for s in some if s is not WARM_UP), None)
    measure_throughput({"one": system, "other": system}, [Story("Up", f"It rose {n}%.") for n in range(8)])
    assert len(set(map(id, parsed))) == 16


def test_long_bodies_are_what_their_names_say():
    bodies = long_bodies(["It rose. Then it fell by 5.\n\nWhy?"], 2_000)
    assert {len(body) for body in bodies.values()} == {2_000}
    assert all(word.isdigit() for word in bodies["all numbers"].split())
    assert (
        len(list(split_sentences(bodies["one sentence"]))) == 1 < len(list(split_sentences(bodies["prose"])))
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gone.jsonl a.jsonl", "no such file"),
        ("a.jsonl", "one of long ones"),
        ("a.jsonl a.jsonl --load", "takes one file"),
        ("a.jsonl a.jsonl --compare", "takes one file"),
        ("a.jsonl few.jsonl", "at least 10 different articles"),
        ("a.jsonl bare.jsonl", "no label column"),
        ("a.jsonl a.jsonl --plot a.pdf", ".png or .svg"),
        ("a.jsonl a.jsonl --plot gone/a.png", "does not exist"),
        ("a.jsonl a.jsonl --plot a.png --only start", "throughput and accuracy"),
        ("a.jsonl a.jsonl -o gone/a.json", "does not exist"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    write_stories(Path("a.jsonl"), 10)
    write_stories(Path("few.jsonl"), 9)
    Path("bare.jsonl").write_text('{"headline": "Up", "body": "Down."}\n')
    run = benchmark(*arguments.split())
    assert (run.exit_code, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr
