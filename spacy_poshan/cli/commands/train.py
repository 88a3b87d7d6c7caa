"""`poshan train`."""

from pathlib import Path
from typing import Annotated

import typer

from ..pipelines import ensure_pipeline


def train(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the model. A stopped run resumes there.")
    ],
    config: Annotated[
        Path | None, typer.Option(help="Settings in TOML, such as configs/default.toml.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="The corpora's folder. Default: $POSHAN_DATA, or ./data.")
    ] = None,
    network: Annotated[
        str | None, typer.Option(help="Keep this trained model's network and fit only its judge.")
    ] = None,
) -> None:
    """Train a model, on a GPU if there is one."""
    ensure_pipeline()
    from ...experiments.corpora import data_folder
    from ...experiments.teaching.course import train_default
    from ...experiments.teaching.recipe import Recipe

    train_default(Recipe.read(config) if config else Recipe(), data_folder(data), output, network)
