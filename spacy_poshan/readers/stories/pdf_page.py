"""The lines of a PDF's page in reading order, from the places of its characters.

pdfminer's layout analysis parts a table's figures from their rows, and reads across columns whose
paragraphs are level.
"""

import cmath
from collections import Counter, defaultdict
from collections.abc import Iterator
from ctypes import c_double, c_uint
from itertools import groupby, islice, pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from ...checking.casing import common_words
from ..characters import SUPERSCRIPTS, SYMBOLS
from .markup import CELL_GAP

_MAX_RULES = 2_000


class Piece(NamedTuple):
    """A character, some words or a line. `y` is its baseline."""

    text: str
    left: float
    right: float
    y: float
    size: float


def page_lines(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> Iterator[Piece]:
    """Without watermarks and struck-out text. Text that runs another way than most comes last."""
    rules = list(islice(_rules(page), _MAX_RULES))
    for turn, runs in sorted(_runs(text).items(), key=lambda item: -sum(map(len, item[1]))):
        turned = [sorted((start * turn, end * turn), key=lambda point: point.real) for start, end in rules]
        flat = [(a.real, b.real, (a + b).imag / 2) for a, b in turned if abs((a - b).imag) < 4]
        pieces = [piece for run in runs if (piece := _piece(run, flat)).text]
        pieces = sorted(_with_drop_caps(pieces), key=lambda piece: (-round(piece.y), piece.left))
        yield from map(_line, _rows_in_order(pieces))


def is_one_word(head: str, tail: str) -> bool:
    """Whether two runs of letters are likelier the halves of a word than two words."""
    joined, first, second = (word.lower() in common_words() for word in (head + tail, head, tail))
    is_lower = tail[0].isalpha() and not tail.istitle()
    return is_lower and (joined or not second or (len(tail) < 4 and not first))


def _rules(page: pypdfium2.PdfPage) -> Iterator[tuple[complex, complex]]:
    """The corners of each line that is drawn, or that a proofreader's mark strikes through the text."""
    quad = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        mark = pdfium.FPDFPage_GetAnnot(page, index)
        is_strike = pdfium.FPDFAnnot_GetSubtype(mark) == pdfium.FPDF_ANNOT_STRIKEOUT
        for line in range(is_strike * pdfium.FPDFAnnot_CountAttachmentPoints(mark)):
            pdfium.FPDFAnnot_GetAttachmentPoints(mark, line, quad)
            middle = (quad.y1 + quad.y3) / 2
            yield complex(quad.x1, middle), complex(quad.x2, middle)
        pdfium.FPDFPage_CloseAnnot(mark)
    for path in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
        box = path.get_bounds()
        while path := path.container:
            box = path.get_matrix().on_rect(*box)
        yield complex(*box[:2]), complex(*box[2:])


def _runs(page: pypdfium2.PdfTextPage) -> dict[complex, list[list[Piece]]]:
    """Characters that follow one another on a line, under the quarter turn that sets them upright."""
    runs: dict[complex, list[list[Piece]]] = defaultdict(list)
    matrix, x, y, colour, space = pdfium.FS_MATRIX(), c_double(), c_double(), [c_uint() for _ in "rgba"], ""
    for index in range(page.count_chars()):
        text = chr(min(pdfium.FPDFText_GetUnicode(page, index), 0x10FFFF))
        if text.isspace():
            space = space or " " * (text not in "\r\n")  # PDFium also ends a line around a raised digit
            continue
        pdfium.FPDFText_GetMatrix(page, index, matrix)
        pdfium.FPDFText_GetCharOrigin(page, index, x, y)
        size = abs(pdfium.FPDFText_GetFontSize(page, index) * complex(matrix.c, matrix.d))
        quarters = cmath.phase(complex(matrix.a, matrix.b)) / (cmath.pi / 2)
        is_large = size > 36 and pdfium.FPDFText_GetFillColor(page, index, *colour)
        is_pale = is_large and (150 < min(part.value for part in colour) < 245 or 0 < colour[3].value < 130)
        if is_pale or abs(quarters - round(quarters)) > 0.1:
            continue
        turn, box = 1j ** -round(quarters), page.get_charbox(index, loose=True)
        right = max((complex(*corner) * turn).real for corner in (box[:2], box[2:]))
        origin = complex(x.value, y.value) * turn
        piece = Piece(space + text, origin.real, right, origin.imag, size)
        last = runs[turn][-1][-1] if runs[turn] else piece._replace(y=cmath.inf)
        gap, space = piece.left - last.right, ""
        if not -2 * size < gap < 0.9 * size or abs(piece.y - last.y) > 0.85 * min(size, last.size):
            runs[turn].append([])
        runs[turn][-1].append(piece._replace(text=f" {text}") if gap > 0.25 * size else piece)
    return runs


def _piece(run: list[Piece], rules: list[tuple[float, float, float]]) -> Piece:
    _, _, _, y, size = max(run, key=lambda character: character.size)
    left, right, text = run[0].left, run[-1].right, ""
    level = [rule for rule in rules if 0.15 * size < rule[2] - y < 0.5 * size]
    strikes = [x for x in level if left - size < x[0] and x[1] < right + size]  # a longer one is a grid's
    for character in run:
        if any(a < (character.left + character.right) / 2 < b and c > character.y for a, b, c in strikes):
            text += character.text[:-1]
        elif character.size < 0.9 * size and character.y > y + 0.15 * character.size:
            text += character.text.strip().translate(SUPERSCRIPTS)
        else:
            text += character.text
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = text.translate(SYMBOLS).replace("\x02", "-").replace("\ufffe", "-")  # a hyphen that ends a line
    return Piece(" ".join(text.split()), left, right, y, round(median_low(x.size for x in run), 1))


def _with_drop_caps(pieces: list[Piece]) -> list[Piece]:
    """With each large initial at the start of the top line beside it."""
    for cap in sorted((x for x in pieces if len(x.text) < 3), key=lambda x: -x.size)[:20]:
        level = [x for x in pieces if 1.5 * x.size < cap.size and -1 < x.y - cap.y < 0.75 * cap.size]
        if beside := [x for x in level if cap.left < x.left < cap.right + cap.size]:
            line = max(beside, key=lambda x: x.y)
            letter, word = cap.text[-1], line.text.split()[0].strip(",.")
            is_word = letter in "AI" and word[:1].isalnum() and not is_one_word(letter, word)
            text = cap.text + " " * (is_word or (letter.isdigit() and word[:1].isalpha())) + line.text
            pieces[pieces.index(line)] = line._replace(text=text, left=cap.left)
            pieces.remove(cap)
    return pieces


def _rows_in_order(pieces: list[Piece]) -> list[list[Piece]]:
    """From pieces that run down the page: prose on both sides of a gutter is read a column at a time."""
    rows = [list(row) for _, row in groupby(pieces, lambda piece: round(piece.y))]
    prose = pairwise(piece for piece in pieces if piece.text.count(" ") > 2)
    level = [sorted(pair, key=lambda x: x.left) for pair in prose if pair[0].y - pair[1].y < pair[0].size]
    gutters = Counter(round(b.left - b.size / 2) for a, b in level if a.right < b.left - b.size / 2)
    if not gutters:
        return rows
    ((gutter, count),) = gutters.most_common(1)
    bands = groupby(rows, lambda row: any(piece.left < gutter < piece.right for piece in row))
    parts = [[piece for row in band for piece in row] for _, band in bands]
    if len(parts) == 1 and 3 * count >= sum(len(row) > 1 for row in rows):  # else it is a table
        parts = [[x for x in pieces if x.left < gutter], [x for x in pieces if x.left >= gutter]]
    return [row for part in parts for row in _rows_in_order(part)] if len(parts) > 1 and all(parts) else rows


def _line(row: list[Piece]) -> Piece:
    text = row[0].text
    for before, piece in pairwise(row):
        gap = (piece.left - before.right) / (piece.size or 1)
        parts_figures = gap > 1 and (text[-1] + piece.text[0]).isdigit()
        text += (CELL_GAP if parts_figures else " " * (gap > 0.1)) + piece.text
    return max(row, key=lambda piece: len(piece.text))._replace(text=text)
