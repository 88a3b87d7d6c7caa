"""A frozen encoder's output, computed once per window of text and kept on disk."""

import hashlib
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from accelerate import PartialState
from accelerate.utils import send_to_device
from tqdm import tqdm

from ..batching import Example, collate
from ..modeling_poshan import PoshanModel
from ..network import pool_words
from ..runtime.atomic import whole_file

_INPUTS = ("input_ids", "token_type_ids", "attention_mask")
_BATCH = 16


class EncoderCache:
    """Runs on the same encoder share a folder."""

    def __init__(self, folder: Path, model: PoshanModel) -> None:
        self._folder = folder / str(model.config.encoder_sha256)[:16]
        self._model = model

    def encode(self, examples: Sequence[Example]) -> list[Example]:
        """The examples with `word_vectors` [N, H], held in a scratch file, for the encoder's inputs."""
        with PartialState().main_process_first(), fast_matrices():
            self._fill(examples)
        width = self._model.config.word_size
        ends = np.cumsum([int(example["piece_words"].max()) + 1 for example in examples])
        with tempfile.TemporaryFile(dir=self._folder) as file:
            table = np.asarray(np.memmap(file, np.float16, "w+", shape=(ends[-1], width)))
        encoded = []
        for example, vectors in zip(examples, np.split(table, ends[:-1]), strict=True):
            states = np.zeros((1, *example["input_ids"].shape, width), np.float16)
            for place, window in enumerate(_windows(example)):
                states[0, place, : window["input_ids"].size] = np.load(self._path(window))
            words = collate([{"piece_words": example["piece_words"]}])
            vectors[:] = pool_words(torch.from_numpy(states), words)[0].numpy()
            encoded.append(without_tokens(example) | {"word_vectors": vectors})
        return encoded

    @torch.no_grad()
    def _fill(self, examples: Iterable[Example]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        model = self._model.to(PartialState().device).eval()
        windows = {self._path(window): window for example in examples for window in _windows(example)}
        missing = sorted(
            (path for path in windows if not path.exists()), key=lambda path: windows[path]["input_ids"].size
        )
        for start in tqdm(range(0, len(missing), _BATCH), "Encoding", disable=not missing, mininterval=2):
            paths = missing[start : start + _BATCH]
            batch = send_to_device(collate([windows[path] for path in paths]), model.device)
            states = model.encode(batch["input_ids"], batch).half().cpu().numpy()
            for path, state in zip(paths, states, strict=True):
                with whole_file(path) as draft:
                    np.save(draft, state[0, : windows[path]["input_ids"].size])

    def _path(self, window: Example) -> Path:
        pieces = np.stack([window["input_ids"], window["token_type_ids"]]).astype(np.int32)
        return self._folder / f"{hashlib.sha256(pieces.tobytes()).hexdigest()[:32]}.npy"


def without_tokens(example: Example) -> Example:
    """All of an example that the layers above the encoder read."""
    return {key: array for key, array in example.items() if key not in (*_INPUTS, "piece_words")}


def fast_matrices() -> torch.autocast:
    """bfloat16 for a frozen pretrained network, on a device that has instructions for it."""
    device = PartialState().device.type
    cpu = device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(
        device,
        torch.bfloat16,
        cpu or (device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)),
    )


def _windows(example: Example) -> Iterable[Example]:
    for place, length in enumerate(np.count_nonzero(example["attention_mask"], axis=1)):
        yield {key: example[key][place : place + 1, :length] for key in _INPUTS}
