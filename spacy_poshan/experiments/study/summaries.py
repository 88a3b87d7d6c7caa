"""Headlines generated from bodies, for MuSeM. A pretrained summariser stands in for its GAN."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from hf_poshan.runtime.pretrained import pinned
from hf_poshan.training.encoder_cache import fast_matrices

from ...errors import SetupError
from ...sentences import split_sentences
from ...training.data.corpora import text_hash
from .caching import cached_map
from .config import ModelsConfig

_LENGTH = 16  # pieces in a generated headline


def summarise(bodies: Sequence[str], models: ModelsConfig, folder: Path) -> list[str]:
    if models.summariser == "lead":
        return [body[slice(*next(split_sentences(body)))] for body in bodies]
    load, length = cache(lambda: _load(models.summariser)), models.summary_pieces

    @torch.no_grad()
    def generate(batch: list[str]) -> list[str]:
        tokenizer, model = load()
        prompts = [f"summarize: {body[: 20 * length]}" for body in batch]
        inputs = tokenizer(prompts, truncation=True, max_length=length, padding=True, return_tensors="pt")
        with fast_matrices():
            made = model.generate(**inputs.to(model.device), max_new_tokens=_LENGTH, num_beams=1)
        return list(tokenizer.batch_decode(made, skip_special_tokens=True))

    return cached_map(generate, bodies, folder / f"summaries-{text_hash(f'{models.summariser} {length}')}")


def _load(name: str) -> tuple[Any, Any]:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, revision=pinned(name))
        model: Any = AutoModelForSeq2SeqLM.from_pretrained(name, revision=pinned(name))
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot load the summariser {name}: check its name and the network") from error
    return tokenizer, model.to(PartialState().device)
