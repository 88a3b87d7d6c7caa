"""A story in a PDF that has a text layer."""

import logging
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high, median_low

import pypdfium2
import pypdfium2.raw as pdfium

from ...errors import InputError
from ...types import MAX_BODY
from ..characters import SUPERSCRIPTS
from ..source import Rows, Source
from .layout import laid_out_row
from .markup import CELL_GAP

MAX_PAGES = 1_000
_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Line:
    text: str
    size: float
    baseline: float


def read(source: Source) -> Rows:
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(source.stream.read())) as document:
            pages = list(_pages(document, source.name))
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        cause = "the PDF has a password: save it without one" if locked else "not a readable PDF"
        raise InputError(f"{cause}") from None
    if not (lines := _without_running_lines(pages)):
        raise InputError("the PDF has no text layer, so it may be a scan: run OCR on it first")
    if blank := sum(not page for page in pages):
        _log.warning("%s: %d of %d pages have no text, and may be scans", source.name, blank, len(pages))
    yield laid_out_row(_paragraphs(lines), source.name)


def _pages(document: pypdfium2.PdfDocument, name: str) -> Iterator[list[_Line]]:
    if len(document) > MAX_PAGES:
        raise InputError(f"the PDF has {len(document):,} pages; the limit is {MAX_PAGES:,}")
    characters = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as text:
            if (characters := characters + text.count_chars()) > MAX_BODY:
                raise InputError(f"the PDF's text is longer than the limit of {MAX_BODY:,} characters")
            yield [line for line in _lines(text) if line.text]


def _lines(page: pypdfium2.PdfTextPage) -> Iterator[_Line]:
    """By the characters' own places: PDFium's line ends also fall around a raised digit."""
    text, sizes, baseline, edge = "", [0.0], 0.0, 0.0
    matrix, x, y = pdfium.FS_MATRIX(), c_double(), c_double()
    for index in range(page.count_chars()):
        character = chr(min(pdfium.FPDFText_GetUnicode(page, index), 0x10FFFF))
        if character.isspace():
            text += " "
            continue
        pdfium.FPDFText_GetMatrix(page, index, matrix)
        pdfium.FPDFText_GetCharOrigin(page, index, x, y)
        size = pdfium.FPDFText_GetFontSize(page, index) * math.hypot(matrix.c, matrix.d)
        if not text.strip() or abs(y.value - baseline) > 0.7 * min(size, sizes[-1]) + 0.2 * sizes[-1]:
            yield _line(text, sizes, baseline)
            text, sizes, baseline = "", [], y.value
        elif size < 0.9 * sizes[-1] and y.value > baseline + 0.15 * size:
            text, edge = text.rstrip() + character.translate(SUPERSCRIPTS), x.value
            continue
        elif character.isdigit() and text.rstrip()[-1].isdigit() and x.value - edge > 1.5 * size:
            text += CELL_GAP
        text, edge = text + character, x.value
        sizes.append(size)
    yield _line(text, sizes, baseline)


def _line(text: str, sizes: list[float], baseline: float) -> _Line:
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = re.sub("[\x02\xad\ufffe]", "-", text)  # a hyphen at the end of a line
    return _Line(" ".join(text.split()), round(median_low(sizes), 1), baseline)


def _without_running_lines(pages: list[list[_Line]]) -> list[_Line]:
    """Without page numbers, and what stands at the top or foot of page after page."""

    def margins(page: list[_Line]) -> dict[_Line, tuple[str, int]]:
        ordered = sorted(page, key=lambda line: line.baseline)
        ends = {line.baseline for line in ordered[:1] + ordered[-1:]}
        return {
            line: (re.sub(r"\d+", "", line.text), round(line.baseline))
            for line in page
            if line.baseline in ends
        }

    counts = Counter(key for page in pages for key in set(margins(page).values()))
    lines = []
    for page in pages:
        running = {
            line
            for line, key in margins(page).items()
            if counts[key] > 1 or _PAGE_NUMBER.fullmatch(line.text)
        }
        lines += [line for line in page if line not in running]
    return lines


def _paragraphs(lines: list[_Line]) -> list[tuple[str, float]]:
    """A paragraph ends where the type changes, the lines part, or a short line ends."""
    drops = [(above.baseline - below.baseline) / (below.size or 1) for above, below in pairwise(lines)]
    leading = min((drop for drop in drops if drop > 0.9), default=1.2)
    full = 0.6 * median_high(len(line.text) * line.size for line in lines)
    median_size = median_low(line.size for line in lines)
    paragraphs = [([lines[0].text], lines[0].size)]
    for (above, line), drop in zip(pairwise(lines), drops, strict=True):
        words, _ = paragraphs[-1]
        is_short = len(above.text) * above.size < full and not line.text[0].islower()
        is_short |= above is lines[0] and line.text[0].isupper()
        in_heading = above.size > 1.15 * median_size
        if (
            line.size != above.size
            or drop > max(1.3 * leading, 1.7 * in_heading)
            or (is_short and not in_heading)
        ):
            paragraphs.append(([line.text], line.size))
        elif re.search(r"[^\W\d]-\Z", words[-1]) and line.text[0].islower():
            words[-1] = words[-1][:-1] + line.text
        elif words[-1].endswith("-"):
            words[-1] += line.text
        else:
            words.append(line.text)
    return [(" ".join(words), size) for words, size in paragraphs]
