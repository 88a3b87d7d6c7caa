import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import load_config, load_model_from_config
from transformers import AutoModel
from typer.main import get_command
from weasel.cli.run import project_run

from spacy_poshan.cli.app import app

ROOT = Path(__file__).parents[2]


def run(folder, *arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def workflow(tiny, tmp_path, monkeypatch, capsys):
    """Runs a workflow on a tiny encoder. Its `python -m` steps run in this process, which is quicker."""
    shutil.copy(ROOT / "project.yml", tmp_path)
    (tmp_path / "configs").mkdir()
    shutil.copy(ROOT / "configs/pipeline.cfg", tmp_path / "configs")
    study = (ROOT / "configs/study.toml").read_text()
    (tmp_path / "configs/study.toml").write_text(re.sub("encoder = .*", f"encoder = '{tiny}/bert'", study))
    spacy_config(tiny).to_disk(tmp_path / "configs/spacy.cfg")

    def run_step(words, **_):
        assert words[:2] == [sys.executable, "-m"]
        command = get_command({"spacy_poshan": app, "spacy": spacy.cli.app}[words[2]])
        assert not command(words[3:], standalone_mode=False)

    def run_workflow(name, **variables):
        project_run(tmp_path, name, overrides={f"vars.{key}": value for key, value in variables.items()})
        return "".join(capsys.readouterr())

    monkeypatch.setattr("weasel.cli.run.run_command", run_step)
    return run_workflow


def spacy_config(tiny):
    overrides = {
        "components.transformer.model.name": str(tiny / "bert"),
        "components.textcat.model.width": 16,
        "training.max_steps": 2,
    }
    return load_config(ROOT / "configs/spacy.cfg", overrides)


def test_all_falls_back_on_the_sample_and_ends_in_a_wheel_that_loads(workflow, poshan, tmp_path, recwarn):
    said = workflow("all")
    assert "COULD NOT BE FETCHED" in said
    kept, fast = said.partition("= compare =")[2].split("test.jsonl: ")[1:]
    assert "Macro-F1" in kept and "Macro-F1" in fast
    results = json.loads((tmp_path / "results/study/results.json").read_text())
    assert results["corpus"]["name"] == "sample"
    assert results["models"]["default"]["auc"] > 0.8 and "paper" in results["models"]
    assert (tmp_path / "results/study/attention.png").exists()

    for name in ("paper-0", "default-0"):
        folder = tmp_path / "training/study/models" / name
        assert bool(AutoModel.from_pretrained(folder).config.parts) == (name == "default-0")
        checked = poshan("check", ROOT / "assets/examples.jsonl", "--model", folder, "--format", "jsonl")
        scores = [json.loads(line)["score"] for line in checked.stdout.splitlines()]
        assert len(set(scores)) > 1

    (wheel,) = tmp_path.glob("packages/*/dist/*.whl")
    run(tmp_path, "-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", wheel)
    story = json.loads((ROOT / "assets/examples.jsonl").read_text().splitlines()[0])
    text = f"{story['headline']}\n{story['body']}"
    code = "import json, sys, en_poshan_study as p; n = p.load(); "
    code += "print(json.dumps([n.meta['description'], n(sys.argv[1])._.verdict.score]))"
    description, score = json.loads(run(tmp_path / "site", "-W", "ignore", "-c", code, text).splitlines()[0])
    assert "synthetic articles" in description
    assert score == pytest.approx(scores[0], abs=0.001)  # as `poshan check` gave it with default-0

    again = workflow("all")
    assert "COULD NOT BE FETCHED" in again
    assert again.count("Skipping") == 5

    # The textcat goes on from the paper model, so after two small updates it scores as that does.
    assert "TEXTCAT" in workflow("textcat")
    (paper,) = (json.loads(path.read_text()) for path in tmp_path.glob("training/study/runs/*-paper-0.json"))
    nlp = spacy.load(tmp_path / "training/study/spacy/model-best")
    docs = nlp.pipe(DocBin().from_disk(tmp_path / "corpus/study/test.spacy").get_docs(nlp.vocab))
    assert [doc.cats["INCONGRUENT"] for doc in docs] == pytest.approx(paper["test"], abs=0.02)
    assert "starts afresh" not in str([str(warning.message) for warning in recwarn])


def test_all_ends_in_a_wheel_on_implants_too(workflow, tmp_path):
    assert "Macro-F1" in workflow("all", corpus="sample", edit="replace").partition("= compare =")[2]
    assert len(list(tmp_path.glob("packages/*/dist/*.whl"))) == 1


def test_the_spacy_architecture_learns_through_its_transformer(tiny, stories, tmp_path):
    spacy.util.fix_random_seed(0)
    nlp = load_model_from_config(spacy_config(tiny), auto_fill=True)
    examples = [
        Example.from_dict(
            nlp.make_doc(f"{story['headline']}\n{story['body']}"),
            {"cats": {"CONGRUENT": n % 2, "INCONGRUENT": 1 - n % 2}},
        )
        for n, story in enumerate(stories[:4])
    ]
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    losses = [nlp.update(examples, sgd=optimizer) for _ in range(25)]
    assert losses[-1]["textcat"] < losses[0]["textcat"] / 10
    assert losses[0]["transformer"] > 0
    nlp.to_disk(tmp_path)
    texts = [examples[0].text, "A headline with no body", "12 win\n\n"]
    _, *batched = nlp.pipe(["", *texts])
    for before, after in zip(batched, map(spacy.load(tmp_path), texts), strict=True):
        assert after.cats == pytest.approx(before.cats, abs=1e-4)
