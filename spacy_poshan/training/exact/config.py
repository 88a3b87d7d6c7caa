"""The settings that train the default model. `configs/default.toml` holds the shipped model's."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from hf_poshan.training.loop import Schedule

from ..config import read_config

#: Names in the `training.json` of release 0.1.0.
_RENAMED = {
    "lessons": "data",
    "shares": "sampling",
    "judging": "calibration",
    "stray": "mismatched",
    "denied": "negated",
}


@dataclass(frozen=True)
class DataConfig:
    corpora: list[Literal["numhg", "allsides", "fnc1"]] = field(
        default_factory=lambda: ["numhg", "allsides", "fnc1"]
    )
    articles: NonNegativeInt = 0  # at most this many of each corpus; 0 is all
    rounds: PositiveInt = 4  # how many times each article is edited afresh
    held_out: PositiveFloat = 0.14  # the share of articles kept for early stopping and calibration
    words: NonNegativeInt = 0  # about how many words of a body an example has; 0 is as many as a check reads


@dataclass(frozen=True)
class SamplingConfig:
    """The share of each kind of example that is kept. Published headlines with a number all are."""

    plain: NonNegativeFloat = 1.0  # published headlines without a number
    edited: NonNegativeFloat = 1.0  # the network cannot see a wrong value, so these are like their originals
    mismatched: NonNegativeFloat = 1.0  # headlines of other stories
    negated: NonNegativeFloat = 1.0
    clause: NonNegativeFloat = 1.0
    stance: NonNegativeFloat = 1.0  # FNC-1's pairs


@dataclass(frozen=True)
class CalibrationConfig:
    """The weight of each fault beside a weight of 1 for sound headlines. Less weight, fewer false alarms."""

    number: NonNegativeFloat = 0.6
    unrelated: NonNegativeFloat = 0.02
    contradiction: NonNegativeFloat = 0.006
    penalty: NonNegativeFloat = 1e-3  # on the squares of the judge's weights


@dataclass(frozen=True)
class TrainConfig:
    model: dict[str, Any] = field(default_factory=dict)  # arguments of PoshanConfig
    data: DataConfig = DataConfig()
    sampling: SamplingConfig = SamplingConfig()
    schedule: Schedule = Schedule(  # noqa: RUF009
        epochs=1, batch_size=128, learning_rate=6e-4, checks_per_epoch=4, workers=2
    )
    calibration: CalibrationConfig = CalibrationConfig()

    @classmethod
    def read(cls, path: Path | None) -> "TrainConfig":
        return read_config(cls, path)


def read_record(folder: Path) -> dict[str, Any]:
    """A model's `training.json`, under today's names."""
    return json.loads(
        (folder / "training.json").read_bytes(),
        object_pairs_hook=lambda pairs: {_RENAMED.get(name, name): value for name, value in pairs},
    )
