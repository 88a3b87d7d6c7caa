"""`poshan fit-fusion`."""

from pathlib import Path
from typing import Annotated

import typer


def fit_fusion(
    sets: Annotated[Path, typer.Argument(help="The folder of the labelled sets that the config names.")],
    config: Annotated[Path, typer.Option(help="TOML like configs/fusion.toml.")],
    model: Annotated[str, typer.Option(help="A shipped model's name, or a folder with fusion.json.")],
    data: Annotated[
        Path | None, typer.Option(help="The corpora's folder. Default: $POSHAN_DATA, or ./data.")
    ] = None,
) -> None:
    """Fit afresh, in place, the step that joins a model's readers. For your own labels, see finetune."""
    from ...training.config import read_config
    from ...training.data.corpora import data_folder
    from ...training.verifier.calibration import FusionTraining, calibrate

    calibrate(read_config(FusionTraining, config), data_folder(data), sets, model)
