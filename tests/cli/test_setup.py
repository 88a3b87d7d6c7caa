"""What a first run needs, and what it says when that is missing or damaged."""

import json
import shutil
import socket
import subprocess
import sys
from importlib.util import find_spec

import huggingface_hub
import pytest
import spacy

from hf_poshan.runtime.folders import locate
from hf_poshan.runtime.pretrained import MINILM, PRETRAINED, fetch_encoder
from hf_poshan.runtime.storage import load_config
from spacy_poshan import english
from spacy_poshan.checking.verifier import inference
from spacy_poshan.cli import pipelines

STORY = ("--headline", "Firm to cut 1,500 jobs", "--body", "The firm will cut 150 jobs. It employs 2,300.")
ENCODER = load_config(locate("fast")).encoder_name


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A Hub cache that holds the exact reader's encoder alone, with no Hub behind it."""
    source = fetch_encoder(ENCODER)
    snapshot = tmp_path / source.relative_to(source.parents[2])
    snapshot.mkdir(parents=True)
    for file in source.iterdir():
        (snapshot / file.name).symlink_to(file)

    def unreachable(*args, **kwargs):
        raise socket.gaierror

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    monkeypatch.setattr(inference, "_loaded", inference._loaded.__wrapped__)  # as in a new process
    return snapshot


@pytest.fixture
def installs(monkeypatch):
    """The commands that are run where the tagger is missing, uv is the only installer, and it fails."""
    commands = []

    def refuse(*command):
        commands.append(command)
        raise subprocess.CalledProcessError(1, command, stderr="no route")

    def found(name):
        return None if name in (english.ENGLISH, "pip") else find_spec(name)

    for module in (english, pipelines):
        monkeypatch.setattr(module, "find_spec", found)
    monkeypatch.setattr(shutil, "which", {"uv": "uv"}.get)
    monkeypatch.setattr(pipelines, "_run", refuse)
    english.tagger.cache_clear()
    return commands


def test_a_verifier_that_cannot_be_fetched_gets_one_line_with_both_ways_out(cache, poshan):
    result = poshan("check", *STORY)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 2
    assert all(words in line for words in ("DeBERTa", "`poshan setup`", "--model fast"))


@pytest.mark.parametrize("model", [None, "default"])
def test_a_pipeline_of_the_first_release_needs_no_verifier_even_when_saved_again(cache, tmp_path, model):
    nlp = spacy.blank("en")
    nlp.add_pipe("headline_check", config={"model": model})
    nlp.to_disk(tmp_path / "saved")
    text = "\n\n".join(STORY[1::2])
    with pytest.raises(OSError, match="poshan setup"):
        spacy.load(tmp_path / "saved")(text)
    shutil.rmtree(tmp_path / "saved" / "headline_check")  # that release wrote no such folder
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "again")
    assert spacy.load(tmp_path / "again")(text)._.verdict.label == "incongruent"


@pytest.mark.parametrize("name", ["tokenizer.json", "config.json", "model.safetensors"])
def test_a_file_cut_short_names_the_file_to_delete(cache, poshan, name):
    with (cache / name).open("rb") as file:
        start = file.read(500)
    (cache / name).unlink()
    (cache / name).write_bytes(start)
    result = poshan("check", *STORY, "--model", "fast")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert f"{name} is damaged: delete {cache / name} " in result.stderr


def test_check_needs_no_tagger_unless_its_model_does(installs, poshan, tmp_path):
    assert (poshan("check", *STORY, "--model", "fast").exit_code, installs) == (0, [])
    config = json.loads((locate("fast") / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps({**config, "guides": ["pattern"]}))
    assert (
        "could not install en_core_web_sm (no route)" in poshan("check", *STORY, "--model", tmp_path).stderr
    )
    assert [command[:5] for command in installs] == [("uv", "pip", "install", "--python", sys.executable)]


def test_setup_fetches_pinned_commits_and_outlives_a_tagger_that_it_cannot_get(installs, poshan, monkeypatch):
    asked, lookup = set(), huggingface_hub.try_to_load_from_cache

    def watched(name, file, revision):
        asked.add((name, revision))
        return lookup(name, file, revision=revision)

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", watched)
    result = poshan("setup")
    assert (result.exit_code, "work without it" in result.stderr) == (0, True)
    names = (ENCODER, MINILM, "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli")
    assert asked == {(name, PRETRAINED[name].revision) for name in names}
