"""`poshan check --engine ray`: its refusals, its progress and its messages."""

from collections import Counter
from contextlib import closing

from ..batch.archive import ArchiveJob
from ..batch.location import Location
from ..batch.result_folder import Tally
from ..batch.shards import find_sources
from ..checking.loading import ModelChoice
from ..errors import InputError, require_extra
from ..readers.options import ReadOptions
from ..render.results import Format
from ..types import Failure
from .check_run import report_missing
from .messages import say, with_progress


def check_on_ray(
    inputs: list[str],
    output: str | None,
    format: Format,
    options: ReadOptions,
    choice: ModelChoice,
    address: str | None,
    workers: int | None,
) -> Counter[str]:
    """Check every shard that has no result yet, and count the standings of all of them."""
    if not inputs or "-" in inputs:
        raise InputError("--engine ray checks files or folders: give their paths")
    if not output or output == "-":
        raise InputError("--engine ray writes a result for each file: name their folder with -o")
    if format in (Format.TABLE, Format.HTML):
        raise InputError(f"--engine ray writes jsonl, csv, xlsx or parquet, not {format}")
    require_extra("ray", "ray")
    folder, *places = map(Location.parse, [output, *inputs])
    found = [file for place in places for file in find_sources(place)]
    report_missing(found)
    files = [file for file in found if isinstance(file, Location)]
    job = ArchiveJob(places, files, folder, format, options, choice)
    if job.strays:
        say(f"{folder} also holds {len(job.strays):,} result(s) of other inputs, such as {job.strays[0]}")

    standings = Counter(error=sum(isinstance(file, Failure) for file in found))

    def count(result: str, tally: Tally) -> None:
        standings.update(tally.standings)
        for error in tally.errors:
            say(error)
        if unsaid := tally.standings.get("error", 0) - len(tally.errors):
            say(f"{unsaid:,} more error(s) are in {folder / result}")

    for result, tally in job.finished.items():
        count(result, tally)
    if job.finished:
        say(f"{len(job.finished):,} of {len(job.shards):,} shards are already finished")
    if job.pending:
        with closing(job.run(address, workers)) as finished:
            for result, tally in with_progress(finished, "shards", len(job.pending)):
                count(result, tally)
    return standings
