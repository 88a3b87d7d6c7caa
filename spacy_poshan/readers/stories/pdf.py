"""A story in a PDF that has a text layer."""

import logging
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median_high, median_low

import pypdfium2

from ...errors import InputError
from ...types import MAX_BODY
from ...words import bare_words
from ..source import Rows, Source
from .layout import split_headline
from .pdf_page import Piece, is_one_word, page_lines
from .records import document_row

MAX_PAGES = 1_000
_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_BROKEN_WORD = re.compile(r"\b([^\W\d]++)-\n([^\W\d]++)")
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads
_log = logging.getLogger(__name__)


def read(source: Source) -> Rows:
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(source.data())) as document:
            pages = list(_pages(document))
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        cause = "the PDF has a password: save it without one" if locked else "not a readable PDF"
        raise InputError(cause) from None
    if not (lines := _without_running_lines(pages)):
        raise InputError("the PDF has no text layer, so it may be a scan: run OCR on it first")
    if blank := sum(not page for page in pages):
        _log.warning("%s: %d of %d pages have no text, and may be scans", source.name, blank, len(pages))
    used = {word for line in lines for word in bare_words(line.text)}
    paragraphs = [(_unwrapped(text, used), size) for text, size in _paragraphs(lines)]
    yield document_row(*split_headline(paragraphs), source.name, source.name)


def _pages(document: pypdfium2.PdfDocument) -> Iterator[list[Piece]]:
    if len(document) > MAX_PAGES:
        raise InputError(f"the PDF has {len(document):,} pages; the limit is {MAX_PAGES:,}")
    characters = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as text:
            if (characters := characters + text.count_chars()) > MAX_BODY:
                raise InputError(f"the PDF's text is longer than the limit of {MAX_BODY:,} characters")
            yield list(page_lines(page, text))


def _without_running_lines(pages: list[list[Piece]]) -> list[Piece]:
    """Without page numbers, and what stands at the top or foot of page after page."""
    margins = []
    for page in pages:
        ends = [edge(line.y for line in page) for edge in (min, max) if page]
        margins.append({x: (re.sub(r"\d+", "", x.text), round(x.y)) for x in page if x.y in ends})
    counts = Counter(key for margin in margins for key in set(margin.values()))
    keys = {line: key for margin in margins for line, key in margin.items()}
    running = {line for line, key in keys.items() if counts[key] > 1 or _PAGE_NUMBER.fullmatch(line.text)}
    return [line for page in pages for line in page if line not in running]


def _paragraphs(lines: list[Piece]) -> list[tuple[str, float]]:
    """A paragraph ends where the type changes, the lines part, or a short line ends."""
    drops = [(above.y - below.y) / (below.size or 1) for above, below in pairwise(lines)]
    leading = min((drop for drop in drops if drop > 0.9), default=1.2)
    full = 0.6 * median_high(len(line.text) * line.size for line in lines)
    median_size = median_low(line.size for line in lines)
    paragraphs = [[lines[0]]]
    for (above, line), drop in zip(pairwise(lines), drops, strict=True):
        is_short = len(above.text) * above.size < full and not line.text[0].islower()
        is_short |= above is lines[0] and line.text[0].isupper()
        in_heading = above.size > 1.15 * median_size
        is_apart = drop > max(1.3 * leading, 1.7 * in_heading)
        if line.size != above.size or is_apart or (is_short and not in_heading):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return [("\n".join(line.text for line in group), group[0].size) for group in paragraphs]


def _unwrapped(paragraph: str, used: set[str]) -> str:
    """On one line. A hyphen at a line's end stays where it is the word's own, as in "twenty-five"."""

    def mended(broken: re.Match[str]) -> str:
        head, tail = broken.groups()
        return head + tail if (head + tail).casefold() in used or is_one_word(head, tail) else broken[0]

    return re.sub(r"(?<=\S-)\n|\xad\n?", "", _BROKEN_WORD.sub(mended, paragraph)).replace("\n", " ")
