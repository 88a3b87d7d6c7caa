"""What release 0.1.0 stored opens whole. Results may gain keys, and the default model may change."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
import spacy
import torch
from safetensors.torch import load_file
from spacy.tokens import DocBin
from transformers import AutoModel, AutoModelForSequenceClassification, dynamic_module_utils, pipeline

from hf_poshan.runtime.storage import load_model
from spacy_poshan import Verdict
from spacy_poshan.pipeline import PoshanProcessor
from spacy_poshan.training.exact.config import read_record

pytestmark = pytest.mark.usefixtures("v1")


def lines(name):
    return [json.loads(line) for line in Path(name).read_text(encoding="utf-8").splitlines()]


def assert_holds(found, stored):
    """Everything that was stored is found, beside any new keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(found[key], value)
    elif isinstance(stored, list):
        for ours, theirs in zip(found, stored, strict=True):
            assert_holds(ours, theirs)
    else:
        assert found == (pytest.approx(stored, abs=1e-3) if isinstance(stored, float) else stored)


def assert_same_logits(model, name, inputs=None):
    stored = load_file(f"{name}.safetensors")
    logits = stored.pop("logits")
    torch.testing.assert_close(model(**(inputs or stored)).logits, logits, atol=1e-3, rtol=0)


def test_a_docbin_keeps_what_every_component_set():
    docs = DocBin().from_disk("docs.spacy").get_docs(spacy.blank("en").vocab)
    views = [
        {
            "verdict": doc._.verdict.to_dict(),
            "quantities": [asdict(span._.quantity) for span in doc.spans["quantities"]],
            "triplets": doc._.cardinal_triplets,
            "claims": [(span.text, span._.check_worthiness) for span in doc._.claims],
        }
        for doc in docs
    ]
    assert_holds(views, lines("docs.json")[0])


def test_a_saved_pipeline_runs_with_its_own_weights():
    nlp = spacy.load("pipeline")
    for story, stored in zip(lines("archive/stories.jsonl"), lines("docs.json")[0], strict=True):
        doc = nlp(f"{story['headline']}\n\n{story['body']}")
        assert_holds(doc._.verdict.to_dict(), stored["verdict"])
        assert_holds(doc._.cardinal_triplets, stored["triplets"])
        scores = [span._.check_worthiness for span in doc._.claims]
        assert scores == pytest.approx([score for _, score in stored["claims"]], abs=0.01)


@pytest.mark.parametrize("name", ["default", "compact", "paper"])
def test_results_become_verdicts_again(name):
    stored = lines(f"{name}.jsonl")
    assert_holds([Verdict.from_dict(line).to_dict() for line in stored], stored)


@pytest.mark.parametrize("model", ["compact", "export", "saved-by-transformers", "paper"])
def test_a_model_gives_the_results_that_it_gave(poshan, model):
    result = poshan("check", "archive/stories.jsonl", "--model", model, "--reference", "--format", "jsonl")
    stored = lines("paper.jsonl" if model == "paper" else "compact.jsonl")
    assert_holds(map(json.loads, result.stdout.splitlines()), stored)


@pytest.mark.parametrize("name", ["compact", "paper", "cohesion"])
def test_a_compact_model_gives_the_same_logits(name):
    assert_same_logits(load_model(name), name)


def test_an_export_opens_in_transformers():
    for kind in (AutoModel, AutoModelForSequenceClassification):
        assert_same_logits(kind.from_pretrained("export"), "compact")
    story, stored = lines("archive/stories.jsonl")[1], lines("compact.jsonl")[1]
    check = pipeline("headline-incongruence", model="export", device="cpu")
    found = check({"text": story["headline"], "text_pair": story["body"]})
    assert_holds(found, {key: stored[key] for key in ("label", "score", "reason", "numbers")})


def test_an_exports_own_code_takes_todays_inputs(tmp_path, monkeypatch):
    monkeypatch.setattr(dynamic_module_utils, "HF_MODULES_CACHE", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    remote = dynamic_module_utils.get_class_from_dynamic_module("modeling_poshan.PoshanModel", "export")
    stories = lines("archive/stories.jsonl")
    inputs = PoshanProcessor.from_pretrained("export")(
        *([s[key] for s in stories] for key in ("headline", "body"))
    )
    assert_same_logits(remote.from_pretrained("export"), "compact", inputs)


def test_a_compact_model_is_exported_with_its_corpora_and_without_the_studys_code(poshan, tmp_path):
    assert poshan("export", tmp_path, "--model", "compact").exit_code == 0
    assert "NumHG" in (tmp_path / "README.md").read_text(encoding="utf-8")
    assert not (tmp_path / "cohesion.py").exists()
    assert_same_logits(AutoModel.from_pretrained(tmp_path), "compact")


def test_a_folder_of_ray_results_is_not_mixed_with_new_ones(poshan):
    pytest.importorskip("ray")
    stored = Path("ray-results/stories.jsonl").read_bytes()
    run = poshan("check", "archive", "--engine", "ray", "--model", "compact", "-o", "ray-results")
    assert (run.exit_code, "write to a new folder" in run.stderr) == (2, True)
    assert Path("ray-results/stories.jsonl").read_bytes() == stored


def test_a_training_record_is_read_under_todays_names():
    record = read_record(Path("compact"))
    assert (record["data"]["rounds"], record["calibration"]["number"]) == (2, 0.9)
    assert (record["sampling"]["mismatched"], record["sampling"]["negated"]) == (0.5, 0.9)


def test_a_studys_corpus_and_runs_give_the_same_results(poshan, tmp_path):
    run = poshan("study", "evaluate", "corpus", "--config", "study.toml", "--runs", "runs", "-o", tmp_path)
    assert run.stdout == Path("study-results/results.md").read_text(encoding="utf-8")
