"""The training loop. Run as a script, this file trains one model and saves its weights."""

import itertools
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from accelerate import PartialState
from safetensors.torch import load_file, save_file
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from hf_poshan import PoshanConfig, PoshanModel
from hf_poshan.batching import collate
from hf_poshan.training.encoder_cache import EncoderCache
from hf_poshan.training.loop import Schedule, fit


def tiny_model(dropout=0.0):
    torch.manual_seed(0)
    bert = {"model_type": "bert", "vocab_size": 30, "hidden_size": 8, "intermediate_size": 8}
    bert |= {"num_hidden_layers": 1, "num_attention_heads": 2}
    bert |= {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout}
    config = PoshanConfig.from_preset("paper", encoder_config=bert, encoder_sha256="0" * 64, hidden_size=4)
    return PoshanModel(config)


def make_examples(count):
    """The label decides which half of the vocabulary an example is drawn from."""
    rng = np.random.default_rng(count)
    examples = []
    for index in range(count):
        words = np.arange(rng.integers(6, 12))
        examples.append(
            {
                "input_ids": rng.integers(1, 15, (1, len(words))) + 15 * (index % 2),
                "token_type_ids": np.zeros((1, len(words)), int),
                "attention_mask": np.ones((1, len(words)), int),
                "piece_words": words[None],
                "sentence_words": words[None, 3:],
                "headline_words": words[:3],
                "phrase_words": words[None, :3],
                "pattern_ids": np.zeros(1, int),
                "labels": np.array(index % 2),
            }
        )
    return examples


def train(folder, dropout=0.0, collate_fn=collate, **settings):
    """33 examples in batches of 8 leave a batch of one, which a second process has no part in."""
    model = tiny_model(dropout)
    schedule = Schedule(
        **{"epochs": 4, "batch_size": 8, "learning_rate": 0.01, "mixed_precision": "no", **settings}
    )
    progress = fit(model, make_examples(33), make_examples(10), schedule, folder, collate_fn)
    return model.cpu(), progress


def assert_alike(weights, model, tolerance):
    # Attention ignores a key's bias, so its gradient is rounding error, which Adam scales up.
    expected = {name: weight for name, weight in model.state_dict().items() if "key.bias" not in name}
    torch.testing.assert_close({name: weights[name] for name in expected}, expected, atol=tolerance, rtol=0)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    model, progress = train(tmp_path_factory.mktemp("plain"))
    assert progress.history[-1]["dev_loss"] < 0.9 * progress.history[0]["dev_loss"]
    return model


def test_accumulation_changes_nothing(plain, tmp_path):
    assert_alike(train(tmp_path, accumulation=3)[0].state_dict(), plain, 1e-3)


def test_two_processes_match_one(plain, tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", "2"]
    launch += ["--main_process_ip", "127.0.0.1", "--main_process_port", port]
    loopback = next(name for _, name in socket.if_nameindex() if name.startswith("lo"))
    environment = {**os.environ, "ACCELERATE_USE_CPU": "true", "GLOO_SOCKET_IFNAME": loopback}
    environment["CUDA_VISIBLE_DEVICES"] = ""  # or each process would want a GPU of its own
    subprocess.run([*launch, __file__, tmp_path], env=environment, check=True, timeout=600)
    assert (tmp_path / "processes").read_text() == "2"
    assert_alike(load_file(tmp_path / "weights"), plain, 1e-3)


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    """A kill leaves the folder as it is at that moment, and so does a copy."""
    countdown = itertools.count(17, -1)

    def collate_and_copy(examples):
        if next(countdown) == 0:
            shutil.copytree(tmp_path / "whole", tmp_path / "killed")
        return collate(examples)

    whole, throughout = train(tmp_path / "whole", 0.2, collate_and_copy)
    batches = []
    resumed, after = train(tmp_path / "killed", 0.2, lambda examples: batches.append(1) or collate(examples))
    assert len(batches) == 2 * (5 + 2)  # two of the four epochs were left, each with its check
    assert [check["dev_loss"] for check in after.history] == pytest.approx(
        [check["dev_loss"] for check in throughout.history]
    )
    assert_alike(resumed.state_dict(), whole, 1e-5)


def test_a_run_resumes_though_its_lstms_keep_their_weights_in_one_buffer(tmp_path):
    """As cuDNN has them on a GPU."""
    models = tiny_model(), tiny_model()
    for model in models:
        lstms = [module for module in model.modules() if isinstance(module, torch.nn.LSTM)]
        for lstm in lstms:
            vector_to_parameters(parameters_to_vector(lstm.parameters()).detach(), lstm.parameters())
        assert len({weight.untyped_storage().data_ptr() for weight in lstms[0].parameters()}) == 1
        schedule = Schedule(epochs=1, batch_size=4, mixed_precision="no")
        fit(model, make_examples(8), [], schedule, tmp_path)
    assert_alike(models[1].state_dict(), models[0], 0)


def test_mixed_precision_computes_in_bfloat16_and_keeps_full_weights(plain, tmp_path):
    kinds = set()
    hook = torch.nn.modules.module.register_module_forward_hook(
        lambda module, _, output: kinds.add(output.dtype) if isinstance(module, torch.nn.Linear) else None
    )
    with hook:
        model, progress = train(tmp_path, mixed_precision="bf16")
    assert torch.bfloat16 in kinds
    assert {weight.dtype for weight in model.parameters()} == {torch.float32}
    assert progress.history[-1]["dev_loss"] < 0.9 * progress.history[0]["dev_loss"]


def test_training_stops_early_and_goes_back_to_its_best(tmp_path):
    model, examples = tiny_model(), make_examples(32)
    contrary = [{**example, "labels": 1 - example["labels"]} for example in examples]
    schedule = Schedule(epochs=30, batch_size=8, learning_rate=0.02, patience=2, mixed_precision="no")
    losses = [check["dev_loss"] for check in fit(model, examples, contrary, schedule, tmp_path).history]
    assert len(losses) == losses.index(min(losses)) + 3
    assert model.cpu()(**collate(contrary)).loss.item() == pytest.approx(min(losses), abs=1e-5)


def test_cached_word_vectors_give_the_encoders_logits(plain, tmp_path, monkeypatch):
    examples = make_examples(5)
    expected = plain(**collate(examples)).logits
    EncoderCache(tmp_path, plain).encode(examples)
    monkeypatch.setattr(plain, "encode", None)
    cached = EncoderCache(tmp_path, plain).encode(examples)
    found = plain.cpu()(**collate(cached)).logits
    torch.testing.assert_close(found, expected, atol=2e-3, rtol=0)


if __name__ == "__main__":
    output = Path(sys.argv[1])
    trained, _ = train(output)
    if PartialState().is_main_process:
        save_file(trained.state_dict(), output / "weights")
        (output / "processes").write_text(str(PartialState().num_processes))
