"""`poshan benchmark`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...checking.loading import long_lived
from ...errors import InputError, require_extra
from ...readers.options import ReadOptions
from ...render.output import open_output
from .. import options
from ..pipelines import ensure_pipeline

_FEWEST = 10  # different articles in a file; a tenth of them is timed against the whole


class Part(StrEnum):
    THROUGHPUT = "throughput"
    STAGES = "stages"
    ACCURACY = "accuracy"
    COMPONENTS = "components"
    START = "start"
    GROWTH = "growth"


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


def benchmark(
    short: Annotated[
        Path, typer.Argument(help="Short articles, with headline, body and label.", readable=False)
    ],
    long: Annotated[
        Path | None, typer.Argument(help="Long articles, with the same columns.", readable=False)
    ] = None,
    only: Annotated[
        list[Part] | None, typer.Option(help="Run just this part. May be repeated.", case_sensitive=False)
    ] = None,
    sample: Annotated[int, typer.Option(min=1, help="Articles of each file that the NLI peer checks.")] = 20,
    peer: Annotated[
        str | None, typer.Option(help="Another NLI model than DeBERTa-v3-base.", metavar="NAME|DIR")
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(help="By default a table, or JSON if -o ends in .json.", case_sensitive=False),
    ] = None,
    output: options.Output = None,
    model: options.Model = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw accuracy against speed in this .png or .svg.")
    ] = None,
    compare: Annotated[
        bool,
        typer.Option(
            "--compare", help="Give each shipped model's and peer's catch rate and speed on one file."
        ),
    ] = False,
    load: Annotated[
        bool, typer.Option("--load", help="Load-test a server with one file's stories. A fault exits with 1.")
    ] = False,
    clients: Annotated[int, typer.Option(min=1, max=100, help="For --load.")] = 20,
    requests: Annotated[
        int, typer.Option(min=1, max=500, help="For --load: the most stories that each client sends.")
    ] = 25,
) -> None:
    """Time a model against its peers on this machine's processor. It takes minutes."""
    if load and (long or only or plot or compare):
        raise InputError("--load takes one file, and none of --only, --plot and --compare")
    if compare and (long or only):
        raise InputError("--compare takes one file, and no --only")
    if load:
        from ...experiments.speed.load import measure_load

        with open_output(output) as stream:
            figures = measure_load(short, model or "default", clients, requests)
            print(json.dumps(figures, indent=2), file=stream)
        raise typer.Exit(int(figures["errors"] + figures["different_answers"] > 0))
    if long is None and not compare:
        raise InputError(
            "give a file of short articles and one of long ones, or one file with --load or --compare"
        )
    from ...render.terminal import printable
    from ...training.evaluation.labelled import read_labelled

    parts = set(only or Part)
    if Part.COMPONENTS in parts and not compare:
        require_extra("experiments", "quantulum3")
    if plot is not None:
        _check_plot(plot, parts)
    sets = [read_labelled(path, ReadOptions()) for path in (short, long) if path]
    for labelled in sets:
        if labelled.failures:
            raise InputError(labelled.failures[0].error)
        if len({item.story.body for item in labelled.items}) < _FEWEST:
            raise InputError(
                f"{labelled.name} is too small to time: give at least {_FEWEST} different articles"
            )
    if compare and len({item.incongruent for item in sets[0].items}) < 2:
        raise InputError(f"--compare needs both congruent and incongruent headlines in {sets[0].name}")
    as_json = format is Format.JSON or (format is None and output is not None and output.suffix == ".json")

    with open_output(output) as stream:
        if not compare:
            ensure_pipeline()
        with long_lived():
            from ...experiments.speed import report, run

        if compare:
            result = run.run_comparison(sets[0], model, peer)
            describe, draw = report.describe_comparison, report.draw_comparison
        else:
            result = run.run_benchmark(sets[0], sets[1], parts, model or "default", peer, sample)
            describe, draw = report.describe, report.draw_speed
        lines = [json.dumps(result, indent=2)] if as_json else map(printable, describe(result))
        print(*lines, sep="\n", file=stream)
    if plot is not None:
        from ...training.data.download import whole_file

        with whole_file(plot) as draft:
            draw(result).savefig(draft, format=plot.suffix[1:].lower(), dpi=120)


def _check_plot(plot: Path, parts: set[Part]) -> None:
    require_extra("experiments", "matplotlib")
    if not {Part.THROUGHPUT, Part.ACCURACY} <= parts:
        raise InputError("--plot needs the parts throughput and accuracy")
    if plot.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot draw {plot}: end the name in .png or .svg")
    if not plot.parent.is_dir():
        raise InputError(f"cannot write {plot}: the folder {plot.parent} does not exist")
