import json
import os
import shutil
from pathlib import Path

import pytest
import torch
from transformers import AutoModelForSequenceClassification, BertConfig
from typer.testing import CliRunner

from hf_poshan.runtime.adapters import trained_weights
from hf_poshan.runtime.folders import locate
from hf_poshan.runtime.pretrained import fetch_encoder
from hf_poshan.runtime.storage import load_config, save_compact
from hf_poshan.runtime.verifier_storage import new_verifier
from spacy_poshan.checking.checker import Checker
from spacy_poshan.checking.decision import Decision
from spacy_poshan.checking.decision_file import save_decision
from spacy_poshan.cli.app import app

EXAMPLES = Path(__file__).parents[1] / "assets" / "examples.jsonl"
LONGEST = {
    "test_accuracy_gate.py",
    "test_project.py",
    "test_cluster.py",
    "test_benchmark.py",
    "test_models.py",
    "test_training.py",
}


def pytest_configure(config):
    """The tests' many models are compiled into pytest's cache, not the user's."""
    torch.backends.cudnn.allow_tf32 = False  # with it, an LSTM on a GPU rounds more than the tests allow
    if hasattr(config, "cache"):
        os.environ.setdefault("POSHAN_GRAPHS", str(config.cache.mkdir("graphs")))


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker is left to finish alone."""
    items.sort(key=lambda item: item.path.name not in LONGEST)


@pytest.fixture(scope="session")
def checker():
    """The exact reader alone."""
    return Checker.load("fast")


@pytest.fixture(scope="session")
def default_checker():
    return Checker.load()


@pytest.fixture(scope="session")
def poshan():
    """Runs the command in this process."""

    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def examples(poshan):
    """The demo's stories, each with the command's verdict on it."""
    verdicts = poshan("check", EXAMPLES, "--format", "jsonl").stdout.splitlines()
    stories = EXAMPLES.read_text(encoding="utf-8").splitlines()
    return [{**json.loads(s), "verdict": json.loads(v)} for s, v in zip(stories, verdicts, strict=True)]


@pytest.fixture(scope="session")
def exported(poshan, tmp_path_factory):
    """The exact reader alone: an export with the full-size verifier is slow to write and to load."""
    folder = tmp_path_factory.mktemp("hub") / "model"
    assert poshan("export", folder, "--model", "fast").exit_code == 0
    return folder


@pytest.fixture(scope="session")
def compact(tmp_path_factory):
    """The shipped exact reader, with a tiny verifier that has a say in the score."""
    base, folder = (tmp_path_factory.mktemp(name) for name in ("base", "compact"))
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    labels = dict(enumerate(("contradiction", "entailment", "neutral")))
    config = BertConfig(**sizes, id2label=labels, initializer_range=0.5)
    AutoModelForSequenceClassification.from_config(config).save_pretrained(base)
    for file in fetch_encoder(load_config(locate("fast")).encoder_name).glob("tokenizer*.json"):
        shutil.copyfile(file, base / file.name)
    verifier = new_verifier(base_name=str(base), adapted_layers=1, word_layers=[1])
    trained = {name: torch.randn_like(weight) / 4 for name, weight in trained_weights(verifier).items()}
    save_compact(verifier.config, trained, folder / "small")
    for name in ("config.json", "trained.safetensors"):
        shutil.copy(locate("fast") / name, folder)
    weights = {"unrelated": {"exact": 1.0}, "conflict": {"bias": 1.5}, "support": {"entailed_1": 1.0}}
    weights["number"] = {"exact": 0.2, "bias": 0.5, "contradicted_1": 0.1}
    save_decision(Decision(weights, ["small"]), folder / "decision.json")
    return folder
