"""A story in a Word document."""

from ..source import Rows, Source
from ..word import styled_paragraphs
from .layout import split_headline
from .markup import CELL_GAP
from .records import document_row

#: Above any size of type.
_STYLES = {"headline": 4_000, "title": 3_000, "heading 1": 2_000, "heading 2": 1_000}


def read(source: Source) -> Rows:
    paragraphs: list[tuple[str, float]] = []
    for text, style, size in styled_paragraphs(source.data()):
        text = text.replace("\t", CELL_GAP) if style == "table row" else text
        # A line break in a heading only wraps it. Elsewhere people type it for a new paragraph.
        lines = [text] if style in _STYLES else text.splitlines()
        paragraphs += ((" ".join(line.split()), _STYLES.get(style, size)) for line in lines if line.strip())
    if paragraphs:
        yield document_row(*split_headline(paragraphs), source.name, source.name)
