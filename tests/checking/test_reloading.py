"""The library keeps a model loaded only while its folder is unchanged."""

import os
from functools import lru_cache

import pytest

from spacy_poshan import api


@pytest.mark.parametrize("name", ["decision.json", "trained.safetensors", "verifier/trained.safetensors"])
def test_a_model_is_loaded_again_when_any_part_is_retrained(tmp_path, monkeypatch, name):
    monkeypatch.setattr(api, "_loaded", lru_cache(lambda *key: object()))
    (tmp_path / "verifier").mkdir()
    (tmp_path / name).touch()
    first = api._checker(tmp_path, "cpu")
    assert api._checker(tmp_path, "cpu") is first
    os.utime(tmp_path / name, (0, 0))
    assert api._checker(tmp_path, "cpu") is not first
