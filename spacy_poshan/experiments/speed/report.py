"""A benchmark run as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from .stages import STAGES
from .targets import SIZES

SYSTEMS = {
    "default": "Default",
    "reference": "Default with --reference",
    "paper": "Paper preset (untrained weights)",
    "nli": "NLI peer",
}
_COMPONENTS = {
    ("quantities", "tokenizer_ms"): "spaCy's tokenizer",
    ("quantities", "component_ms"): "cardinal_quantities, after it",
    ("quantities", "quantulum3_ms"): "quantulum3, without its classifier",
    ("patterns", "pipeline_ms"): "en_core_web_sm",
    ("patterns", "component_ms"): "cardinal_patterns, after it",
}


def describe(result: dict[str, Any]) -> Iterator[str]:
    machine = result["machine"]
    yield "{processor} ({instructions}), {threads} thread(s), encoder in {encoder_precision}".format(
        **machine
    )
    yield "Short articles: {short}. Long ones: {long}.".format(**result["files"])
    yield f"NLI peer: {result['peer']}"
    sections = (_throughput, _stages, _accuracy, _components, _start, _growth, _targets)
    for section in sections:
        if found := result.get(section.__name__.removeprefix("_")):
            yield ""
            yield from section(found)


def _throughput(found: dict[str, Any]) -> Iterator[str]:
    yield _title("Articles a second (articles timed)", SIZES)
    for key, name in SYSTEMS.items():
        cells = (found[size]["systems"][key] for size in SIZES)
        yield _row(name, (f"{_figure(cell['per_second'])} ({cell['articles']})" for cell in cells))
    yield _row("Mean words in a body", (found[size]["systems"]["default"]["mean_words"] for size in SIZES))
    yield _row("One article alone, median ms", (found[size]["latency"]["median_ms"] for size in SIZES))


def _stages(found: dict[str, Any]) -> Iterator[str]:
    yield _title("Processor ms an article, on one core", SIZES)
    for key, name in STAGES.items():
        yield _row(name, (found[size]["ms_per_article"][key] for size in SIZES))
    yield _row("Word pieces encoded", (found[size]["pieces_per_article"] for size in SIZES))
    yield _row("Close calls", (f"{found[size]['close_call_share']:.0%}" for size in SIZES))
    yield _row("Encoder, billion operations a second", (found[size]["encoder_gops"] for size in SIZES))
    for kind, rate in found["matrix_gops"].items():
        shares = (f"{found[size]['encoder_gops'] / rate:.0%}" for size in SIZES)
        yield _row(f"As a share of {kind} matrix products ({rate:.0f})", shares)


def _accuracy(found: dict[str, Any]) -> Iterator[str]:
    yield f"Accuracy on {found['stories']:,} short stories"
    for key, score in found["macro_f1"].items():
        yield _row(f"Macro-F1: {SYSTEMS[key]}", [f"{score:.4f}"])
    yield _row("Labels that differ", [found["changed_labels"]])
    yield _row("Largest difference in a score", [found["largest_score_change"]])


def _components(found: dict[str, Any]) -> Iterator[str]:
    yield _title("Milliseconds an article", SIZES)
    for (part, key), name in _COMPONENTS.items():
        yield _row(name, (found[size][part][key] for size in SIZES))


def _start(found: dict[str, Any]) -> Iterator[str]:
    yield "Seconds from a cold start"
    yield _row("Import spaCy and load en_core_web_sm", [found["spacy_seconds"]])
    yield _row("poshan check, one article", [found["check_seconds"]])
    yield _row("poshan --help", [found["help_seconds"]])


def _growth(found: dict[str, Any]) -> Iterator[str]:
    articles, body = found["articles"], found["body"]
    yield _title("Articles", articles["counts"])
    yield _row("Seconds", articles["seconds"])
    yield _row("Peak memory, MB", articles["peak_mb"])
    yield _title("Characters in one body", body["characters"])
    for kind, seconds in body["seconds"].items():
        yield _row(f"Seconds, {kind}", seconds)


def _targets(rows: list[dict[str, Any]]) -> Iterator[str]:
    yield _title("Targets", ["measured", "target"])
    for row in rows:
        cells = [row["value"], f"{row['bound']} {row['target']}", "met" if row["met"] else "MISSED"]
        yield _row(row["measure"], cells)


def _row(name: str, cells: Iterable[float | str]) -> str:
    return _title(f"  {name}", cells)


def _title(name: str, cells: Iterable[float | str]) -> str:
    return f"{name:<56}" + "".join(f"{_figure(cell):>15}" for cell in cells)


def _figure(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
