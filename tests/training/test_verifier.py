"""Tuning a verifier and fitting the decision, on a tiny DeBERTa-v3 and a corpus of invented stories."""

import csv
import gzip
import json
import shutil
import tarfile

import numpy as np
import pytest
import torch
from accelerate import PartialState
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification, PreTrainedTokenizerFast

import spacy_poshan
from hf_poshan.runtime.compiled_verifier import CompiledVerifier
from hf_poshan.runtime.deberta_graph import verifier_parts
from hf_poshan.runtime.folders import SHIPPED
from hf_poshan.runtime.verifier_storage import new_verifier
from hf_poshan.training.deberta_int8 import in_8_bits
from spacy_poshan.checking.article import Article
from spacy_poshan.checking.decision import Decision
from spacy_poshan.checking.decision_file import load_decision, save_decision
from spacy_poshan.checking.verifier.inference import Verifier
from spacy_poshan.training.data import pairs as our_pairs
from spacy_poshan.training.verifier.examples import CONTRADICTED, SUPPORTED, Labelled
from spacy_poshan.training.verifier.retrieval import fit_retrieval
from spacy_poshan.training.verifier.sources import SOURCES
from spacy_poshan.types import Claim

THINGS = ("bridge", "school", "market", "clinic", "museum", "tunnel", "library", "harbour")
WORDS = "the council approved rejected a new on monday work starts in may and will cost 40 million ."
V3 = {"relative_attention": True, "share_att_key": True, "position_biased_input": False}
V3 |= {"position_buckets": 8, "max_relative_positions": 32, "pos_att_type": ["p2c", "c2p"]}


def story(thing):
    return f"the council approved a new {thing} on monday . work starts in may and will cost 40 million ."


def headline(thing, verb):
    return f"council {verb} new {thing}"


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    vocabulary = {
        word: at for at, word in enumerate(["[PAD]", "[CLS]", "[SEP]", "[UNK]", *THINGS, *WORDS.split()])
    }
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    config = DebertaV2Config(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=48,
        norm_rel_ebd="layer_norm",
        initializer_range=0.15,
        id2label=dict(enumerate(("contradiction", "entailment", "neutral"))),
        **V3,
    )
    torch.manual_seed(0)
    DebertaV2ForSequenceClassification(config).save_pretrained(folder)
    return folder


@pytest.fixture
def model(base):
    torch.manual_seed(0)
    return new_verifier(base_name=str(base), adapter_rank=2, adapted_layers=2, word_layers=[1, 2]).eval()


@pytest.mark.parametrize("length", [3, 20, 50])
@pytest.mark.parametrize(("quantize", "tolerance"), [(False, 1e-4), (True, 0.1)])
def test_the_graph_gives_what_torch_gives(model, length, quantize, tolerance):
    ids = torch.randint(1, 20, (1, length))
    with torch.no_grad():
        expected = model(ids, torch.ones_like(ids)).to_tuple()
    found = CompiledVerifier(verifier_parts(model, quantize=quantize))(ids[0].tolist())
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs[0], atol=tolerance)


def test_a_pair_gives_the_same_alone_and_in_a_batch(model, monkeypatch):
    monkeypatch.setattr("hf_poshan.runtime.compiled.thread_count", lambda: 2)
    verifier = CompiledVerifier(verifier_parts(model))
    rows = [[1, 4 + row % 7, 4 + row % 6, 2] for row in range(50)]
    for batch in (rows[:1], rows, rows[::-1]):
        for ids, (logits, _) in zip(batch, verifier.run([(ids, [0] * 4) for ids in batch]), strict=True):
            np.testing.assert_allclose(logits, verifier(ids)[0], atol=1e-6)


def test_training_in_8_bits_follows_the_exact_gradient(model):
    mask = torch.arange(14) < torch.tensor([[14], [9], [5]])
    ids = torch.randint(1, 20, mask.shape) * mask
    labels = {"classes": torch.eye(3), "faults": mask & (ids % 2 == 0), "corrections": mask & (ids % 3 == 0)}
    trained = [weight for weight in model.parameters() if weight.requires_grad]
    with torch.no_grad():
        for weight in trained:
            weight += 0.05 * torch.randn_like(weight)

    def gradient():
        loss = model(ids, mask.long(), judged=mask, premise=mask, **labels).loss
        return torch.cat([part.flatten() for part in torch.autograd.grad(loss, trained)])

    exact = gradient()
    with in_8_bits(model):
        assert torch.cosine_similarity(gradient(), exact, 0) > 0.99
    assert torch.equal(gradient(), exact)


