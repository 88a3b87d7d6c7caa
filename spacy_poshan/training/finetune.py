"""Tuning a trained model on a user's labelled headlines: its fusion, and if asked its verifier."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from hf_poshan.runtime.atomic import whole_file
from hf_poshan.runtime.folders import FUSION, TRAINED, locate

from ..checking.article import Article
from ..checking.assessment import Assessment
from ..checking.checker import GROUP_VERIFIED, Checker
from ..checking.claims import without_headline
from ..checking.facts.numbers.reader import model_errors
from ..checking.fusion import Fusion
from ..checking.screening import screen
from ..errors import InputError
from ..types import Claim
from .evaluation.assess import describe_systems, measured
from .evaluation.labelled import LabelledSet
from .fusion import FusionExample, fit_faults, fit_support
from .verifier.calibration import Weights, within_budget, worst_logit
from .verifier.finetune import tune_verifier

RECORD = "finetuning.json"
_FALSE_ALARMS = 0.02  # tuning may raise the share of sound headlines flagged this far, and no further
_FUSION_SHARE = 0.3  # of the training articles, which a tuned verifier has not seen and so scores honestly


@dataclass(frozen=True)
class Tuning:
    model: str = "default"
    verifier: bool = False
    #: A label says whether the article bears all of the headline out, not whether it contradicts it.
    strict: bool = False
    pull: float = 10.0
    seed: int = 0


def tune(train: LabelledSet, test: LabelledSet, tuning: Tuning, output: Path) -> dict[str, Any]:
    """Write the tuned model's folder, whole or not at all, and measure both models on `test`."""
    with whole_file(output.resolve()) as draft, model_errors():
        draft.mkdir()
        checker = Checker.load(tuning.model, strict=tuning.strict)
        source, verifiers = locate(tuning.model), checker.fusion.verifiers
        if tuning.strict and not verifiers:
            raise InputError(f"--strict tunes how the verifier is weighed, and {tuning.model} has none")
        if tuning.verifier and not (verifiers and (source / verifiers[0] / TRAINED).is_file()):
            raise InputError(f"--verifier starts from a verifier's adapter, and {tuning.model} has none")
        parts = train.split(_FUSION_SHARE, tuning.seed) if tuning.verifier else None
        _copy(source, checker.fusion, draft)
        before = measured(test, checker)
        if parts:
            tune_verifier(draft / verifiers[0], parts[0], strict=tuning.strict, seed=tuning.seed)
            checker = Checker.around(checker.reader, draft, checker.options)
        fitted_on = parts[1] if parts else train
        fusion = _refit(checker.fusion, list(_assessed(fitted_on, checker)), tuning)
        fusion.save(draft / FUSION)
        after = measured(test, Checker(checker.reader, fusion, checker.verifiers, checker.options))
        result = {
            "name": train.name,
            **asdict(tuning),
            "trained_on": len(train.items),
            "held_out": len(test.items),
            "systems": {"before": before, "after": after},
        }
        (draft / RECORD).write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")
    return result


def describe_tuning(result: dict[str, Any]) -> Iterator[str]:
    yield "{name}: tuned on {trained_on:,} stories, and measured on {held_out:,} of other articles".format(
        **result
    )
    yield from describe_systems(result["systems"])
    before, after = (system["measures"]["balanced_accuracy"] for system in result["systems"].values())
    if after["value"] <= before["value"]:
        yield "Tuning did not raise the balanced accuracy on the held-out stories."
    elif after["low"] <= before["value"] or after["value"] <= before["high"]:
        yield "The gain in balanced accuracy is within the intervals: it may be chance."


def _copy(source: Path, fusion: Fusion, target: Path) -> None:
    """Settings, weights and tokenizers. A model card would describe another model."""
    for part in ("", *fusion.verifiers):
        (target / part).mkdir(parents=True, exist_ok=True)
        for file in (source / part).iterdir():
            if file.suffix in (".json", ".safetensors") and not file.match("fusion.*.json"):
                shutil.copyfile(file, target / part / file.name)
    fusion.save(target / FUSION)


def _assessed(labelled: LabelledSet, checker: Checker) -> Iterator[tuple[Assessment, bool]]:
    """What the readers make of each story that can be checked, and whether it is incongruent."""
    items = tqdm(labelled.items, "Reading", delay=5, leave=False, disable=None)
    read = ((item, Article(without_headline(item.story.body, item.story.headline))) for item in items)
    usable = ((item, article) for item, article in read if not screen(item.story.headline, article))
    while group := list(islice(usable, GROUP_VERIFIED)):
        found = checker.assess([(Claim(item.story.headline, 0), article) for item, article in group])
        yield from zip(found, (item.incongruent for item, _ in group), strict=True)


def _refit(fusion: Fusion, found: Sequence[tuple[Assessment, bool]], tuning: Tuning) -> Fusion:
    if len({wrong for _, wrong in found}) < 2:
        raise InputError(
            "too few of these stories can be checked: they must be in English, with their articles"
        )
    once = [(replace(item, entailments=item.entailments[:1]), wrong) for item, wrong in found]
    twice = [(item, wrong) for item, wrong in found if len(item.entailments) > 1]
    return replace(
        fusion,
        weights=_fit(fusion.weights, once, tuning),
        second_weights=_fit(fusion.second_weights, twice, tuning),
        cascade=None,  # it was fitted to other weights, and to other kinds of fault
    )


def _fit(start: Weights, found: Sequence[tuple[Assessment, bool]], tuning: Tuning) -> Weights:
    """A labelled file has more wrong headlines than a desk does, and a plain fit to it would cry wolf."""
    if tuning.strict:
        return fit_support(
            start, [FusionExample.of(item, None, not wrong) for item, wrong in found], tuning.pull
        )
    examples = [FusionExample.of(item, wrong) for item, wrong in found]
    sound = [example for example in examples if not example.wrong]

    def alarms(weights: Weights) -> int:
        return sum(worst_logit(weights, example) >= 0 for example in sound)

    weights = fit_faults(start, examples, tuning.pull)
    budget = max(alarms(start), int(_FALSE_ALARMS * len(sound)), 1)
    return within_budget(weights, sound, budget) if alarms(weights) > budget else weights
