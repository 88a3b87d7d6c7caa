"""`poshan benchmark`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ...errors import InputError
from ...render.output import open_output
from ...render.overwrite import protect
from ...types import Failure, Story


def benchmark(
    short: Annotated[Path, typer.Argument(help="Short articles, with their headlines.", readable=False)],
    long: Annotated[Path, typer.Argument(help="Long ones.", readable=False)],
    model: Annotated[
        list[str] | None,
        typer.Option(help="May be repeated. Default: every shipped model.", metavar="NAME|DIR"),
    ] = None,
    peer: Annotated[
        str | None, typer.Option(help="Another NLI model than DeBERTa-v3-base.", metavar="NAME|DIR")
    ] = None,
    sample: Annotated[int, typer.Option(min=1, help="Articles of each file that the peer checks.")] = 20,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here: JSON if it ends in .json, or a table.")
    ] = None,
) -> None:
    """Time the models against an NLI model on this machine's processor. It takes minutes."""
    from hf_poshan.runtime.folders import SHIPPED_MODELS

    from ...experiments.speed import describe_speed, measure_speed

    protect(output)
    sets = {"short": _stories(short), "long": _stories(long)}
    with open_output(output) as stream:
        result = measure_speed(sets, model or SHIPPED_MODELS, peer, sample)
        is_json = output is not None and output.suffix == ".json"
        print(*([json.dumps(result, indent=2)] if is_json else describe_speed(result)), sep="\n", file=stream)


def _stories(path: Path) -> list[Story]:
    from ...readers.stories.read import read_stories

    stories = []
    for story in read_stories([path]):
        if isinstance(story, Failure):
            raise InputError(story.error)
        stories.append(story)
    return stories
