"""The study's figures, as Markdown and JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ...render.output import write_lines
from .metrics import CUTOFFS, Metrics, interval, mean_metrics

HEADINGS = {
    "average_precision": "MAP",
    "reciprocal_rank": "MRR",
    "r_precision": "R-prec",
    **{f"p@{k}": f"P@{k}" for k in CUTOFFS},
}


@dataclass(frozen=True)
class Run:
    """A published run has only its means."""

    name: str
    mean: Metrics
    intervals: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    transcripts: Mapping[str, Metrics] = field(default_factory=dict)

    @classmethod
    def measured(cls, name: str, transcripts: Mapping[str, Metrics]) -> "Run":
        rows = list(transcripts.values())
        intervals = {metric: interval([row[metric] for row in rows]) for metric in HEADINGS}
        return cls(name, mean_metrics(rows), intervals, transcripts)


@dataclass(frozen=True)
class Table:
    title: str
    method: str
    runs: Sequence[Run]


def write_results(tables: Mapping[str, Table], folder: Path) -> str:
    """Write results.md and results.json, and return the former."""
    markdown = "\n\n".join(map(_markdown, tables.values()))
    write_lines(folder / "results.json", json.dumps({key: asdict(t) for key, t in tables.items()}, indent=1))
    write_lines(folder / "results.md", markdown)
    return markdown


def _markdown(table: Table) -> str:
    first, *others = HEADINGS.values()
    rows = [["Run", first, "95% interval", *others], ["---"] * (len(HEADINGS) + 2)]
    for run in table.runs:
        first, *others = (f"{run.mean[metric]:.4f}" for metric in HEADINGS)
        bounds = "–".join(f"{bound:.3f}" for bound in run.intervals.get("average_precision", ()))
        rows.append([run.name, first, bounds, *others])
    return f"## {table.title}\n\n{table.method}\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows)
