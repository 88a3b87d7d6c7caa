"""A study's folder: a JSON file for each finished run, the kept models, checkpoints and caches."""

import json
import shutil
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from accelerate import PartialState

from hf_poshan.runtime.export import export_model

from ...errors import InputError
from ...render.output import write_lines
from ...training.notices import notice
from .catalogue import MODELS
from .config import StudyConfig
from .experiment import Experiment, Trial, fingerprint
from .pairs import Corpus

Run = dict[str, Any]


def train_models(corpus: Corpus, config: StudyConfig, names: Sequence[str], seeds: int, folder: Path) -> None:
    """Only a study can run the default that learnt implants, so one without cohesion is kept in its place."""
    experiment, models = Experiment(corpus, config, folder / "cache"), folder / "models"
    for seed in range(seeds):
        for name in names:
            if MODELS[name].seeded or not seed:
                train_model(experiment, name, seed, folder)
        if corpus.has_implants and "default" in names:
            train_model(experiment, "default-no-cohesion", seed, folder)
            kept = models / f"default-no-cohesion-{seed}"
            if kept.is_dir() and PartialState().is_main_process:
                export_model(kept, models / f"default-{seed}")


def train_model(experiment: Experiment, name: str, seed: int, folder: Path) -> None:
    """A finished run is skipped, and a stopped one goes on from its checkpoint."""
    corpus, entry = experiment.corpus, MODELS[name]
    path = folder / "runs" / f"{fingerprint(corpus, experiment.config)}-{name}-{seed}.json"
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    notice(f"{'scoring' if entry.group == 'shipped' else 'training'} {name}, seed {seed}, on {corpus.title}")
    work, start = folder / "checkpoints" / path.stem, time.process_time()
    outcome = entry.run(experiment, Trial(seed, work, work / "model" if entry.kept else None))
    if PartialState().is_main_process:
        if outcome.threshold is None:
            labels = [pair.target for pair in corpus.splits["dev"]]
            outcome = replace(outcome, threshold=best_threshold(outcome.dev, labels))
        about = {"model": name, "seed": seed, "corpus": corpus.title}
        about["cpu_seconds"] = time.process_time() - start
        if (work / "model").is_dir():
            export_model(work / "model", folder / "models" / f"{name}-{seed}")
        write_lines(path, json.dumps({**about, **asdict(outcome)}))
        shutil.rmtree(work, ignore_errors=True)
    PartialState().wait_for_everyone()


def best_threshold(scores: Sequence[float], labels: Sequence[int]) -> float:
    """The cut with the best macro-F1, midway between two scores."""
    values, places = np.unique(scores, return_inverse=True)
    if len(values) == 1:
        return 0.5
    passed, missed = (np.bincount(places, weights).cumsum() for weights in (np.subtract(1, labels), labels))
    caught, errors = missed[-1] - missed, passed[-1] - passed + missed
    f1 = np.mean([2 * right / np.maximum(2 * right + errors, 1) for right in (caught, passed)], 0)
    best = int(np.argmax(f1[:-1]))
    return float(values[best : best + 2].mean())


def load_runs(corpus: Corpus, config: StudyConfig, folder: Path) -> dict[str, list[Run]]:
    """The runs on this corpus with this config, by model and in order of seed. Any others are passed over."""
    runs = defaultdict(list)
    for path in (folder / "runs").glob(f"{fingerprint(corpus, config)}-*.json"):
        try:
            run = json.loads(path.read_bytes())
            runs[run["model"]].append(run)
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path} is damaged: delete it and train again") from None
    if not runs:
        raise InputError(f"{folder} holds no run on this corpus with this config: run `poshan study train`")
    return {name: sorted(runs[name], key=lambda run: run["seed"]) for name in MODELS if name in runs}
