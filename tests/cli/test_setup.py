"""What a first run needs, and what it says when that is missing or damaged."""

import re
import shutil
import socket
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import huggingface_hub
import pytest
import spacy

from hf_poshan.runtime.adapters import trained_weights
from hf_poshan.runtime.folders import locate
from hf_poshan.runtime.pretrained import MINILM, PRETRAINED, fetch_encoder
from hf_poshan.runtime.storage import load_config, new_model, save_compact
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
    """The commands that are run where the tagger is missing. Each of them fails."""
    commands = []

    def refuse(command, env, **_):
        commands.append((*command, env["UV_PYTHON"]))
        return subprocess.CompletedProcess(command, 1)

    def found(name):
        return None if name == english.ENGLISH else find_spec(name)

    for module in (english, pipelines):
        monkeypatch.setattr(module, "find_spec", found)
    monkeypatch.setattr(pipelines, "subprocess", SimpleNamespace(run=refuse, DEVNULL=None))
    english.tagger.cache_clear()
    return commands


def test_a_verifier_that_cannot_be_fetched_gets_one_line_with_both_ways_out(cache, poshan):
    result = poshan("check", *STORY)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 2
    assert all(words in line for words in ("DeBERTa", "`poshan setup`", "--model base", "fast"))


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


def test_check_installs_nothing_and_says_how_to_get_a_tagger(installs, poshan, tmp_path):
    assert poshan("check", *STORY, "--model", "fast").exit_code == 0
    paper = new_model("paper", hidden_size=4)
    save_compact(paper.config, trained_weights(paper), tmp_path)
    result = poshan("check", *STORY, "--model", tmp_path, "--reference")
    assert (result.exit_code, "run `poshan setup`" in result.stderr, installs) == (2, True, [])


def test_setup_fetches_pinned_commits_and_outlives_a_tagger_that_it_cannot_get(installs, poshan, monkeypatch):
    asked, lookup = set(), huggingface_hub.try_to_load_from_cache

    def watched(name, file, revision):
        asked.add((name, revision))
        return lookup(name, file, revision=revision)

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", watched)
    result = poshan("setup")
    assert (result.exit_code, "work without it" in result.stderr) == (0, True)
    assert installs == [(sys.executable, "-m", "spacy", "download", "en_core_web_sm", sys.executable)]
    names = (ENCODER, MINILM, *(name for name in PRETRAINED if name.startswith("MoritzLaurer/")))
    assert asked == {(name, PRETRAINED[name].revision) for name in names}


def test_the_help_lists_everyday_commands_before_those_that_train(poshan):
    everyday, training = poshan("--help").stdout.split("Everyday commands")[1].split("For those who train")
    listed = [re.findall(r"^\W ([a-z-]+)  ", panel, re.MULTILINE) for panel in (everyday, training)]
    assert listed[0][:3] == ["check", "rank", "serve"]
    assert {"train", "study"} <= set(listed[1]) - set(listed[0])
