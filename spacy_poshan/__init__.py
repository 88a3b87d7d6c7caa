"""Catch news headlines that their own article does not support.

Names resolve on first use: spaCy's entry points and `poshan --help` both run this file.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

_HOMES = {
    "DisplayText": "types",
    "Failure": "types",
    "Finding": "types",
    "Inconsistency": "types",
    "PoshanError": "errors",
    "Quantity": "types",
    "RankedSentence": "checkworthy.types",
    "Verdict": "render.notebook",
    "check": "api",
    "check_batch": "api",
    "check_many": "api",
    "load": "api",
    "rank": "api",
}

__all__ = ["METRIC"]
__all__ += _HOMES

#: The path for `evaluate.load`.
METRIC = str(Path(__file__).parent / "training" / "evaluation" / "unsupported_headlines.py")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
