"""Fitting the fusion of the shipped models on labelled sets that neither reader was trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from hf_poshan.runtime.folders import STUDENT, fusion_file

from ...checking.article import Article
from ...checking.assessment import Assessment, Fault, Features
from ...checking.cascade import skim
from ...checking.checker import Checker
from ...checking.claims import without_headline
from ...checking.fusion import Fusion, weigh
from ...checking.scoring import Scored
from ...checking.screening import coverage
from ...checking.verifier.encoding import Span
from ...checking.verifier.inference import Verifier
from ...errors import InputError
from ...types import Claim, Comparison
from ..data.corpora import read_jsonl
from ..data.pairs import HeadlinePair, read_pairs
from ..fusion import FusionExample, fit_faults, fit_support
from .cascade import CascadeExample, fit_cascade
from .examples import differences

Weights = dict[str, Features]
_BATCH = 32
#: Set, not fitted: no labelled set has misspellings, and published headlines that have one count as sound.
#: A number's clash keeps the exact reader's own logit.
CONFLICT = {"bias": 1.5, "exact": 1.0}


@dataclass(frozen=True)
class FusionTraining:
    """The settings of configs/fusion.toml."""

    #: For each file, the weights of a sound claim and of a wrong one. "held-out" and "additions" are our own.
    sets: dict[str, list[float]] = field(default_factory=dict)
    #: The share of the sound headlines of `published` that the default threshold may flag.
    false_alarms: float = 0.015
    published: str = "published-dev"
    pull: float = 0.5
    #: How firmly the weights for two verifiers are held to those for one.
    second_pull: float = 4.0
    #: The share of the wrong claims that the cascade may pass where the full reading would not.
    cascade_loss: float = 0.005


@dataclass(frozen=True)
class Row:
    set: str
    claim: str
    body: str
    wrong: bool | None
    supported: bool | None
    #: Where the fault is, or its kind, if that is known.
    spans: Sequence[Span] = ()
    kind: str | None = None


def calibrate(config: FusionTraining, data: Path, sets: Path, model: str) -> None:
    """Write the model's fusion file anew. "accurate" builds on the default's, so that comes first."""
    if model != "fast" and fusion_file(model) == fusion_file("fast"):
        raise InputError(f"{model} has no fusion.json to fit: it holds an exact reader alone")
    checker = Checker.load(model)
    if len(checker.verifiers) > 1:
        checker.fusion = replace(checker.fusion, weights=Fusion.load(fusion_file("default")).weights)
    rows = [row for name in config.sets for row in read_set(name, data, sets)]
    assessments = [
        item
        for start in tqdm(range(0, len(rows), _BATCH), "Reading")
        for item in checker.assess(list(map(_pair, rows[start : start + _BATCH])))
    ]
    fusion = refit(checker.fusion, config, rows, assessments)
    fusion = replace(fusion, cascade=None)
    if len(checker.verifiers) == 1 and (checker.verifiers[0].folder / STUDENT).is_file():
        examples = list(cascade_examples(rows, assessments, checker.verifiers[0], fusion))
        fusion = replace(fusion, cascade=fit_cascade(examples, config.published, config.cascade_loss))
    fusion.save(fusion_file(model))


def cascade_examples(
    rows: Sequence[Row], items: Sequence[Assessment], verifier: Verifier, fusion: Fusion
) -> Iterator[CascadeExample]:
    for row, item, skimmed in zip(rows, items, skim(items, verifier, fusion), strict=True):
        wrong = bool(row.wrong) or row.supported is False
        yield CascadeExample(row.set, wrong, Scored.by(fusion, item), skimmed)


def refit(fusion: Fusion, config: FusionTraining, rows: Sequence[Row], items: Sequence[Assessment]) -> Fusion:
    examples = [_example(row, item, config) for row, item in zip(rows, items, strict=True)]
    published = [example for row, example in zip(rows, examples, strict=True) if row.set == config.published]
    budget = int(config.false_alarms * len(published))
    if not fusion.verifiers:  # alone, the exact reader keeps its own calibration
        return replace(fusion, weights=fit_support(fusion.weights, examples, config.pull))
    if len(fusion.verifiers) == 1:
        start: Weights = {head: {} for head in fusion.weights} | {
            "number": {"exact": 1.0},
            "conflict": CONFLICT,
        }
        weights = within_budget(fit_faults(start, examples, config.pull), published, budget)
        return replace(fusion, weights=fit_support(weights, examples, config.pull))
    twice, published_twice = (
        [e for e in group if "entailed_2" in e.features] for group in (examples, published)
    )
    budget -= sum(worst_logit(fusion.weights, e) >= 0 for e in published if "entailed_2" not in e.features)
    weights = within_budget(
        fit_faults(fusion.weights, twice, config.second_pull), published_twice, max(budget, 0)
    )
    return replace(fusion, second_weights=fit_support(weights, twice, config.second_pull))


def read_set(name: str, data: Path, sets: Path) -> Iterator[Row]:
    """Headlines are congruent or incongruent, and summaries supported or unsupported."""
    if name == "held-out":
        for pair in (pair for pair in read_pairs(data) if pair.held_out):
            yield Row(name, pair.sound, pair.body, False, True)
            yield Row(
                name, pair.wrong, pair.body, True, False, [s for s, _ in differences(pair.wrong, pair.sound)]
            )
        return
    if name == "additions":
        yield from _additions([pair for pair in read_pairs(data) if pair.held_out])
        return
    folder = sets if (sets / f"{name}.jsonl.gz").is_file() else data / "faithfulness"
    for row in read_jsonl(folder / f"{name}.jsonl.gz"):
        claim, body = row.get("headline") or row.get("sentence") or row["claim"], row["body"]
        if row["label"] in ("supported", "unsupported"):
            yield Row(name, claim, body, None, row["label"] == "supported")
        elif row["label"] == "congruent":  # a published headline may know more than its article
            yield Row(name, claim, body, False, True if "kind" in row else None)
        else:
            at = claim.find(row["wrong"]) if row.get("wrong") else -1
            spans = [(at, at + len(row["wrong"]))] if at >= 0 else []
            kind = "number" if row.get("edit") else None if "kind" in row else "unrelated"
            yield Row(name, claim, body, True, False if spans else None, spans, kind)


def _additions(pairs: Sequence[HeadlinePair]) -> Iterator[Row]:
    """Synthetic: a sound headline that ends with words of another story's. It is unsupported, not wrong."""
    rng = Random(0)
    for pair in pairs:
        other = rng.choice(pairs)
        words = " ".join(other.sound.split()[-rng.randint(3, 5) :])
        if words.islower() and not any(map(str.isdigit, words)) and coverage(words, Article(pair.body)) < 0.4:
            yield Row(
                "additions",
                f"{pair.sound}, {rng.choice(('as', 'after', 'amid'))} {words}",
                pair.body,
                False,
                False,
            )


