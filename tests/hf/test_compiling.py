"""Checking goes on when a graph is damaged or cannot be made."""

import json
import shutil
import weakref
from unittest.mock import Mock

import numpy as np
import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from hf_poshan.runtime import deberta_graph, graph, verifier_storage
from hf_poshan.runtime.engines import open_verifier
from hf_poshan.runtime.pretrained import ModelError
from hf_poshan.runtime.storage import save_compact

PAIRS = [([1, 5, 6, 2, 7, 2], [0] * 6)]
STORY = ("--headline", "Firm to cut 1,500 jobs", "--body", "The firm will cut 150 jobs. It employs 2,300.")


@pytest.fixture(autouse=True)
def graphs(tmp_path, monkeypatch):
    monkeypatch.setenv("POSHAN_GRAPHS", str(tmp_path / "graphs"))
    return tmp_path / "graphs"


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    """A tiny verifier's folder, and its base model's."""
    folder, base = (tmp_path_factory.mktemp(name) for name in ("verifier", "base"))
    config = DebertaV2Config(
        vocab_size=8,
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=8,
        relative_attention=True,
        share_att_key=True,
        position_biased_input=False,
        position_buckets=8,
        pos_att_type=["p2c", "c2p"],
        initializer_range=0.3,
        id2label=dict(enumerate(("contradiction", "entailment", "neutral"))),
    )
    torch.manual_seed(0)
    DebertaV2ForSequenceClassification(config).half().save_pretrained(base)
    model = verifier_storage.new_verifier(base_name=str(base), adapted_layers=0, word_layers=[])
    save_compact(model.config, {}, folder)
    return folder, base


def overwrite(graphs):
    (file,) = graphs.glob("*/graph.onnx")
    file.write_bytes(bytes(file.stat().st_size))


@pytest.mark.parametrize("damage", [overwrite, shutil.rmtree])
def test_a_graph_that_will_not_open_is_compiled_again(verifier, graphs, damage):
    expected = open_verifier(*verifier, "cpu").run(PAIRS)
    unopened = open_verifier(*verifier, "cpu")
    damage(graphs)
    np.testing.assert_array_equal(unopened.run(PAIRS), expected)
    assert any(next(graphs.glob("*/graph.onnx")).read_bytes())


@pytest.mark.parametrize("fault", [{"side_effect": MemoryError}, {"return_value": b"no graph"}])
def test_a_verifier_that_cannot_be_compiled_runs_in_torch(verifier, graphs, monkeypatch, caplog, fault):
    monkeypatch.setattr(graph.Graph, "serialize", Mock(**fault))
    found = open_verifier(*verifier, "cpu").run(PAIRS)
    np.testing.assert_array_equal(found, open_verifier(*verifier, "cpu", reference=True).run(PAIRS))
    assert "could not compile the verifier" in caplog.text and not list(graphs.glob("*/"))


def test_a_graph_that_is_lost_for_good_stops_one_run_only(verifier, graphs, monkeypatch):
    unopened = open_verifier(*verifier, "cpu")
    overwrite(graphs)
    monkeypatch.setattr(deberta_graph, "verifier_parts", Mock(side_effect=RuntimeError))
    with pytest.raises(ModelError, match="run the check again"):
        unopened.run(PAIRS)
    assert open_verifier(*verifier, "cpu").run(PAIRS)[0][0].shape == (3,)


@pytest.mark.parametrize(("owner", "name"), [(torch.onnx, "export"), (graph.Graph, "serialize")])
def test_a_failed_export_gives_a_notice_and_a_verdict(poshan, monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, Mock(side_effect=RuntimeError("no such operator\nat length")))
    result = poshan("check", *STORY, "--model", "fast", "--format", "jsonl")
    assert (result.exit_code, json.loads(result.stdout)["label"]) == (0, "incongruent")
    assert "poshan: could not compile the reader (RuntimeError: no such operator)" in result.stderr


@pytest.mark.parametrize("is_writable", [True, False])
def test_the_weights_in_torch_are_freed_once_compiled(verifier, graphs, monkeypatch, is_writable):
    storages, load = [], verifier_storage.load_verifier

    def watched(folder):
        model, source = load(folder)
        storages.extend(weakref.ref(weight.untyped_storage()) for weight in model.parameters())
        return model, source

    monkeypatch.setattr(verifier_storage, "load_verifier", watched)
    if not is_writable:
        graphs.touch()
    engine = open_verifier(*verifier, "cpu")
    assert storages and all(storage() is None for storage in storages)
    assert engine.run(PAIRS)[0][0].shape == (3,)
