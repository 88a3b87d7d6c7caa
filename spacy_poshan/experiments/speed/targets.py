"""The project's speed targets, each set against a run's own figures."""

from collections.abc import Iterator
from typing import Any

SIZES = ("short", "long")
_AT_LEAST, _AT_MOST = "at least", "at most"


def judge_targets(result: dict[str, Any]) -> list[dict[str, Any]]:
    """A row for each target whose part was run."""
    return [
        {
            "measure": measure,
            "value": value,
            "bound": bound,
            "target": target,
            "met": value >= target if bound == _AT_LEAST else value <= target,
        }
        for measure, value, bound, target in _rows(result)
    ]


def _rows(result: dict[str, Any]) -> Iterator[tuple[str, float, str, float]]:
    for size, found in result.get("throughput", {}).items():
        ratio = found["systems"]["default"]["per_second"] / found["systems"]["nli"]["per_second"]
        yield f"Throughput over the NLI peer's, {size}", ratio, _AT_LEAST, 25
    if accuracy := result.get("accuracy"):
        gap = abs(accuracy["macro_f1"]["default"] - accuracy["macro_f1"]["reference"])
        yield "Macro-F1 gap to the reference", gap, _AT_MOST, 0.005
    for size, found in result.get("components", {}).items():
        ratio = found["quantities"]["quantulum3_ms"] / found["quantities"]["component_ms"]
        yield f"cardinal_quantities' speed over quantulum3's, {size}", ratio, _AT_LEAST, 50
    for size, found in result.get("components", {}).items():
        added = 100 * found["patterns"]["component_ms"] / found["patterns"]["pipeline_ms"]
        yield f"Per cent that cardinal_patterns adds, {size}", added, _AT_MOST, 3
    if start := result.get("start"):
        yield "Cold start over spaCy's", start["check_seconds"] / start["spacy_seconds"], _AT_MOST, 2
        yield "Of spaCy and torch, loaded by --help", len(start["help_imports"]), _AT_MOST, 0
    if growth := result.get("growth"):
        (few, many), (lower, higher) = growth["articles"]["seconds"], growth["articles"]["peak_mb"]
        yield "Ten times the articles: time", many / few, _AT_MOST, 11
        yield "Ten times the articles: peak memory", higher / lower, _AT_MOST, 1.2
        yield "Peak memory in GB, longest bodies included", growth["body"]["peak_mb"] / 1000, _AT_MOST, 1.5
        for kind, (shorter, longer) in growth["body"]["seconds"].items():
            yield f"Ten times the body: time, {kind}", longer / shorter, _AT_MOST, 12
