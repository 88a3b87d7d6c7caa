"""What earlier releases stored opens whole. Results may gain keys, and the default model may change."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet
import pytest
import spacy
import torch
from safetensors.torch import load_file, save_file
from spacy.tokens import DocBin
from transformers import AutoModel, AutoModelForSequenceClassification, dynamic_module_utils, pipeline

from hf_poshan.runtime.storage import load_model
from hf_poshan.runtime.verifier_storage import load_verifier
from spacy_poshan import Verdict
from spacy_poshan.pipeline import PoshanProcessor
from spacy_poshan.readers.options import ReadOptions
from spacy_poshan.render.arrow import SCHEMA
from spacy_poshan.render.overwrite import is_result
from spacy_poshan.training.evaluation.labelled import read_labelled
from spacy_poshan.training.exact.config import read_record

MODELS = ("cascade", "two", "tuned", "export")  # those of v2, each with a verifier or two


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


def test_a_docbin_keeps_what_every_component_set(v1):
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


def test_a_saved_pipeline_runs_with_its_own_weights(v1):
    nlp = spacy.load("pipeline")
    for story, stored in zip(lines("archive/stories.jsonl"), lines("docs.json")[0], strict=True):
        doc = nlp(f"{story['headline']}\n\n{story['body']}")
        assert_holds(doc._.verdict.to_dict(), stored["verdict"])
        assert_holds(doc._.cardinal_triplets, stored["triplets"])
        scores = [span._.check_worthiness for span in doc._.claims]
        assert scores == pytest.approx([score for _, score in stored["claims"]], abs=0.01)


@pytest.mark.parametrize("name", ["default", "compact", "paper"])
def test_results_become_verdicts_again(v1, name):
    stored = lines(f"{name}.jsonl")
    assert_holds([Verdict.from_dict(line).to_dict() for line in stored], stored)


@pytest.mark.parametrize("model", ["compact", "export", "saved-by-transformers", "paper"])
def test_a_model_gives_the_results_that_it_gave(v1, poshan, model):
    result = poshan("check", "archive/stories.jsonl", "--model", model, "--reference", "--format", "jsonl")
    stored = lines("paper.jsonl" if model == "paper" else "compact.jsonl")
    assert_holds(map(json.loads, result.stdout.splitlines()), stored)


@pytest.mark.parametrize("name", ["compact", "paper", "cohesion"])
def test_a_compact_model_gives_the_same_logits(v1, name):
    assert_same_logits(load_model(name), name)


def test_an_export_opens_in_transformers(v1):
    for kind in (AutoModel, AutoModelForSequenceClassification):
        assert_same_logits(kind.from_pretrained("export"), "compact")
    story, stored = lines("archive/stories.jsonl")[1], lines("compact.jsonl")[1]
    check = pipeline("headline-incongruence", model="export", device="cpu")
    found = check({"text": story["headline"], "text_pair": story["body"]})
    assert_holds(found, {key: stored[key] for key in ("label", "score", "reason", "numbers")})


def test_an_exports_own_code_takes_todays_inputs(v1, tmp_path, monkeypatch):
    monkeypatch.setattr(dynamic_module_utils, "HF_MODULES_CACHE", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    remote = dynamic_module_utils.get_class_from_dynamic_module("modeling_poshan.PoshanModel", "export")
    stories = lines("archive/stories.jsonl")
    inputs = PoshanProcessor.from_pretrained("export")(
        *([s[key] for s in stories] for key in ("headline", "body"))
    )
    assert_same_logits(remote.from_pretrained("export"), "compact", inputs)


def test_a_compact_model_is_exported_with_its_corpora_and_without_the_studys_code(v1, poshan, tmp_path):
    assert poshan("export", tmp_path, "--model", "compact").exit_code == 0
    assert "NumHG" in (tmp_path / "README.md").read_text(encoding="utf-8")
    assert not (tmp_path / "cohesion.py").exists()
    assert_same_logits(AutoModel.from_pretrained(tmp_path), "compact")


def test_a_folder_of_ray_results_is_not_mixed_with_new_ones(v1, poshan):
    pytest.importorskip("ray")
    stored = Path("ray-results/stories.jsonl").read_bytes()
    run = poshan("check", "archive", "--engine", "ray", "--model", "compact", "-o", "ray-results")
    assert (run.exit_code, "write to a new folder" in run.stderr) == (2, True)
    assert Path("ray-results/stories.jsonl").read_bytes() == stored


def test_a_training_record_is_read_under_todays_names(v1):
    record = read_record(Path("compact"))
    assert (record["data"]["rounds"], record["calibration"]["number"]) == (2, 0.9)
    assert (record["sampling"]["mismatched"], record["sampling"]["negated"]) == (0.5, 0.9)


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_a_studys_corpus_and_runs_give_the_same_results(release, request, poshan, tmp_path):
    request.getfixturevalue(release)
    run = poshan("study", "evaluate", "corpus", "--config", "study.toml", "--runs", "runs", "-o", tmp_path)
    assert run.stdout == Path("study-results/results.md").read_text(encoding="utf-8")


@pytest.fixture
def scores(v2, poshan):
    """A model's score and support for the one sound story."""

    def check(model):
        result = poshan("check", "stories.csv", "--model", model, "--reference", "--format", "jsonl")
        assert result.exit_code == 0, result.stderr
        verdict = json.loads(result.stdout.splitlines()[0])
        return verdict["score"], verdict["support"]

    return check


