"""Splitting English news text into sentences by rule, many times faster than a parser."""

import re
from collections.abc import Iterator

_ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof gen sen sens rep reps gov lt col sgt capt cpl maj adm rev hon pres supt det
    insp con const cmdr cdr cdre brig lieut pte pvt spc sqn ldr ch cllr amb atty asst dep sec fr msgr rt
    messrs mx st mt ft jr sr vs v no nos approx est dept inc corp co ltd bros rs
    jan feb mar apr jun jul aug sep sept oct nov dec
    ala ariz calif colo conn fla ga ill kan ky md mich minn neb nev okla pa tenn va vt wis wyo""".split()  # noqa: SIM905
)
# A blank line; a line break that is not a hard wrap; or closing punctuation before a likely opening.
_BREAK = re.compile(
    r"""\n[^\S\n]*\n|\n(?=[^\S\n]*[•*\-–] )"""
    r"""|(?P<stop>[.!?…])["'”’)\]]{0,3}(?:(?=[^\S\n]{0,3}\n)|(?=\s{1,9}["'“‘(\[]{0,2} ?[A-Z0-9$£€]))"""
)
_OPENER = re.compile(r"\.\s+(?:The|This|These|He|She|They|It|However|Meanwhile)[ ,]")
_LAST_WORD = re.compile(r"(?<![\w'’$£€])[A-Za-z]+\Z")


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Yield each sentence's start and end, with no white space at either side."""
    start = 0
    for match in _BREAK.finditer(text):
        if match["stop"] != "." or not _is_abbreviation(text, match.start()):
            yield from _trimmed(text, start, match.end())
            start = match.end()
    yield from _trimmed(text, start, len(text))


def _is_abbreviation(text: str, stop: int) -> bool:
    word = _LAST_WORD.search(text, max(0, stop - 7), stop)
    if word is None:
        return False
    is_short = len(word[0]) == 1 or (word[0].istitle() and word[0].lower() in _ABBREVIATIONS)
    return word[0] in ("v", "vs") or (is_short and not _OPENER.match(text, stop))


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    piece = text[start:end]
    if stripped := piece.strip():
        start += len(piece) - len(piece.lstrip())
        yield start, start + len(stripped)
