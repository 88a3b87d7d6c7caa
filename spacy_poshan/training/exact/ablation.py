"""What each part of the exact reader is worth: `poshan evaluate --ablation`."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np

from hf_poshan.configuration_poshan import PARTS
from hf_poshan.modeling_poshan import PoshanModel
from hf_poshan.runtime.folders import locate

from ...checking.checker import Checker
from ...checking.facts.numbers.reader import ExactReader
from ...types import CheckOptions, Verdict
from ..evaluation.labelled import LabelledSet
from ..evaluation.measures import point_measures
from .calibration import fit_judge, network_outputs
from .config import CalibrationConfig, TrainConfig
from .examples import EncodedExample
from .train import make_examples, read_sources
from .trainer import with_patterns


def ablate(
    sets: Sequence[LabelledSet], model: str | None, config: Path | None, data: Path, threshold: float | None
) -> Iterator[dict[str, Any]]:
    """A row for each variant. Without `config`, the settings are those that the model records."""
    settings = TrainConfig.read(config) if config else TrainConfig.recorded(locate(model))
    held_out, whole = read_sources(settings, data)[1], ExactReader.load(model)
    examples = make_examples(held_out, whole.model.config, settings, augment=False)
    for name, variant in _variants(whole.model, examples, settings.calibration):
        checker = Checker(ExactReader(variant, whole.inputs), options=CheckOptions(threshold))
        yield {"without": name, **{labelled.name: _measures(labelled, checker) for labelled in sets}}


def describe_variant(result: dict[str, Any]) -> Iterator[str]:
    """The lines of a row of `ablate`."""
    yield f"Without {result['without']}"
    for name, measures in list(result.items())[1:]:
        yield f"  {name:<36}" + "  ".join(f"{key} {value:.3f}" for key, value in measures.items())


def _variants(
    model: PoshanModel, examples: list[EncodedExample], calibration: CalibrationConfig
) -> Iterator[tuple[str, PoshanModel]]:
    """The network is not trained again. The judge is, for the whole model too, so that rows compare."""
    outputs = network_outputs(model, with_patterns(examples, model.config.patterns))
    whole: Any = deepcopy(model)
    fit_judge(whole.network.judge, outputs, examples, calibration)
    yield "nothing", whole
    for part in PARTS:
        variant = deepcopy(whole)
        variant.network.judge.parts = [other for other in PARTS if other != part]
        fit_judge(variant.network.judge, outputs, examples, calibration)
        yield part, variant
    for guides in (*([guide] for guide in model.config.guides), model.config.guides):
        variant = deepcopy(whole)
        for guide in guides:
            del variant.network.hierarchy.word_attention[guide]
            del variant.network.hierarchy.sentence_attention[guide]
        yield f"{', '.join(guides)} attention", variant


def _measures(labelled: LabelledSet, checker: Checker) -> dict[str, float]:
    verdicts = checker.check(item.story for item in labelled.items)
    scores = np.array([verdict.score for verdict in verdicts if isinstance(verdict, Verdict)])
    truth = np.array([item.incongruent for item in labelled.items])
    found = point_measures(truth, scores, checker.threshold, np.ones(len(truth)))
    return {key: round(found[key], 4) for key in ("macro_f1", "auc", "false_alarms") if key in found}
