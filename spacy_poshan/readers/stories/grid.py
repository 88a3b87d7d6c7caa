"""What delimited text and worksheets share: a header somewhere near the top, then a story a row."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...types import Failure
from ..options import ReadOptions
from ..source import Rows
from .columns import Columns, roles_named
from .records import story_rows
from .values import Unreadable

#: How many rows that are not empty are searched for the header.
HEADER_ROWS = 30
_FORMULA_ERRORS = ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!")


class Cells(NamedTuple):
    """A row, with the number that a spreadsheet shows beside it."""

    place: str
    number: int
    cells: Sequence[str]


def header_rank(cells: Sequence[str], options: ReadOptions) -> tuple[int, bool]:
    """Higher for a likelier header. Failing known names, a row of several cells beats a title."""
    return roles_named(cells, options), sum(bool(cell.strip()) for cell in cells) > 1


def grid_rows(header: Sequence[str], rows: Iterable[Cells | Failure], columns: Columns) -> Rows:
    """Passes over empty rows and repeats of the header."""
    texts = (*columns.headlines, columns.body)
    for row in rows:
        if isinstance(row, Failure):
            yield row
            continue
        cells = zip(header, map(str.strip, row.cells), strict=False)
        record: dict[str, object] = {name: cell for name, cell in cells if name}
        if any(cell.strip() for cell in row.cells) and not all(record.get(name) == name for name in texts):
            for name in texts:
                if record.get(name) in _FORMULA_ERRORS:
                    record[name] = Unreadable(f"{name!r} holds a spreadsheet's error, {record[name]}")
            yield from story_rows(record, columns, row.place, row.number)
