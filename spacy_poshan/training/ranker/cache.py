"""What the encoder makes of whole corpora, computed once."""

import hashlib
import json
from collections.abc import Callable, Sequence

import numpy as np
from platformdirs import user_cache_path
from tqdm import tqdm

from hf_poshan.runtime.atomic import whole_file
from hf_poshan.runtime.pretrained import MINILM_SHA256

from ...checkworthy.embedding import LAYERS, embed, plain

_CHUNK = 4000


def cached_embeddings(texts: Sequence[str], adapter: bytes = b"") -> np.ndarray:
    """In single precision, so that every processor gives the same study."""

    def encode() -> np.ndarray:
        starts = tqdm(range(0, len(texts) or 1, _CHUNK), desc="Encoding", leave=False, disable=None)
        return np.concatenate([embed(texts[start : start + _CHUNK], adapter, exact=True) for start in starts])

    return cached([LAYERS, hashlib.sha256(adapter).hexdigest(), [plain(text) for text in texts]], encode)


def cached(key: object, compute: Callable[[], np.ndarray]) -> np.ndarray:
    """`key` is all that the result depends on besides the pretrained encoder, as JSON can hold it."""
    name = hashlib.sha256(json.dumps([MINILM_SHA256, key]).encode()).hexdigest()[:32]
    path = user_cache_path("poshan") / "checkworthy" / f"{name}.npy"
    if not path.is_file():
        with whole_file(path) as draft:
            np.save(draft, compute())
    return np.load(path)
