"""The study's tables, in Markdown and JSON."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from ...render.output import write_lines
from .catalogue import MODELS
from .config import StudyConfig
from .derivation import statistics
from .pairs import Corpus
from .published import DERIVED_NELA17, NELA17
from .results import Result, measure_runs
from .runs import Run


def write_report(corpus: Corpus, config: StudyConfig, runs: dict[str, list[Run]], folder: Path) -> str:
    """Write results.json and results.md, and return the Markdown."""
    results = measure_runs(corpus, runs)
    compared = [name for name in results if MODELS[name].group != "ablations"]
    ablated = [name for name in results if name not in compared]
    whole = [name for name in compared if any(other.startswith(f"{name}-") for other in ablated)]
    parts = [statistics(corpus)]
    for heading, names in (
        ("Models; p is against the default", compared),
        (
            "Ablations; p is against the whole model",
            sorted(whole + ablated, key=lambda n: n.split("-")[0], reverse=True),
        ),
    ):
        if names:
            parts += [
                f"## {heading}",
                _table(corpus, {name: results[name] for name in names}, names is compared),
            ]
    if any("train_auc" in result for result in results.values()):
        parts += ["## Intervals (95%, over articles and seeds) and training", _evidence(results)]
    text = "# " + "\n\n".join(parts)
    folder.mkdir(parents=True, exist_ok=True)
    figures = {"corpus": corpus.about, "scale": asdict(config), "models": results}
    write_lines(folder / "results.json", json.dumps(figures, indent=2))
    write_lines(folder / "results.md", text)
    return text


def _table(corpus: Corpus, results: dict[str, Result], compared: bool) -> str:
    derived = corpus.about["cardinals"] or corpus.about["edit"] in ("swap", "cross")
    published, source = (DERIVED_NELA17, "derived NELA17") if derived else (NELA17, "NELA17")
    heads = [
        "Model",
        "Seeds",
        "Macro-F1",
        "AUC",
        "False positives",
        "False negatives",
        "p, folds",
        "p, seeds",
    ]
    rows = [[*heads, f"The paper's macro-F1 / AUC, on other data ({source})"], ["---"] * (len(heads) + 1)]
    for name, result in results.items():
        seeds = result["seeds"]
        tests = result.get("t_test", {}) if compared or MODELS[name].group == "ablations" else {}
        rows.append(
            [
                MODELS[name].title,
                str(len(seeds)),
                f"{result['macro_f1']:.3f}" + (f" ± {np.std(seeds, ddof=1):.3f}" if len(seeds) > 1 else ""),
                f"{result['auc']:.3f}",
                f"{result['false_positives']:.0f}",
                f"{result['false_negatives']:.0f}",
                *(_p_value(tests[unit]["p_value"]) if unit in tests else "" for unit in ("folds", "seeds")),
                "{:.3f} / {:.3f}".format(*published[name]) if name in published else "",
            ]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _evidence(results: dict[str, Result]) -> str:
    columns = {
        "Test pairs": ("test_pairs", "{:,}"),
        "AUC": ("auc_interval", "{0[value]:.3f} ({0[low]:.3f} to {0[high]:.3f})"),
        "AUC lost from the whole model": ("auc_lost", "{0[value]:+.3f} ({0[low]:+.3f} to {0[high]:+.3f})"),
        "Dev AUC": ("dev_auc", "{:.3f}"),
        "Train AUC": ("train_auc", "{:.3f}"),
        "Last training loss": ("train_loss", "{:.3f}"),
        "Updates": ("updates", "{:,.0f}"),
        "CPU seconds": ("cpu_seconds", "{:,.0f}"),
    }
    rows = [["Model", *columns], ["---"] * (len(columns) + 1)]
    for name, result in results.items():
        cells = (form.format(result[key]) if key in result else "" for key, form in columns.values())
        rows.append([MODELS[name].title, *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _p_value(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"
