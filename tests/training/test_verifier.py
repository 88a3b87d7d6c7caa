"""Tuning a verifier and fitting the fusion, on a tiny DeBERTa-v3 and a corpus of invented stories."""

import csv
import gzip
import json
import shutil
import tarfile

import numpy as np
import pytest
import torch
from accelerate import PartialState
from safetensors.numpy import load_file
from spacy_poshan.checking.student import forward, student_inputs
from spacy_poshan.training.verifier.student import attention_to_premise
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification, PreTrainedTokenizerFast

import spacy_poshan
from hf_poshan.runtime.adapters import trained_weights
from hf_poshan.runtime.compiled_verifier import CompiledVerifier
from hf_poshan.runtime.deberta_graph import verifier_parts
from hf_poshan.runtime.folders import SHIPPED, STUDENT
from hf_poshan.runtime.storage import save_compact
from hf_poshan.runtime.verifier_storage import new_verifier
from hf_poshan.training.deberta_int8 import in_8_bits
from spacy_poshan.checking.article import Article
from spacy_poshan.checking.verifier.encoding import PairEncoder
from spacy_poshan.checking.verifier.inference import encode_claim
from spacy_poshan.training.verifier import desk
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


def test_a_pair_gives_the_same_alone_in_a_batch_and_again(model, monkeypatch):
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
            "story": desk.story_key(story(thing)),
            "words": 99,
            "held_out": thing in THINGS[:2],
            "kind": "status",
        }
        | {"sound": headline(thing, "approved"), "wrong": headline(thing, "rejected")}
        for thing in THINGS
    ]
    (folder / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(desk, "PAIRS", folder / "pairs.jsonl")
        yield folder


def test_a_tuned_verifier_and_its_fusion_catch_what_they_were_shown(base, data, poshan, tmp_path):
    model = shutil.copytree(
        SHIPPED / "default", tmp_path / "model", ignore=shutil.ignore_patterns("*verifier")
    )
    (tmp_path / "verifier.toml").write_text(
        f"dev_twins = 2\n[model]\nbase_name = '{base}'\nadapted_layers = 2\nword_layers = [1]\n"
        "[twins]\ndesk = 6\npublished = 1\n[schedule]\nepochs = 40\nlearning_rate = 0.005\npatience = 40\n"
    )
    run = poshan(
        "train-verifier", "--config", tmp_path / "verifier.toml", "--data", data, "-o", model / "verifier"
    )
    assert run.exit_code == 0, run.stderr
    assert {file.name for file in (model / "verifier").iterdir()} == {
        "config.json",
        "trained.safetensors",
        "training.json",
    }

    (tmp_path / "student.toml").write_text("[claims]\ndesk = 6\n[schedule]\nepochs = 1\n")
    run = poshan("train-student", model / "verifier", "--config", tmp_path / "student.toml", "--data", data)
    assert run.exit_code == 0, run.stderr

    with gzip.open(tmp_path / "published.jsonl.gz", "wt") as file:
        for thing in THINGS:
            row = {"headline": headline(thing, "approved"), "body": story(thing), "label": "congruent"}
            print(json.dumps(row), file=file)
    (tmp_path / "fusion.toml").write_text(
        "false_alarms = 0.0\npublished = 'published'\n[sets]\nheld-out = [1.0, 5.0]\npublished = [1.0, 0.0]\n"
    )
    run = poshan(
        "fit-fusion", tmp_path, "--config", tmp_path / "fusion.toml", "--data", data, "--model", model
    )
    assert run.exit_code == 0, run.stderr

    assert poshan("export", tmp_path / "hub", "--model", model).exit_code == 0
    assert (tmp_path / "hub" / "verifier" / STUDENT).read_bytes() == (
        model / "verifier" / STUDENT
    ).read_bytes()

    run = poshan("train-student", tmp_path / "hub" / "verifier", "--config", tmp_path / "student.toml")
    assert (run.exit_code, "export again" in run.stderr) == (2, True)

    sound, wrong = (
        spacy_poshan.check(headline("bridge", verb), story("bridge"), model=model)
        for verb in ("approved", "rejected")
    )
    assert sound.score < wrong.score
    assert sound.support > wrong.support
    assert [finding.text for finding in wrong.findings if finding.status == "contradicted"] == ["rejected"]


def test_a_student_learns_where_its_verifier_looks(model, base, data, poshan, tmp_path):
    save_compact(model.config, trained_weights(model), tmp_path / "verifier")
    pair = encode_claim(PairEncoder(base), Claim(headline("bridge", "approved"), 0), Article(story("bridge")))
    vectors = model.base.get_input_embeddings().weight[pair.input_ids].detach().numpy()
    fits = []
    for schedule in ("epochs = 1\nlearning_rate = 1e-9", "epochs = 60\npatience = 60\nlearning_rate = 0.003"):
        (tmp_path / "student.toml").write_text(f"[claims]\ndesk = 6\n[schedule]\n{schedule}\n")
        run = poshan(
            "train-student", tmp_path / "verifier", "--config", tmp_path / "student.toml", "--data", data
        )
        assert run.exit_code == 0, run.stderr
        logits = forward(load_file(tmp_path / "verifier" / STUDENT), **student_inputs(vectors, *pair.texts))
        fits.append(np.corrcoef(logits, np.log(attention_to_premise(model, pair)))[0, 1])
    assert fits[0] < 0.6 < fits[1]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("", "at least two"),
        ("[claims]\ndesk = 6\npublished = -1", "published"),
        ("[claims]\ndesk = 6\n[schedule]\nlearning_rate = 1e30", "diverged"),
    ],
)
def test_a_bad_config_leaves_the_student_as_it_was(model, data, poshan, tmp_path, config, cause):
    save_compact(model.config, trained_weights(model), tmp_path)
    (tmp_path / STUDENT).write_text("earlier")
    (tmp_path / "student.toml").write_text(config)
    run = poshan("train-student", tmp_path, "--config", tmp_path / "student.toml", "--data", data)
    assert (run.exit_code, cause in run.stderr) == (2, True)
    assert (tmp_path / STUDENT).read_text() == "earlier"


@pytest.mark.parametrize(
    ("config", "cause"),
    [("[twins]\nblogs = 1", "there is no source 'blogs'"), ("dev_twins = 'many'", "dev_twins cannot be")],
)
def test_a_bad_config_names_its_fault(poshan, tmp_path, config, cause):
    (tmp_path / "verifier.toml").write_text(config)
    run = poshan("train-verifier", "--config", tmp_path / "verifier.toml", "-o", tmp_path / "out")
    assert (run.exit_code, cause in run.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
