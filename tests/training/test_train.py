"""`poshan train`, on the synthetic sample and a tiny encoder."""

import csv
import json
import shutil
from pathlib import Path
from random import Random

import pytest
import torch
from safetensors.torch import load_file
from transformers import BertConfig, BertModel

from hf_poshan.configuration_poshan import PoshanConfig
from hf_poshan.runtime.folders import SHIPPED
from hf_poshan.runtime.pretrained import fetch_encoder
from hf_poshan.runtime.storage import load_config
from spacy_poshan.checking.facts.numbers.mentions import read_numbers
from spacy_poshan.quantities.reader import read_quantities
from spacy_poshan.training.data.number_edits import WRONG_EDITS, falsify
from spacy_poshan.training.exact.config import TrainConfig, read_record

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def train(poshan, tmp_path_factory):
    """Trains into a folder of the given name, with more lines of config, and returns that folder."""
    patch = pytest.MonkeyPatch()
    patch.setattr("spacy_poshan.training.exact.calibration.ITERATIONS", 30)
    home = tmp_path_factory.mktemp("train")
    tiny = BertConfig(hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16)
    BertModel(tiny).save_pretrained(home / "encoder")
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(fetch_encoder(PoshanConfig().encoder_name) / name, home / "encoder")
    (home / "numhg").mkdir()
    stories = map(json.loads, (ROOT / "assets" / "sample.jsonl").read_text(encoding="utf-8").splitlines())
    with (home / "numhg" / "train.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("summary", "text"), *((s["headline"], s["body"]) for s in stories)])

    def run(name, *arguments, more=""):
        (home / "config.toml").write_text(
            f"[data]\ncorpora = ['numhg']\nrounds = 1\nheld_out = 0.3\n"
            f"[schedule]\nepochs = 3\nbatch_size = 8\nlearning_rate = 3e-3\n"
            f"checks_per_epoch = 1\nworkers = 0\n"
            f"[model]\nencoder_name = '{home / 'encoder'}'\nadapter_rank = 2\n{more}"
        )
        result = poshan(
            "train", "--config", home / "config.toml", "--data", home, "-o", home / name, *arguments
        )
        assert result.exit_code == 0, result.stderr
        return home / name

    yield run
    patch.undo()


@pytest.fixture(scope="module")
def trained(train):
    return train("first")


def test_training_lowers_the_loss_and_leaves_a_model_that_checks(trained, poshan):
    history = json.loads((trained / "training.json").read_text())["history"]
    assert history[-1]["train_loss"] < history[0]["train_loss"]
    assert {file.name for file in trained.iterdir()} == {
        "config.json",
        "trained.safetensors",
        "training.json",
    }
    story = ("--headline", "Firm cuts 150 jobs", "--body", "The firm will cut 150 jobs.")
    result = poshan("check", *story, "--model", trained, "--format", "jsonl")
    assert json.loads(result.stdout)["numbers"][0]["status"] == "supported"


@pytest.mark.skipif(torch.cuda.is_available(), reason="a GPU adds up gradients in no fixed order")
def test_the_same_seed_gives_the_same_weights(train, trained):
    torch.testing.assert_close(*(load_file(f / "trained.safetensors") for f in (trained, train("second"))))


def test_refitting_the_judge_keeps_the_network(train, trained):
    refitted = train("refitted", "--network", trained, more="[calibration]\nnumber = 5.0")
    old, new = (load_file(folder / "trained.safetensors") for folder in (trained, refitted))
    changed = [name for name in old if not torch.equal(old[name], new[name])]
    assert changed
    assert all(".judge." in name for name in changed)


def test_the_shipped_weights_were_made_by_the_shipped_config():
    config = TrainConfig.read(ROOT / "configs" / "default.toml")
    # They were trained with the pattern attention, which was then switched off.
    assert config.model.pop("guides") == load_config(SHIPPED / "default").guides
    record = read_record(SHIPPED / "default")
    assert {name: type(table)(**record[name]) for name, table in vars(config).items()} == vars(config)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[example]", "no setting 'example' here: choose from model, data"),
        ("[data]\ncorpora = ['x']", "cannot be 'x'. Input should be 'numhg'"),
        ("data = 3", "data cannot be 3"),
        ("[schedule]\nepochs = '2'", "schedule.epochs cannot be '2'"),
        ("[schedule", "Expected ']'"),
        ("", "is missing"),
    ],
)
def test_a_mistake_gets_one_line(poshan, tmp_path, config, cause):
    (tmp_path / "config.toml").write_text(config)
    result = poshan("train", "--config", tmp_path / "config.toml", "--data", tmp_path, "-o", tmp_path / "out")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


@pytest.mark.parametrize("kind", [kind for kind in WRONG_EDITS if kind != "points"])
def test_each_edit_changes_what_the_number_says(kind):
    headline = "Rents rise $4,000 a year"
    quantities = read_quantities("Rents rose by $4,000 a year from $730.")
    (before,) = read_numbers(headline)
    for seed in range(10):
        (after,) = read_numbers(falsify(headline, 0, quantities, Random(seed), kind).headline)
        changed = {
            key for key in ("low", "unit", "direction", "per") if getattr(before, key) != getattr(after, key)
        }
        assert changed == {{"currency": "unit", "direction": "direction", "period": "per"}.get(kind, "low")}
