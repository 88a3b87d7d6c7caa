"""Loading the model for a command or a worker."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .checker import Checker


@dataclass(frozen=True)
class ModelChoice:
    """The options that say which model runs, and how."""

    model: str | None = None
    threshold: float | None = None
    device: str = "cpu"
    reference: bool = False
    strict: bool = False
    summary: bool = False
    whole_story: bool = False

    def load(self) -> "Checker":
        with long_lived():
            from .checker import Checker

            return Checker.load(**vars(self))


@contextmanager
def long_lived() -> Iterator[None]:
    """Keep the garbage collector off what the block makes, then and later.

    Libraries create so many objects as they load that walking them takes a good part of start-up.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
