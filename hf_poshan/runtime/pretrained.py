"""Fetching a pretrained encoder from the Hub, checking that it is the expected one, and loading it."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from safetensors import SafetensorError, safe_open

from ..paths import inside

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MINILM_SHA256 = "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
WEIGHTS = "model.safetensors"
_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS)


class Pretrained(NamedTuple):
    revision: str
    terms: str


_APACHE = "Apache-2.0 by its card"
_NLI_TERMS = "MIT by its card, and trained on ANLI among other sets, which is for non-commercial use"
#: What the shipped models and the studies build on. A config may name another commit.
PRETRAINED = {
    MINILM: Pretrained("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", _APACHE),
    "cross-encoder/ms-marco-MiniLM-L6-v2": Pretrained(
        "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        f"{_APACHE}, and trained on MS MARCO, which is for non-commercial research",
    ),
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": Pretrained(
        "6f5cf0a2b59cabb106aca4c287eed12e357e90eb", _NLI_TERMS
    ),
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli": Pretrained(
        "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7", _NLI_TERMS
    ),
    "cross-encoder/nli-deberta-v3-xsmall": Pretrained("a150876415327c80daeff35ca6f68f5ed8cf5c24", _APACHE),
    "google-bert/bert-base-uncased": Pretrained("86b5e0934494bd15c9632b12f734a8a67f723594", _APACHE),
    "google-t5/t5-small": Pretrained("df1b051c49625cf57a3d0d8d3863ed4d13564fe4", _APACHE),
}


class ModelError(OSError):
    """A model that cannot be fetched or is not whole. The message is one line, for the user."""


def describe(error: BaseException) -> str:
    """A library's error in one line."""
    return f"{type(error).__name__}: {error}".splitlines()[0].removesuffix(": ")


def pinned(name: str) -> str:
    """The revision of a Hub model to fetch."""
    return PRETRAINED[name].revision if name in PRETRAINED else "main"


def fetch_encoder(name: str, sha256: str | None = None, revision: str | None = None) -> Path:
    """The folder that holds the encoder `name`, a Hub id or a folder. A cached copy needs no network."""
    folder = Path(name)
    if not folder.is_dir():
        folder = _fetch(name, _FILES[0], revision or pinned(name)).parent
        for file in _FILES[1:]:
            _fetch(name, file, folder.name)  # the folder is named for its commit, so all are of one
    check_whole(folder)
    if sha256 is not None and (found := weights_hash(folder)) != sha256:
        raise ModelError(
            f"the encoder {name} is not the one these weights were trained on "
            f"(SHA-256 {found[:12]}, expected {sha256[:12]}): {_cure(folder / WEIGHTS)}"
        )
    return folder


@cache
def fetch_model(name: str) -> Path:
    """The folder of an exported model's newest upload, or else of its cached one. A process asks once."""
    if name.count("/") != 1 or name.startswith((".", "/", "~")):
        raise ModelError(
            f"there is no model {name}: give fast, base, default or accurate, a model's folder or a Hub id"
        )
    folder = fetch_encoder(name, revision=_fetch(name, _FILES[0], "main", refresh=True).parent.name)
    try:
        companions = inside(json.loads((folder / "config.json").read_bytes()).get("companions", []))
    except (OSError, AttributeError, TypeError) as error:
        raise ModelError(f"cannot load the model {name}: {error}") from error
    for file in companions:
        _fetch(name, file, folder.name)
    return folder


def check_whole(folder: Path) -> None:
    """A file that was cut short would end in a traceback from whichever library read it."""
    for file in (folder / name for name in _FILES if (folder / name).exists()):
        try:
            if file.name == WEIGHTS:
                safe_open(file, "numpy")
            else:
                json.loads(file.read_bytes())
        except (ValueError, SafetensorError) as error:
            raise ModelError(f"{file} is damaged: {_cure(file)}") from error


def load_encoder(folder: Path) -> Any:
    """The checkpoint's base model in float32, without its head or pooler. A missing weight is an error."""
    import transformers

    with quietly():
        encoder, report = transformers.AutoModel.from_pretrained(
            folder, dtype="float32", use_safetensors=True, output_loading_info=True
        )
    if missing := sorted(name for name in report["missing_keys"] if not name.startswith("pooler.")):
        raise ModelError(f"the encoder at {folder} lacks {len(missing)} of its weights, such as {missing[0]}")
    encoder.pooler = None
    return encoder


def load_tokenizer(folder: Path) -> Any:
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


@contextmanager
def quietly() -> Iterator[None]:
    """Without transformers' progress bar, and its report on the heads that a checkpoint has or lacks."""
    from transformers import logging

    verbosity, shown = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if shown:
            logging.enable_progress_bar()


def weights_hash(folder: Path) -> str:
    with (folder / WEIGHTS).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _cure(file: Path) -> str:
    """A file in the Hub cache is a link to a blob that repositories may share, so the blob has to go."""
    is_cached = any(path.name.startswith("models--") for path in file.parents)
    return f"delete {file.resolve()} so that it is downloaded again" if is_cached else "get a new copy of it"


def _fetch(name: str, file: str, revision: str, *, refresh: bool = False) -> Path:
    """A file's path in the Hub cache. With `refresh`, a cached one is used only if the Hub does not answer.

    `snapshot_download` has no time limit, and offline it can return a folder that lacks files.
    """
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.utils import logging

    cached, verbosity = None, logging.get_verbosity()
    logging.set_verbosity_error()  # or each of its retries would add two lines to our one
    try:
        cached = try_to_load_from_cache(name, file, revision=revision)
        is_enough = isinstance(cached, str) and not refresh
        return Path(str(cached) if is_enough else hf_hub_download(name, file, revision=revision))
    except Exception as error:  # the Hub client raises its HTTP library's errors as well as its own
        if isinstance(cached, str):
            return Path(cached)
        cause = error.__cause__ if isinstance(error, FileNotFoundError) and error.__cause__ else error
        raise ModelError(f"could not download {file} of the model {name} ({describe(cause)})") from error
    finally:
        logging.set_verbosity(verbosity)
