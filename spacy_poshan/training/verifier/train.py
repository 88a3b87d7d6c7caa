"""Tuning the verifier, and writing its adapter."""

import json
import shutil
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from accelerate import PartialState
from accelerate.utils import set_seed
from pydantic import NonNegativeInt

from hf_poshan.runtime.adapters import trained_weights
from hf_poshan.runtime.storage import save_compact
from hf_poshan.runtime.verifier_storage import base_folder, new_verifier, reopen_verifier
from hf_poshan.training.deberta_int8 import in_8_bits
from hf_poshan.training.loop import Schedule, fit

from ...checking.premises import PairEncoder
from ...errors import InputError
from ..corpora import text_hash
from .examples import collate_rows, make_example
from .sources import SOURCES, check_sources, desk


@dataclass(frozen=True)
class VerifierTraining:
    """The tables of configs/verifier.toml."""

    twins: dict[str, NonNegativeInt] = field(default_factory=dict)
    model: dict[str, Any] = field(default_factory=dict)
    schedule: Schedule = field(default_factory=Schedule)
    passage_share: float = 1.0
    dev_twins: int = 40

    def __post_init__(self) -> None:
        check_sources(self.twins)


def train(config: VerifierTraining, data: Path, output: Path, start: Path | None = None) -> None:
    """`start` is a tuned verifier to go on from, whose settings then hold."""
    seed = config.schedule.seed
    set_seed(seed)
    model = reopen_verifier(start) if start else new_verifier(**config.model)
    encode = PairEncoder(base_folder(model.config))
    twins = {
        name: list(islice(SOURCES[name](data, Random(f"{seed} {name}")), count))
        for name, count in config.twins.items()
    }
    examples = [
        make_example(pair, encode, config.passage_share if name == "desk" else 1)
        for name, pairs in twins.items()
        for pair in pairs
    ]
    dev = [
        make_example(pair, encode, 1)
        for pair in islice(desk(data, Random(seed), held_out=True), config.dev_twins)
    ]
    if not examples or not dev:
        raise InputError(
            f"{data} holds none of the stories to train on: run `poshan download numhg allsides`"
        )
    work = output / "checkpoints" / text_hash(json.dumps(asdict(config), sort_keys=True))
    with in_8_bits(model):
        progress = fit(model, examples, dev, config.schedule, work, collate_rows)
    if PartialState().is_main_process:
        save_compact(model.config, trained_weights(model), output)
        record = {**asdict(config), "twins": {name: len(pairs) for name, pairs in twins.items()}}
        if start and (start / "training.json").is_file():
            record["start"] = json.loads((start / "training.json").read_bytes())
        (output / "training.json").write_text(
            json.dumps({**record, "history": progress.history}, indent=2) + "\n"
        )
        shutil.rmtree(work.parent)
