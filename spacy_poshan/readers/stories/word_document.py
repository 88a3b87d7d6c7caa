"""A story in a Word document."""

from ...errors import InputError
from ..source import Rows, Source
from ..word import styled_paragraphs
from .layout import laid_out_row
from .markup import CELL_GAP

#: Above any size of type.
_STYLES = {"headline": 4_000, "title": 3_000, "heading 1": 2_000, "heading 2": 1_000}


def read(source: Source) -> Rows:
    try:
        found = styled_paragraphs(source.stream.read())
    except InputError as error:
        raise InputError(f"{error}") from None
    paragraphs: list[tuple[str, float]] = []
    for paragraph in found:
        text = paragraph.text.replace("\t", CELL_GAP) if paragraph.style == "table row" else paragraph.text
        # A line break in a heading only wraps it. Elsewhere people type it for a new paragraph.
        lines = [text] if paragraph.style in _STYLES else text.splitlines()
        weight = _STYLES.get(paragraph.style, paragraph.size)
        paragraphs += ((" ".join(line.split()), weight) for line in lines if line.strip())
    if paragraphs:
        yield laid_out_row(paragraphs, source.name)