def _pair(row: Row) -> tuple[Claim, Article]:
    return Claim(row.claim, 0), Article(without_headline(row.body, row.claim))


def _example(row: Row, item: Assessment, config: FusionTraining) -> FusionExample:
    kinds = {fault.kind for fault in item.faults()}

    def is_suspect(fault: Fault) -> bool | None:
        if row.kind in kinds:
            return fault.kind == row.kind or (False if fault.kind == "unrelated" else None)
        if fault.fact is None or not row.spans:
            return fault.kind != "unrelated"
        mention = fault.fact.claimed if isinstance(fault.fact, Comparison) else fault.fact.mention
        reach = 10 if fault.kind == "number" else 0  # its bound or unit
        return any(start < mention.end + reach and mention.start - reach < end for start, end in row.spans)

    weight = config.sets[row.set][bool(row.wrong) or row.supported is False]
    return FusionExample.of(item, row.wrong, row.supported, weight, is_suspect)


def within_budget(weights: Weights, sound: Sequence[FusionExample], budget: int) -> Weights:
    """All logits move alike, as if wrong headlines were rarer or commoner, until `budget` are flagged."""
    logits = sorted((worst_logit(weights, example) for example in sound), reverse=True)
    shift = float(np.mean(logits[max(budget - 1, 0) : budget + 1])) if logits else 0.0
    return {
        head: features
        if head in ("support", "conflict")
        else features | {"bias": round(features.get("bias", 0) - shift, 4)}
        for head, features in weights.items()
    }


def worst_logit(weights: Weights, example: FusionExample) -> float:
    return max(weigh(weights[kind], features) for kind, features, _ in example.faults)