@pytest.mark.parametrize("device", ["cuda", "mps"])
def test_training_on_an_accelerator_stays_in_torch(model, monkeypatch, device):
    monkeypatch.setattr(PartialState(), "device", torch.device(device))
    ids = torch.randint(1, 20, (2, 9))
    exact = model(ids, torch.ones_like(ids)).logits
    with in_8_bits(model):
        assert torch.equal(model(ids, torch.ones_like(ids)).logits, exact)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The corpora's folder, with our pairs in place of the shipped ones."""
    folder = tmp_path_factory.mktemp("data")
    for name in ("numhg", "allsides"):
        (folder / name).mkdir()
    tarfile.open(folder / "allsides" / "Article-Bias-Prediction.tar.gz", "w:gz").close()
    with (folder / "numhg" / "train.csv").open("w", newline="") as file:
        rows = ((headline(thing, "approved"), story(thing)) for thing in THINGS)
        csv.writer(file).writerows([("summary", "text"), *rows])
    pairs = [
        {
            "story": our_pairs.story_key(story(thing)),
            "source": "numhg",
            "words": 99,
            "held_out": thing in THINGS[:2],
            "kind": "status",
        }
        | {"sound": headline(thing, "approved"), "wrong": headline(thing, "rejected")}
        for thing in THINGS
    ]
    (folder / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(our_pairs, "PAIRS", folder / "pairs.jsonl")
        yield folder


@pytest.fixture(scope="module")
def tuned(base, data, poshan, tmp_path_factory):
    """A model's folder whose verifier has had two passes, and the config of its decision."""
    folder = tmp_path_factory.mktemp("tuned")
    model = shutil.copytree(SHIPPED / "default", folder / "model", ignore=shutil.ignore_patterns("*verifier"))
    save_decision(Decision({"support": {}}, ["verifier"]), model / "decision.json")
    (folder / "verifier.toml").write_text(
        f"dev_twins = 2\n[model]\nbase_name = '{base}'\nadapted_layers = 2\nword_layers = [1]\n"
        "[twins]\ndesk = 6\npublished = 9\n[schedule]\nepochs = 25\nlearning_rate = 0.005\n"
    )
    command = (
        "train-verifier",
        "--config",
        folder / "verifier.toml",
        "--data",
        data,
        "-o",
        model / "verifier",
    )
    for start in ((), ("--start", model / "verifier")):
        assert poshan(*command, *start).exit_code == 0
    with gzip.open(folder / "published.jsonl.gz", "wt") as file:
        for thing in THINGS:
            row = {"headline": headline(thing, "approved"), "body": story(thing), "label": "congruent"}
            print(json.dumps(row), file=file)
    (folder / "decision.toml").write_text(
        "measured = ['held-out-desk', 'published']\nfolds = 2\n[false_alarms]\npublished = 0.0\n"
        "[wrong_ticks]\nheld-out-desk = 0.0\n[fitted]\nheld-out-desk = [5.0, 5.0]\npublished = [1.0, 0.0]\n"
    )
    return model


def accuracy(poshan, model, data, *arguments, sets=None):
    options = ("--config", model.parent / "decision.toml", "--readings", model.parent / "readings.sqlite")
    return poshan("accuracy", sets or model.parent, "--model", model, "--data", data, *options, *arguments)


def test_each_pass_is_recorded_with_its_held_out_scores(tuned):
    files = {file.name for file in (tuned / "verifier").iterdir()}
    assert files == {"config.json", "trained.safetensors", "training.json"}
    first, second = json.loads((tuned / "verifier" / "training.json").read_text())["passes"]
    assert first["twins"] == second["twins"] == {"desk": 6, "published": 3}  # no held-out story
    assert second["checks"][-1]["train_loss"] < first["checks"][0]["train_loss"] / 2
    assert second["held_out"]["auc"] == 1


def test_a_tuned_verifier_and_its_decision_catch_what_they_were_shown(tuned, data, poshan, monkeypatch):
    run = accuracy(poshan, tuned, data, "--refit")
    assert run.exit_code == 0, run.stderr
    assert "| published | Sound (8): flagged; ticked | 0.0%;" in run.stdout
    sound, wrong = (
        spacy_poshan.check(headline("bridge", verb), story("bridge"), model=tuned)
        for verb in ("approved", "rejected")
    )
    assert (sound.status, wrong.status) == ("supported", "contradicted")
    assert [finding.text for finding in wrong.findings if finding.status == "contradicted"] == ["rejected"]

    monkeypatch.setattr("spacy_poshan.checking.checker.Checker.load", None)  # no reader runs again
    assert accuracy(poshan, tuned, data).stdout == run.stdout
    names = {name for weights in load_decision(tuned / "decision.json").weights.values() for name in weights}
    assert accuracy(poshan, tuned, data, *(f"--without={name}" for name in names)).stdout != run.stdout


def test_a_summarys_bar_is_fitted_on_whole_summaries(tuned, data, poshan, tmp_path):
    model = shutil.copytree(tuned, tmp_path / "model")
    shutil.copy(tuned.parent / "published.jsonl.gz", tmp_path)
    rows = [
        {
            "claim": f"{headline(thing, 'approved')}. {headline(thing, verb)}.",
            "body": story(thing),
            "label": label,
        }
        for thing in THINGS
        for verb, label in (("approved", "supported"), ("rejected", "unsupported"))
    ]
    (tmp_path / "whole.jsonl").write_text("\n".join(map(json.dumps, rows)))
    config = (tuned.parent / "decision.toml").read_text().replace("'published']", "'whole']")
    (tmp_path / "decision.toml").write_text(f"summaries = ['whole']\n{config}whole = [1.0, 1.0]\n")
    run = accuracy(poshan, model, data, "--refit")
    assert "Balanced accuracy of `--strict`; AUC of `support` | 1.000; 1.000" in run.stdout, run.stderr
    assert load_decision(model / "decision.json").summary_weights["support"] > 0


def test_a_student_learns_from_its_teacher_what_the_labels_leave_open(tuned, base, data, poshan, tmp_path):
    def trained(teacher):
        (tmp_path / "student.toml").write_text(
            f"dev_twins = 2\nteacher = '{teacher}'\n[model]\nbase_name = '{base}'\nadapted_layers = 2\n"
            "word_layers = [1]\n[twins]\npublished = 3\n[schedule]\nepochs = 25\nlearning_rate = 0.005\n"
        )
        output = tmp_path / f"student{bool(teacher)}"
        run = poshan("train-verifier", "--config", tmp_path / "student.toml", "--data", data, "-o", output)
        assert run.exit_code == 0, run.stderr
        return output

    pair = [(Claim(headline(THINGS[3], "approved"), 0), Article(story(THINGS[3])))]
    folders = (tuned / "verifier", trained(tuned / "verifier"), trained(""))
    teacher, taught, alone = (Verifier(f, "cpu", reference=True).read(pair)[0].entailed for f in folders)
    assert abs(taught - teacher) < abs(alone - teacher)


def test_mining_keeps_the_twins_that_the_miner_gets_most_wrong(tuned, data, poshan, tmp_path, monkeypatch):
    def twins(right, wrong):
        return tuple(
            Labelled(headline("bridge", verb), story("bridge"), classes)
            for verb, classes in ((right, SUPPORTED), (wrong, CONTRADICTED))
        )

    def losses(name, source, settings):
        monkeypatch.setitem(SOURCES, "desk", lambda *_: iter(source))
        (tmp_path / "mined.toml").write_text(
            f"dev_twins = 1\n{settings}\ntwins.desk = 1\nschedule.epochs = 1"
        )
        options = ("--config", tmp_path / "mined.toml", "--data", data, "--start", tuned / "verifier")
        run = poshan("train-verifier", *options, "-o", tmp_path / name)
        assert run.exit_code == 0, run.stderr
        last = json.loads((tmp_path / name / "training.json").read_text())["passes"][-1]
        return last["twins"], last["drawn"], last["checks"][0]["train_loss"]

    easy, hard = twins("approved", "rejected"), twins("rejected", "approved")
    mined = losses("mined", [easy, hard, easy], f"miner = '{tuned / 'verifier'}'\nmined.desk = 3")
    assert mined == ({"desk": 1}, {"desk": 3}, losses("hard", [hard], "")[2])
    assert mined[2] > losses("easy", [easy], "")[2]


def test_a_pair_on_a_printed_headline_holds_only_the_words_that_change(data, tmp_path, monkeypatch):
    printed = headline(THINGS[0], "approved")
    at = printed.split().index("approved")
    row = {"story": our_pairs.story_key(story(THINGS[0])), "source": "published", "held_out": False}
    row |= {"kind": "status", "edits": [[0, 0, "No"], [at, at + 1, "turned down"]], "evidence": [0]}
    (tmp_path / "pairs.jsonl").write_text(json.dumps(row))
    monkeypatch.setattr(our_pairs, "PAIRS", tmp_path / "pairs.jsonl")
    (pair,) = our_pairs.read_pairs.__wrapped__(data)
    assert (pair.sound, pair.wrong) == (printed, f"No {headline(THINGS[0], 'turned down')}")


def test_without_all_its_sets_a_decision_is_measured_but_not_fitted(tuned, data, poshan, tmp_path):
    before = (tuned / "decision.json").read_bytes()
    refused, measured = (accuracy(poshan, tuned, data, *more, sets=tmp_path) for more in (["--refit"], []))
    assert (refused.exit_code, (tuned / "decision.json").read_bytes()) == (2, before)
    assert ("held-out-desk" in measured.stdout, "no cross-validation" in measured.stderr) == (True, True)


def test_retrieval_learns_the_cue_words_of_a_correction(tmp_path):
    pairs = []
    for thing in THINGS * 3:
        body = (
            f"A {thing} opened today in the middle of town. Many came. Instead it shut. Rain fell. Few left."
        )
        span = body.index("Instead"), body.index(" Rain")
        pairs.append(
            our_pairs.HeadlinePair(
                "", body, "debunked", "", f"{thing} opens", False, "", False, (0,), span, None
            )
        )
    fit_retrieval(pairs, tmp_path / "retrieval.json")
    cues = json.loads((tmp_path / "retrieval.json").read_text())["correction"]["own"]
    assert cues["^instead"] > 0 > cues.get("^many", -1)


def test_a_pair_puts_its_sentence_into_the_story(data, monkeypatch, tmp_path):
    row = {
        "source": "recent",
        "story": our_pairs.story_key(story("bridge")),
        "held_out": False,
        "kind": "debunked",
    }
    row |= {
        "sound": "a",
        "wrong": "b",
        "insert": "It was then scrapped.",
        "at": 9,
        "evidence": [9],
        "stood": True,
    }
    (tmp_path / "pairs.jsonl").write_text(json.dumps(row))
    monkeypatch.setattr(our_pairs, "PAIRS", tmp_path / "pairs.jsonl")
    (pair,) = our_pairs.read_pairs.__wrapped__(data)
    assert pair.body == story("bridge").replace("monday .", "monday . It was then scrapped.")
    assert (pair.body[slice(*pair.inserted)], pair.earlier_body) == (row["insert"], story("bridge"))
    assert pair.body[pair.evidence[0] :].startswith("work starts")


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[twins]\nblogs = 1", "there is no source 'blogs'"),
        ("dev_twins = 'many'", "dev_twins cannot be"),
        ("[mined]\ndesk = 2", "needs a `miner`"),
    ],
)
def test_a_bad_config_names_its_fault(poshan, tmp_path, config, cause):
    (tmp_path / "verifier.toml").write_text(config)
    run = poshan("train-verifier", "--config", tmp_path / "verifier.toml", "-o", tmp_path / "out")
    assert (run.exit_code, cause in run.stderr) == (2, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "line", ['{"headline": "Up"}', "no JSON", '{"headline": "Up", "body": "x", "label": 0}']
)
def test_a_bad_set_is_named(tuned, data, poshan, tmp_path, line):
    (tmp_path / "published.jsonl").write_text(line)
    run = accuracy(poshan, tuned, data, "--refit", sets=tmp_path)
    assert (run.exit_code, "published.jsonl is not JSONL with" in run.stderr) == (2, True)
