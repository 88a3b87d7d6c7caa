"""The TSV of CLEF's check-worthiness task: line number, speaker, sentence and, optionally, a label."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...checkworthy.types import Utterance
from ...errors import InputError
from .lines import Line

_EXPECTED = "expected line number, speaker and sentence, and optionally a label, separated by tabs"
_NUMBER = re.compile(r"([0-9]{1,15})(?:\.0+)?")
_LABEL = re.compile(r"[01](?:\.0+)?|true|false", re.IGNORECASE)
_ROW = re.compile(r' *"?[0-9]+(?:\.0+)?"? *(?:\t|[,;|](?![0-9])[^,;|]{0,100}[,;|])')
_HEADER = re.compile(r"(?:|.*(?:line|id|no|num|index|#).*)\t.*speaker.*\t.*(?:text|sentence|claim).*", re.I)
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


class Row(NamedTuple):
    utterance: Utterance
    label: bool | None


def looks_like_table(opening: Sequence[Line]) -> bool:
    """Whether at least half of a file's first lines start as rows do, with any common separator."""
    rows = [row[0] for line in opening if (row := _ROW.match(line.text))]
    return 2 * len(rows) >= len(opening) and (len(rows) > 1 or "\t" in "".join(rows))


def parse_table(lines: Sequence[Line]) -> list[Row]:
    """Every row, in order. A header, blank rows and a spreadsheet's quoting are allowed."""
    filled = {line.number: line.text.rstrip().split("\t") for line in lines if line.text.strip()}
    table = _unquoted({number: list(map(str.strip, cells)) for number, cells in filled.items()})
    if table and _HEADER.fullmatch("\t".join(cell[:40] for cell in table[min(table)][:3])):
        del table[min(table)]
    rows, seen = list[Row](), dict[int, int]()
    for number, cells in table.items():
        rows.append(_row(number, cells))
        own = rows[-1].utterance.line
        if seen.setdefault(own, number) != number:
            raise InputError(f"line {number} repeats the number {own} of line {seen[own]}: renumber the rows")
    return rows


def _unquoted(table: dict[int, list[str]]) -> dict[int, list[str]]:
    """CLEF has no quoting, so quotation marks are text unless all of them follow a spreadsheet's rules."""
    if not all(_QUOTED.fullmatch(cell) for cells in table.values() for cell in cells if '"' in cell):
        return table
    return {
        number: [cell[1:-1].replace('""', '"').strip() if '"' in cell else cell for cell in cells]
        for number, cells in table.items()
    }


def _row(number: int, cells: list[str]) -> Row:
    if len(cells) == 1:
        raise InputError(f"line {number} has no tab: {_EXPECTED}")
    if len(cells) not in (3, 4):
        raise InputError(f"line {number} has {len(cells)} columns: {_EXPECTED}")
    own, speaker, text, *label = cells
    if (digits := _NUMBER.fullmatch(own)) is None:
        raise InputError(f"line {number} starts with {own[:20]!r}, which is no line number: {_EXPECTED}")
    if not text or (not label and _LABEL.fullmatch(text)):
        raise InputError(f"line {number} lacks its speaker's or its sentence's column: {_EXPECTED}")
    if label and not _LABEL.fullmatch(label[0]):
        raise InputError(f"line {number} has the label {label[0][:20]!r}, not 0 or 1: {_EXPECTED}")
    worthy = label[0].lower().startswith(("1", "t")) if label else None
    return Row(Utterance(int(digits[1]), speaker or None, text), worthy)
