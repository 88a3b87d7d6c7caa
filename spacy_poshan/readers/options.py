"""What a user can say about their files."""

import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """Columns go by name, or by a dotted path into one. Several headline columns hold candidates."""

    headline_column: str | Sequence[str] | None = None
    body_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    #: The columns that come through as each story's `meta`: these, and all but its own under `keep_all`.
    keep: Sequence[str] = ()
    keep_all: bool = False
    #: Summaries are being checked, so a column of them can stand for the headline's.
    summary: bool = False
    #: Columns of display text, beside those that are known by name.
    display_column: str | Sequence[str] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "keep", _names(self.keep))
        object.__setattr__(self, "display_column", _names(self.display_column))
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except LookupError:
            raise InputError(
                f"--encoding {self.encoding} is not a text encoding: try cp1252, latin-1 or utf-16"
            ) from None

    @property
    def headline_columns(self) -> tuple[str, ...]:
        return _names(self.headline_column)

    def settings(self) -> dict[str, Any]:
        """As a receipt holds them, in JSON's types."""
        return json.loads(json.dumps(asdict(self) | {"headline_column": self.headline_columns}))


def _names(names: str | Sequence[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())
