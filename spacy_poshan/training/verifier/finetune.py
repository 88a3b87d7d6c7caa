"""Tuning a verifier's adapter further, on a user's labelled headlines."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from hf_poshan.batching import Example
from hf_poshan.runtime.adapters import trained_weights
from hf_poshan.runtime.storage import save_compact
from hf_poshan.runtime.verifier_storage import base_folder, reopen_verifier
from hf_poshan.training.deberta_int8 import in_8_bits
from hf_poshan.training.loop import Schedule, fit

from ...checking.claims import without_headline
from ...checking.verifier.encoding import PairEncoder
from ..evaluation.labelled import LabelledSet
from .examples import (
    CONTRADICTED,
    NOT_CONTRADICTED,
    NOT_SUPPORTED,
    SUPPORTED,
    Labelled,
    collate_rows,
    make_example,
)

_ALIKE = 0.7  # how like a wrong headline a sound one must be to count as its correction


def tune_verifier(folder: Path, train: LabelledSet, *, strict: bool, seed: int) -> None:
    """One pass over `train`, which replaces the adapter in `folder`."""
    model = reopen_verifier(folder)
    encode = PairEncoder(base_folder(model.config))
    examples = list(_examples(train, encode, strict))
    schedule = Schedule(seed=seed, epochs=1, batch_size=8, accumulation=2, learning_rate=5e-4)
    with tempfile.TemporaryDirectory() as checkpoints, in_8_bits(model):
        fit(model, examples, [], schedule, Path(checkpoints), collate_rows)
    save_compact(model.config, trained_weights(model), folder)


def _examples(labelled: LabelledSet, encode: PairEncoder, strict: bool) -> Iterator[Example]:
    """Only twins teach the word heads: shown sound headlines alone, they would learn to blame nothing."""
    sound, wrong = (SUPPORTED, NOT_SUPPORTED) if strict else (NOT_CONTRADICTED, CONTRADICTED)
    headlines: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    for item in labelled.items:
        headlines[item.article, item.incongruent].append(item.story.headline)
    for item in labelled.items:
        headline = item.story.headline
        twins = get_close_matches(headline, headlines[item.article, not item.incongruent], 1, _ALIKE)
        body = without_headline(item.story.body, headline)
        corrected = twins[0] if twins and item.incongruent else None
        example = make_example(
            [Labelled(headline, body, wrong if item.incongruent else sound, corrected)], encode
        )
        yield {**example, "judged": example["judged"] * len(twins)}