def assert_same_outputs(verifier, name):
    stored = load_file(f"{name}.safetensors")
    expected = {key: stored.pop(key) for key in ("logits", "word_logits") if key in stored}
    torch.testing.assert_close(dict(verifier.float()(**stored)), expected, atol=5e-3, rtol=0)


@pytest.mark.parametrize("model", MODELS)
def test_the_networks_of_a_model_with_verifiers_give_the_same_logits(v2, model):
    assert_same_logits(load_model(model), model)
    for name in ("verifier", "large-verifier")[: 1 + (model == "two")]:
        assert_same_outputs(load_verifier(Path(model, name))[0], f"{model}-{name}")


@pytest.mark.parametrize("model", MODELS)
def test_the_stored_fusion_decides(scores, tmp_path, model):
    changed = shutil.copytree(model, tmp_path / model)
    fusion = json.loads((changed / "fusion.json").read_text())
    fusion["second_weights" if model == "two" else "weights"]["statement"]["bias"] += 8
    (changed / "fusion.json").write_text(json.dumps(fusion))
    assert scores(changed)[0] > scores(model)[0] + 0.1


def test_the_stored_adapter_decides(scores, tmp_path):
    changed = shutil.copytree("cascade", tmp_path / "cascade")
    weights = load_file(changed / "verifier/trained.safetensors")
    save_file({name: -weight for name, weight in weights.items()}, changed / "verifier/trained.safetensors")
    assert scores(changed) != pytest.approx(scores("cascade"), abs=0.01)


def test_an_export_answers_as_its_model_does_and_so_does_a_new_one(scores, poshan, tmp_path):
    assert poshan("export", tmp_path, "--model", "cascade").exit_code == 0
    for folder in ("export", tmp_path):
        assert scores(folder) == pytest.approx(scores("cascade"), abs=0.002)


def test_an_export_with_a_verifier_opens_in_transformers(scores):
    assert_same_logits(AutoModel.from_pretrained("export"), "export")
    assert_same_outputs(AutoModel.from_pretrained("export", subfolder="verifier"), "export-verifier")
    (story, *_) = pyarrow.csv.read_csv("stories.csv").to_pylist()
    check = pipeline("headline-incongruence", model="export", device="cpu")
    found = check({"text": story["headline"], "text_pair": story["body"]})
    assert (found["score"], found["support"]) == pytest.approx(scores("export"), abs=0.02)


def test_a_saved_pipeline_runs_with_its_own_verifier_and_ranker(scores):
    nlp, stories = spacy.load("pipeline"), pyarrow.csv.read_csv("stories.csv").to_pylist()
    docs = list(nlp.pipe(f"{story['headline']}\n\n{story['body']}" for story in stories))
    assert (docs[0]._.verdict.score, docs[0]._.verdict.support) == pytest.approx(scores("cascade"), abs=0.02)
    for doc, stored in zip(docs, lines("docs.json")[0], strict=True):
        found = {span.text: span._.check_worthiness for span in doc._.claims}
        assert found == pytest.approx(dict(stored["claims"]), abs=0.01)


def test_a_docbin_keeps_its_findings(v2):
    docs = DocBin().from_disk("docs.spacy").get_docs(spacy.blank("en").vocab)
    for doc, stored in zip(docs, lines("docs.json")[0], strict=True):
        assert_holds(doc._.verdict.to_dict(), stored["verdict"])
        assert_holds([asdict(span._.quantity) for span in doc.spans["quantities"]], stored["quantities"])
        assert_holds([(span.text, span._.check_worthiness) for span in doc._.claims], stored["claims"])


@pytest.mark.parametrize("name", ["results", "candidates"])
def test_results_with_findings_become_verdicts_again(v2, name):
    stored = lines(f"{name}.jsonl")
    assert_holds([Verdict.from_dict(line).to_dict() for line in stored], stored)


def test_parquet_results_join_todays(v2):
    stored = pyarrow.parquet.read_table("results.parquet")
    joined = pyarrow.concat_tables([SCHEMA.empty_table(), stored], promote_options="default")
    rows = [row | {"meta": json.loads(row["meta"])} for row in joined.to_pylist()]
    assert_holds(rows, lines("results.jsonl"))


@pytest.mark.parametrize("name", ["desk.csv", "desk.xlsx"])
def test_the_desks_download_is_a_file_of_labels(v2, name):
    labelled = read_labelled(Path(name), ReadOptions())
    assert {item.story.headline: item.incongruent for item in labelled.items} == {
        "Halden mill to cut 150 jobs in March": False,
        "Halden mill will cut 150 jobs": False,
        "Halden mill to cut 900 jobs": True,
        "Halden mill to cut jobs in June, says Edda Quil": False,
    }


def test_stored_results_can_be_replaced_and_the_desks_downloads_cannot(v2):
    results = [
        "results.jsonl",
        "results.parquet",
        "candidates.jsonl",
        "corpus/meta.json",
        "ranker/ranker.json",
    ]
    results += ["study-results/results.md", "study-results/results.json", "two/verifier/config.json"]
    for name in (*results, "desk.csv", "desk.xlsx", "desk.json", "labelled.csv"):
        with Path(name).open("rb") as stream:
            assert is_result(stream) == (name in results), name
