"""The entry point: gathers the subcommands, and ends each one with a line and a status, not a traceback."""

import logging
import os
import pkgutil
import re
import signal
import sys
from collections.abc import Callable
from functools import partial, wraps
from glob import glob
from importlib import import_module
from itertools import chain, pairwise, starmap
from typing import Any

import typer

from ..batch.journal import forget_old
from ..errors import PoshanError
from . import commands
from .messages import Notices, say

_EVERYDAY = ("check", "rank", "serve", "setup", "evaluate", "calibrate", "finetune", "export")
_TAKES_TEXT = re.compile(r"--(headline|body|keep|group-by|\w+-column)")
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
    forget_old()


def _stop(status: int, *_: object) -> None:
    """Exit by unwinding the stack, which removes unfinished files. An alarm repeats the exit if it is lost.

    Python drops what is raised in a finalizer or in an import's lock callback, and libraries catch it too.
    """
    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, partial(_stop, status))
        signal.alarm(1)
    error = sys.exception()
    while error and not isinstance(error, SystemExit):
        error = error.__context__
    if error is None:
        sys.exit(status)


def _expanded(before: str, word: str) -> list[str]:
    """A path as a Unix shell would pass it on. typer would do the same to the user's text."""
    if _TAKES_TEXT.fullmatch(before) or word.startswith("--"):
        return [word]
    path = os.path.expandvars(os.path.expanduser(word))  # noqa: PTH111 - a Path would merge a URL's slashes
    return glob(path, recursive=True) or [path]  # noqa: PTH207


def main() -> None:
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) is not signal.SIG_IGN:  # as by nohup
            signal.signal(stop, partial(_stop, 128 + stop))
    words = chain.from_iterable(starmap(_expanded, pairwise(sys.argv))) if os.name == "nt" else sys.argv[1:]
    try:
        app(list(words), prog_name="poshan")
    finally:
        if hasattr(signal, "SIGALRM"):
            signal.alarm(0)
