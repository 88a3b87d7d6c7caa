"""Each model's figures on the test split, and the tests against its rival's."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import evaluate
import numpy as np

from .catalogue import MODELS
from .pairs import Corpus, Pair
from .runs import Run
from .significance import auc_interval, paired_t_test

_FOLDS = 10
_LEAST_SEEDS = 3
Result = dict[str, Any]


@cache
def load_metric() -> evaluate.EvaluationModule:
    return evaluate.load(str(Path(__file__).with_name("incongruence.py")), keep_in_memory=True)


def measure_runs(corpus: Corpus, runs: dict[str, list[Run]]) -> dict[str, Result]:
    """An ablation's rival is the whole model, and that of any other trained model is the default."""
    results = {name: _measure(corpus, found) for name, found in runs.items()}
    for name, result in results.items():
        group = MODELS[name].group
        rival = name.partition("-")[0] if group == "ablations" else "default"
        if rival != name and rival in results and group != "shipped":
            result["t_test"] = {"against": rival, **_t_test(result, results[rival])}
            if group == "ablations":
                result["auc_lost"] = _interval(corpus.splits["test"], runs[rival], runs[name])
    return results


def _measure(corpus: Corpus, runs: list[Run]) -> Result:
    """Means over seeds, and macro-F1 for each seed and for each fold of the test split's articles."""
    metric, test = load_metric(), corpus.splits["test"][: len(runs[0]["test"])]
    labels = np.array([pair.target for pair in test])
    thresholds = [run.get("threshold", 0.5) for run in runs]  # release 0.1.0 chose none
    margins = np.array([run["test"] for run in runs]) - np.array(thresholds)[:, None]
    seeds = [metric.compute(predictions=row, references=labels, threshold=0) for row in margins]
    folds = np.unique([pair.group for pair in test], return_inverse=True)[1] % _FOLDS
    by_fold = [
        metric.compute(
            predictions=margins[:, folds == fold].ravel(),
            references=np.tile(labels[folds == fold], len(runs)),
            threshold=0,
        )
        for fold in np.unique(folds)
    ]
    return {
        **{key: float(np.mean([seed[key] for seed in seeds])) for key in seeds[0]},
        "seeds": [seed["macro_f1"] for seed in seeds],
        "seed_aucs": [seed["auc"] for seed in seeds],
        "folds": [fold["macro_f1"] for fold in by_fold],
        "thresholds": thresholds,
        "test_pairs": len(test),
        "auc_interval": _interval(test, runs),
        **_training(corpus, runs),
    }


def _training(corpus: Corpus, runs: list[Run]) -> Result:
    """What shows whether a model at chance was trained at all: means over seeds."""
    found = {"cpu_seconds": [run["cpu_seconds"] for run in runs]}
    for split in ("train", "dev"):
        if all(run.get(split) for run in runs):
            labels = [pair.target for pair in corpus.splits[split][: len(runs[0][split])]]
            found[f"{split}_auc"] = [
                load_metric().compute(predictions=run[split], references=labels)["auc"] for run in runs
            ]
    if all(run["history"] for run in runs):
        found["updates"] = [run["history"][-1]["step"] for run in runs]
        found["train_loss"] = [run["history"][-1]["train_loss"] for run in runs]
    return {key: float(np.mean(values)) for key, values in found.items()}


def _interval(test: Sequence[Pair], runs: list[Run], rival: list[Run] | None = None) -> dict[str, float]:
    ours, theirs = [run["test"] for run in runs], [run["test"] for run in rival] if rival else None
    return auc_interval(ours, [pair.target for pair in test], [pair.group for pair in test], theirs)


def _t_test(result: Result, rival: Result) -> Result:
    """Folds measure the luck of the test split; seeds, where both have enough, the luck of training."""
    tests = {}
    for unit, least in (("folds", 2), ("seeds", _LEAST_SEEDS)):
        if (count := min(len(result[unit]), len(rival[unit]))) >= least:
            tests[unit] = paired_t_test(result[unit][:count], rival[unit][:count])
    return tests
