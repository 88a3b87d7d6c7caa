"""The table of docs/accuracy.md: each model's decision, fitted and cross-validated on labelled sets."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...checking.decision import Decision, Ruling, Weights
from ...errors import InputError
from ...types import Story
from ..data.pairs import read_pairs, story_key
from ..evaluation.measures import calibration_error, point_measures
from ..notices import notice
from .fit import Example, Fitting, fit_decision
from .readings import StoredReadings
from .sets import Row, file_rows, pair_rows
from .synthetic import SYNTHETIC, synthetic_rows

_KINDS = ("number", "clash", "name", "date", "quote", "conflict", "statement", "unrelated", "support")
#: Alone, the exact reader keeps its own calibration, and only these are fitted beside it.
_BESIDE_EXACT = ("teaser", "teaser_exact", "uncovered")
_VERIFIERS = ("word", "entailed", "contradicted")  # how the names of their logits begin
_UNVERIFIED_TICK = 0.9  # without a verifier, nothing but a copy of a sentence earns so much support


@dataclass(frozen=True)
class DecisionTraining:
    """The settings of configs/decision.toml, which describes them."""

    fitted: dict[str, list[float]] = field(default_factory=dict)
    measured: list[str] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    by_kind: list[str] = field(default_factory=list)
    most_rows: dict[str, int] = field(default_factory=dict)
    false_alarms: dict[str, float] = field(default_factory=dict)
    wrong_ticks: dict[str, float] = field(default_factory=dict)
    l2: float = 1.0
    folds: int = 4


class Case(NamedTuple):
    row: Row
    example: Example


def read_cases(config: DecisionTraining, sets: Path, data: Path, readings: StoredReadings) -> list[Case]:
    cases = []
    for name in dict.fromkeys([*config.fitted, *config.measured]):
        rows = list(islice(_rows(name, sets, data), config.most_rows.get(name)))
        if not rows:
            notice(f"the set {name} is left out: it is in neither {sets} nor {data}")
        stories = [Story(row.claim, row.body, is_source=row.is_source) for row in rows]
        is_summary = name in config.summaries
        for row, claims in zip(rows, readings.read(name, stories, summary=is_summary), strict=True):
            weight = config.fitted.get(name, (0, 0))[row.supported is False]
            stages, sentences = ((), claims) if is_summary or not claims else (claims[0], ())
            example = Example(stages, row.wrong, row.supported, weight, name, row.spans, row.fault, sentences)
            cases.append(Case(row, example))
    if not cases:
        raise InputError(f"{sets} holds none of the sets that the config names")
    return cases


def refit(
    shape: Decision, cases: Sequence[Case], config: DecisionTraining, without: Collection[str]
) -> Decision:
    """A decision with the verifiers and the band of doubt of `shape`, that weighs no feature of `without`."""
    examples = [e for _, e in cases if (e.stages or e.sentences) and e.set in config.fitted]

    def is_weighed(kind: str, name: str) -> bool:  # a misspelling is no less sure where a verifier misses it
        return name not in without and not (kind == "conflict" and name.startswith(_VERIFIERS))

    if shape.verifiers:
        fitting = Fitting(config.l2, config.false_alarms, config.wrong_ticks, is_weighed)
        blank: Weights = {kind: {} for kind in _KINDS}
        second = blank if shape.verifiers[1:] else {}
        start = Decision(
            blank, shape.verifiers, second_weights=second, doubt=shape.doubt, sure_support=shape.sure_support
        )
        return fit_decision(start, examples, fitting)
    exact: Weights = {kind: {"exact": 1.0} for kind in ("number", "statement", "unrelated")}

    def is_free(kind: str, name: str) -> bool:
        return name not in without and (
            kind not in exact or name in _BESIDE_EXACT or (kind, name) == ("number", "outdated")
        )

    start = Decision(exact | {"conflict": {}, "support": {}}, tick=_UNVERIFIED_TICK)
    return fit_decision(start, [e for e in examples if e.stages], Fitting(config.l2, is_free=is_free))


def cross_validate(
    decision: Decision, cases: Sequence[Case], config: DecisionTraining, without: Collection[str]
) -> list[Ruling]:
    """Folds are split by article. A set that nothing is fitted on gets the rulings of `decision` itself."""
    folds = [int(story_key(case.row.body), 16) % config.folds for case in cases]
    others = (
        [case for case, own in zip(cases, folds, strict=True) if own != fold] for fold in range(config.folds)
    )
    fitted = [refit(decision, part, config, without) for part in others]
    return [
        case.example.ruled_by(fitted[fold] if case.example.set in config.fitted else decision)
        for case, fold in zip(cases, folds, strict=True)
    ]


def table(cases: Sequence[Case], rulings: dict[str, list[Ruling]], config: DecisionTraining) -> Iterator[str]:
    """Markdown, with a column for each model."""
    cells: dict[tuple[str, str], list[str]] = defaultdict(list)
    for own in rulings.values():
        for name in config.measured:
            found = [(case.row, r) for case, r in zip(cases, own, strict=True) if case.example.set == name]
            for measure, value in _measures(
                found, by_kind=name in config.by_kind, strict=name in config.summaries
            ):
                cells[name, measure].append(value)
        fitted = [(case.example, r) for case, r in zip(cases, own, strict=True) if case.example.weight]
        for measure, value in _calibration(fitted):
            cells["All that are fitted on", measure].append(value)
    yield f"| Set | Measure | {' | '.join(f'`{model}`' for model in rulings)} |"
    yield "|---" * (2 + len(rulings)) + "|"
    last = None
    for (name, measure), values in cells.items():
        yield f"| {name if name != last else ''} | {measure} | {' | '.join(values)} |"
        last = name


def _rows(name: str, sets: Path, data: Path) -> Iterator[Row]:
    if name not in SYNTHETIC and not name.startswith("held-out-"):
        return iter(file_rows(name, sets, data))
    pairs = [pair for pair in read_pairs(data) if pair.held_out]
    if name in SYNTHETIC:
        return synthetic_rows(name, pairs)
    own = [pair for pair in pairs if name == f"held-out-{pair.part}"]
    return pair_rows(sorted(own, key=lambda pair: pair.story))  # so that the first rows are a fair sample


def _measures(
    found: Sequence[tuple[Row, Ruling]], *, by_kind: bool, strict: bool
) -> Iterator[tuple[str, str]]:
    def shares(rulings: Sequence[Ruling]) -> str:
        statuses = [ruling.status for ruling in rulings]
        return "; ".join(f"{statuses.count(s) / len(statuses):.1%}" for s in ("contradicted", "supported"))

    wrong = np.array([row.supported is False for row, _ in found])
    for title, is_wrong in (("Sound", False), ("Wrong", True)):
        if own := [ruling for row, ruling in found if (row.supported is False) == is_wrong]:
            yield f"{title} ({len(own):,}): flagged; ticked", shares(own)
    if wrong.any() and not wrong.all():
        stopped = np.array(
            [r.status != "supported" if strict else r.status == "contradicted" for _, r in found]
        )
        doubts = np.array([1 - ruling.support for _, ruling in found])
        measures = point_measures(wrong, doubts, 0.5, np.ones(len(found)), stopped)
        title, key = (
            ("Balanced accuracy of `--strict`", "balanced_accuracy") if strict else ("Macro-F1", "macro_f1")
        )
        yield f"{title}; AUC of `support`", f"{measures[key]:.3f}; {measures['auc']:.3f}"
    for kind in sorted({row.kind for row, _ in found if row.kind and by_kind}):
        own = [ruling for row, ruling in found if row.kind == kind]
        yield f"… `{kind}` ({len(own)})", shares(own)


def _calibration(found: Sequence[tuple[Example, Ruling]]) -> Iterator[tuple[str, str]]:
    for name, label in (("score", "wrong"), ("support", "supported")):
        known = [
            (getattr(e, label), getattr(r, name), e.weight) for e, r in found if getattr(e, label) is not None
        ]
        if known:
            yield f"Calibration error of `{name}`", f"{calibration_error(*np.array(known).T):.3f}"
