"""`poshan finetune`, on a tiny verifier."""

import json
import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

import spacy_poshan
from spacy_poshan.checking.decision_file import load_decision, save_decision
from spacy_poshan.readers.options import ReadOptions
from spacy_poshan.training.evaluation.labelled import read_labelled


def story(jobs, claimed):
    body = f"Halden Cycles will cut {jobs} jobs after sales fell, the bicycle maker said on Monday."
    return {"headline": f"Bicycle maker to cut {claimed} jobs", "body": body}


@pytest.fixture(scope="module")
def labels(tmp_path_factory):
    rows = [
        story(jobs, jobs * times) | {"label": label}
        for jobs in range(110, 230, 10)
        for times, label in ((1, "congruent"), (7, "incongruent"))
    ]
    (path := tmp_path_factory.mktemp("labels") / "labels.json").write_text(json.dumps(rows))
    return path


def test_a_model_learns_to_catch_what_it_passed(poshan, compact, labels, tmp_path):
    lax = shutil.copytree(compact, tmp_path / "lax")
    decision = load_decision(lax / "decision.json")
    weights = decision.weights | {"number": {"exact": 0.1, "bias": -2.0}}
    save_decision(replace(decision, weights=weights), lax / "decision.json")
    result = poshan("finetune", labels, "-o", tmp_path / "ours", "--model", lax, "--l2", 1)
    assert "tuned on 18 stories, and measured on 6" in result.stdout
    systems = json.loads((tmp_path / "ours" / "finetuning.json").read_text())["systems"]
    assert [system["measures"]["balanced_accuracy"]["value"] for system in systems.values()] == [0.5, 1]
    verdicts = [spacy_poshan.check(**story(95, 600), model=model) for model in (lax, tmp_path / "ours")]
    assert [verdict.label for verdict in verdicts] == ["congruent", "incongruent"]


def test_the_verifier_moves_on_from_its_adapter(poshan, compact, labels, tmp_path):
    result = poshan("finetune", labels, "-o", tmp_path, "--model", compact, "--verifier", "--strict")
    assert result.exit_code == 0
    before, after = (load_file(model / "small" / "trained.safetensors") for model in (compact, tmp_path))
    torch.testing.assert_close(after, before, atol=0.005, rtol=0)
    assert any(not torch.equal(before[name], after[name]) for name in before if name.endswith(".up"))
    old, new = (load_decision(model / "decision.json").weights for model in (compact, tmp_path))
    assert [head for head in old if old[head] != new[head]] == ["support"]


def test_copies_of_an_article_stay_on_one_side(labels):
    labelled = read_labelled(labels, ReadOptions())
    labelled.items += [
        replace(i, story=replace(i.story, body=f" {i.story.body.upper()}")) for i in labelled.items
    ]
    for seed in range(5):
        train, test = (
            {i.story.body.strip().lower() for i in part.items} for part in labelled.split(0.25, seed)
        )
        assert (len(train), len(test), train & test) == (9, 3, set())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--held-out", 0.01], "too few to split"),
        (["--held-out", 25], "between 0 and 1"),
        (["-o", "."], "name a new or empty folder"),
        (["--verifier"], "fast has none"),
    ],
)
def test_a_mistake_leaves_nothing_behind(poshan, labels, monkeypatch, arguments, cause):
    monkeypatch.chdir(labels.parent)
    result = poshan("finetune", labels, "-o", "ours", "--model", "fast", *arguments)
    assert (result.exit_code, cause in result.stderr, list(labels.parent.iterdir())) == (2, True, [labels])


def test_wrong_headlines_of_another_story_strengthen_that_check(poshan, tmp_path):
    rows = [story(jobs, jobs) | {"label": "congruent"} for jobs in range(110, 230, 10)]
    rows += [
        row | {"headline": "Volcano grounds flights across Iceland", "label": "incongruent"} for row in rows
    ]
    for row in rows:
        row["body"] += (
            " The firm was founded long ago. It makes frames by hand, and sells most of them abroad."
        )
    (tmp_path / "labels.json").write_text(json.dumps(rows))
    poshan("finetune", tmp_path / "labels.json", "-o", tmp_path / "ours", "--model", "fast", "--l2", 0.1)
    verdict = spacy_poshan.check(rows[-1]["headline"], rows[-1]["body"], model=tmp_path / "ours")
    assert (verdict.reason, verdict.score > 0.9) == ("unrelated", True)
