"""Fetching from a stand-in for the Hub, into an empty cache."""

import hashlib
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from unittest.mock import Mock

import huggingface_hub
import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save

from hf_poshan.runtime.pretrained import WEIGHTS, ModelError, fetch_encoder, fetch_model

NAME = "desk/model"


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        content = self.server.files.get(self.path.partition("/resolve/")[2].partition("/")[2])
        self.send_response(404 if content is None else self.server.status)
        self.send_header("X-Repo-Commit", self.server.commit)
        self.send_header("ETag", hashlib.sha1(content or b"").hexdigest())
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content or b"")

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


def upload(hub, version):
    hub.commit = str(version) * 40
    hub.files = {
        "config.json": json.dumps({"companions": ["verifier/config.json"]}).encode(),
        "tokenizer.json": b"{}",
        "tokenizer_config.json": b"{}",
        "verifier/config.json": str(version).encode(),
        WEIGHTS: save({"weight": np.full(4, version)}),
    }


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status = 0, 200
        upload(server, 1)
        address = f"http://127.0.0.1:{server.server_port}"
        for name, value in {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
    fetch_model.cache_clear()


def version_in_a_new_process():
    fetch_model.cache_clear()
    return (fetch_model(NAME) / "verifier" / "config.json").read_text()


@pytest.mark.parametrize("revision", [None, "1" * 40])
def test_a_cached_encoder_needs_no_network(hub, revision):
    folder, requests = fetch_encoder(NAME, revision=revision), hub.requests
    assert (fetch_encoder(NAME, revision=revision), hub.requests) == (folder, requests)


def test_a_model_follows_its_uploads_from_one_process_to_the_next(hub):
    first = fetch_model(NAME)
    upload(hub, 2)
    assert fetch_model(NAME) == first
    assert version_in_a_new_process() == "2"


def test_a_cached_model_serves_when_the_hub_does_not(hub, monkeypatch):
    fetch_model(NAME)
    upload(hub, 2)
    hub.status = 503
    assert version_in_a_new_process() == "1"
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", Mock(side_effect=RuntimeError("a proxy refused")))
    assert version_in_a_new_process() == "1"


def test_a_failed_download_gives_its_cause_in_one_line(hub, monkeypatch):
    def message(name):
        with pytest.raises(ModelError) as caught:
            fetch_model(name)
        (line,) = str(caught.value).splitlines()
        return line

    assert "Repo id must" in message("desk/no such name")
    del hub.files[WEIGHTS]
    assert WEIGHTS in message(NAME) and "404" in message(NAME)
    hub.status = 403
    assert "403 Forbidden" in message("desk/private")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "HF_HUB_OFFLINE" in message("desk/other")


@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.parametrize("damage", [lambda data: data[:20], lambda data: data[:-1] + b"?"])
def test_deleting_what_the_error_names_cures_a_damaged_file(hub, tmp_path, is_shared, damage):
    whole = hub.files[WEIGHTS]
    sha256 = hashlib.sha256(whole).hexdigest()
    blob = (fetch_encoder(NAME, sha256) / WEIGHTS).resolve()
    if is_shared:  # a Xet download lies outside its repository's folder, and would be linked to again
        (tmp_path / "blobs").mkdir()
        blob.symlink_to(blob.rename(tmp_path / "blobs" / "shared"))
    blob.write_bytes(damage(whole))
    with pytest.raises(ModelError, match="downloaded again") as caught:
        fetch_encoder(NAME, sha256)
    Path(str(caught.value).partition(": delete ")[2].partition(" so that")[0]).unlink()
    assert damage(whole) not in [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert (fetch_encoder(NAME, sha256) / WEIGHTS).read_bytes() == whole
