"""The entry point: gathers the subcommands and turns users' errors into one line and exit status 2."""

import pkgutil
import sys
from importlib import import_module

import typer

from hf_poshan.pretrained import ModelError

from ..errors import PoshanError
from . import commands

app = typer.Typer(
    help="Catch news headlines that their own article does not support.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.command()(getattr(import_module(f"{commands.__name__}.{module.name}"), module.name))


@app.callback()
def _keep_subcommands() -> None:
    """Catch news headlines that their own article does not support."""


def main() -> None:
    try:
        app(prog_name="poshan")
    except (PoshanError, ModelError) as error:
        print(f"poshan: {error}", file=sys.stderr)
        sys.exit(2)
