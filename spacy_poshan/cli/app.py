"""The entry point: gathers the subcommands, and ends each one with a line and a status, not a traceback."""

import logging
import os
import pkgutil
import signal
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any

import typer

from ..errors import PoshanError
from . import commands
from .messages import Notices, say

_EVERYDAY = ("check", "rank", "serve", "setup", "evaluate", "calibrate", "finetune", "export")
_CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def _guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            command(*args, **kwargs)
        except BrokenPipeError:
            # Python flushes standard output once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(_CLOSED_PIPE) from None
        except (PoshanError, OSError) as error:
            say(error)
            raise typer.Exit(2) from None

    return run


app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for name in dict.fromkeys((*_EVERYDAY, *(module.name for module in pkgutil.iter_modules(commands.__path__)))):
    panel = "Everyday commands" if name in _EVERYDAY else "For those who train and study models"
    app.command(rich_help_panel=panel)(_guarded(getattr(import_module(f"{commands.__name__}.{name}"), name)))


@app.callback()
def _start() -> None:
    """Catch news headlines that their own article does not support."""
    for package in ("spacy_poshan.batch", "spacy_poshan.readers", "hf_poshan"):
        logging.getLogger(package).handlers = [Notices()]


def main() -> None:
    # An exit unwinds the stack, which removes unfinished files; the default action would leave them.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) is not signal.SIG_IGN:  # as by nohup
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    app(prog_name="poshan")
