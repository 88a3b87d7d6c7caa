"""`poshan train-student`."""

from pathlib import Path
from typing import Annotated

import typer


def train_student(
    verifier: Annotated[Path, typer.Argument(help="A verifier's folder. The student is written into it.")],
    config: Annotated[Path, typer.Option(help="TOML like configs/student.toml.")],
    data: Annotated[
        Path | None, typer.Option(help="The corpora's folder. Default: $POSHAN_DATA, or ./data.")
    ] = None,
) -> None:
    """Distil the cascade's student from a verifier, on a GPU if there is one."""
    from ...checking.facts.numbers.reader import model_errors
    from ...training.config import read_config
    from ...training.data.corpora import data_folder
    from ...training.verifier import student

    with model_errors():
        student.train_student(read_config(student.StudentTraining, config), data_folder(data), verifier)
