"""`poshan check`."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...checking.story import Failure, Story
from ...checking.verdict import Verdict
from ...errors import InputError
from ...io.options import ReadOptions
from ...io.output import open_output
from ...io.results import Format, format_for, write_results
from ..pipelines import ensure_pipeline

_FILES = "Reading files"


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Files or folders: text (the first line is the headline), Markdown, saved pages, CSV, TSV, "
            "XLSX, JSON, JSONL, Parquet, RSS or Atom. Use - for standard input.",
            readable=False,
            show_default=False,
        ),
    ] = None,
    headline: Annotated[str | None, typer.Option(help="A headline to check, in place of files.")] = None,
    body: Annotated[str | None, typer.Option(help="That headline's article.")] = None,
    format: Annotated[
        Format | None,
        typer.Option(help="By default a table, or what the ending of -o implies.", case_sensitive=False),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write to this file, whole or not at all.", readable=False),
    ] = None,
    model: Annotated[str | None, typer.Option(help="A model folder or Hub id.", metavar="NAME|DIR")] = None,
    threshold: Annotated[
        float | None, typer.Option(help="The score, 0 to 1, from which a headline is incongruent.")
    ] = None,
    device: Annotated[Device, typer.Option(help="Where the model runs.", case_sensitive=False)] = Device.CPU,
    fail_on_incongruent: Annotated[
        bool, typer.Option("--fail-on-incongruent", help="Exit with 1 if any headline is incongruent.")
    ] = False,
    headline_column: Annotated[
        str | None, typer.Option(help="If not headline or title.", rich_help_panel=_FILES)
    ] = None,
    body_column: Annotated[
        str | None, typer.Option(help="If not body, text, content or article.", rich_help_panel=_FILES)
    ] = None,
    id_column: Annotated[str | None, typer.Option(help="If not id.", rich_help_panel=_FILES)] = None,
    encoding: Annotated[
        str | None, typer.Option(help="If not UTF-8: cp1252 or utf-16, say.", rich_help_panel=_FILES)
    ] = None,
) -> None:
    """Check whether articles support their headlines, and show the number that is wrong."""
    from ..check_run import CheckRun

    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"--threshold must be between 0 and 1, not {threshold}")
    format = format or format_for(output)
    options = ReadOptions(headline_column, body_column, id_column, encoding)
    run = CheckRun(paths or [], headline, body, options, output)

    def engine(stories: Iterable[Story | Failure]) -> Iterator[Verdict | Failure]:
        ensure_pipeline()
        from ...checking.checker import Checker

        checker = Checker.load(model, threshold=threshold, device=device.value)
        return checker.check(stories, attention=format is Format.HTML)

    with open_output(output) as stream:
        results = run.results(engine, progress=not stream.isatty())
        if format is Format.TABLE and output is None:  # standard error already shows each failure
            results = (result for result in results if isinstance(result, Verdict))
        write_results(results, stream, format, run.title)
    raise typer.Exit(run.finish(fail_on_incongruent))
