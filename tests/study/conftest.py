import functools
import json
import re
import socket
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration
from typer.testing import CliRunner

from spacy_poshan.cli.app import app

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def no_upstream(monkeypatch):
    """Every download goes to a loopback port that this test holds and that refuses connections."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("POSHAN_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("POSHAN_DATA", raising=False)
        yield


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serves files at upstream's addresses. A file that ends in CUT is announced as longer than it is."""

    class Handler(SimpleHTTPRequestHandler):
        def send_header(self, name, value):
            path = Path(self.translate_path(self.path))
            if name == "Content-Length" and path.is_file() and path.read_bytes().endswith(b"CUT"):
                value = int(value) + 100
            super().send_header(name, value)

        def log_message(self, *_):
            pass

    def publish(url, content):
        path = tmp_path / "mirror" / url.removeprefix("https://")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path / "mirror")
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("POSHAN_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield publish
        server.shutdown()


@pytest.fixture(scope="session")
def poshan():
    def run(*args, status=0):
        result = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def stories():
    return [json.loads(line) for line in (ROOT / "assets" / "sample.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, stories):
    """A folder with a small random BERT, a small random T5, word vectors, and a config that names them."""
    folder = tmp_path_factory.mktemp("tiny")
    words = sorted({w for s in stories for w in re.findall(r"\w+", f"{s['headline']} {s['body']}".lower())})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertWordPieceTokenizer({piece: index for index, piece in enumerate(pieces)}).save(
        str(folder / "pieces.json")
    )
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "pieces.json"), pad_token="[PAD]")
    torch.manual_seed(0)
    bert = BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
    )
    t5 = T5Config(vocab_size=len(pieces), d_model=8, d_kv=4, d_ff=8, num_layers=1, decoder_start_token_id=0)
    for name, model in (("bert", BertModel(bert)), ("t5", T5ForConditionalGeneration(t5))):
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    rows = (" ".join([word, *map(str, torch.randn(12).tolist())]) for word in words)
    (folder / "glove.txt").write_text("\n".join(rows))
    (folder / "scale.toml").write_text(
        f"[corpus]\ndev = 0.2\ntest = 0.2\n"
        f"[schedule]\nepochs = 2\nbatch_size = 16\n[tuning]\nepochs = 1\n"
        f"[models]\nencoder = '{folder / 'bert'}'\nsummariser = '{folder / 't5'}'\n"
        f"vectors = '{folder / 'glove.txt'}'\nhidden_size = 8\nvector_size = 8\n"
    )
    return folder
