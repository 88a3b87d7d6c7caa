"""One turn's text -> its sentences and notes."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ...lang.en.transcripts import ABBREVIATIONS, AFTER_INITIALS, JOINING_WORDS, OPENING_WORDS, PRONOUNS
from ...sentences import split_sentences
from ...words import STOP_WORDS
from .notes import find_notes

#: Longer than this, a "sentence" is text without punctuation, and is cut at line ends or between words.
_LONGEST = 700
_LINE = re.compile(r"\S(?:[^\n]{0,200}(?=\n|\Z)|[^\n]{0,200}(?=\s)|\S{0,200})")
_CAPTIONS = re.compile(r"\S(?:.{0,200}(?=\n|\Z)|.{0,200}(?=\s)|\S{0,200})", re.DOTALL)
_DOTS = r"(?:\.\.\.|…|\. \. \.)"
_DASHES = r"(?:--|—)\n(?:--|—)"
_CONTINUATION = re.compile(rf"{_DASHES}|{_DOTS}\s?\n{_DOTS}|{_DOTS}(?=\n[a-z0-9$£€])|(?<=[\w,])\n{_DOTS}")
_CAPITALS_CONTINUATION = re.compile(rf"{_DASHES}|{_DOTS}\n{_DOTS}?|(?<=[\w,])\n{_DOTS}")
_ABBREVIATION = re.compile(rf"\b(?:{'|'.join(sorted(ABBREVIATIONS)).upper()})\.|\bNO\.(?= \d)")
_ANSWER = re.compile(r"\bNo\.(?!\s\d)")
#: An abbreviation that may close a sentence too, with the words around it.
_INITIALS = re.compile(
    r"[\w,]\s[^\s.!?]++\s(?P<lead>\S++\s)(?:(?P<time>(?i:[ap]\.m))|[A-Z](?:\.[A-Z])++|Inc|Corp|Ltd|Jr)\."
    r"(?=\s[\"“]?(?P<next>[A-Z][A-Za-z]*+)(?P<plain>\S*\s(?!of )[a-z0-9])?)"
)
#: A dash that a line break has put where a list's would be.
_WRAPPED_DASH = re.compile(r"(?<=[\w,]\n)[-–](?= )")
_SPACE = re.compile(r"\s+")
#: White space that stands for a silence, which ends any sentence.
PAUSE = "\u2029"


class Style(NamedTuple):
    """How the whole transcript is written."""

    captions: bool
    punctuated: bool
    capitals: bool


class Piece(NamedTuple):
    start: int
    text: str
    is_note: bool = False
    #: Whether it is a note from inside the sentence before it.
    interrupts: bool = False


def blank(text: str, spans: Iterable[tuple[int, int]], space: str = " ") -> str:
    """The text with spaces in place of the spans, which may overlap."""
    parts, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            parts += [text[position:start], space * (end - max(start, position))]
            position = end
    return "".join([*parts, text[position:]])


def split_turn(text: str, offset: int, style: Style) -> list[Piece]:
    """In the order of their starts, which are counted from `offset`."""
    wrapped = style.captions and style.punctuated
    notes = list(find_notes(text, wrapped))
    pieces = [Piece(offset + a, " ".join(text[a:b].split()), True, interrupts) for a, b, interrupts in notes]
    text = blank(text, [(note.start, note.end) for note in notes])
    for start, end in pairwise([0, *(note.start for note in notes if not note.interrupts), len(text)]):
        speech, origins = _tidy(text[start:end], style)
        for left, right in _sentences(speech, style):
            pieces.append(Piece(offset + start + origins[left], " ".join(speech[left:right].split())))
    return sorted(pieces)


def _tidy(text: str, style: Style) -> tuple[str, list[int]]:
    """The text with each run of white space cut to a space, a line break or a paragraph break, and where each
    character came from. Labels, times and notes leave such runs in the middle of sentences."""
    parts, origins, position = [], list[int](), 0
    for gap in _SPACE.finditer(text):
        breaks = min(2, gap[0].count("\n"))
        if PAUSE in gap[0]:
            breaks = 2
        elif style.captions or text[gap.end() : gap.end() + 1].islower():
            breaks = min(1, breaks)
        space = "\n" * breaks or " "
        parts += [text[position : gap.start()], space]
        origins += range(position, gap.start() + len(space))
        position = gap.end()
    tidy = "".join([*parts, text[position:]])
    if style.captions:
        dots = _CAPITALS_CONTINUATION if style.capitals else _CONTINUATION
        tidy = dots.sub(lambda match: " " * len(match[0]), tidy)
    return tidy, [*origins, *range(position, len(text))]


def _sentences(text: str, style: Style) -> Iterator[tuple[int, int]]:
    # The splitter knows "Sen." but not "SEN.", and takes the answer "No." for "number".
    cased = _ANSWER.sub("Oh.", _ABBREVIATION.sub(lambda match: match[0].title(), text))
    cased = _INITIALS.sub(lambda found: found[0][:-1] + "!" if _ends_sentence(found) else found[0], cased)
    if style.captions or not re.search(r"(?:\A|[:.]\n)[-–] ", text):
        cased = _WRAPPED_DASH.sub("~", cased)
    ends = [] if style.captions and style.punctuated else _bare_line_ends(text)
    for left, right in pairwise([0, *ends, len(text)]):
        for start, end in split_sentences(cased[left:right]):
            if end - start > _LONGEST:
                cut = _CAPTIONS if style.captions else _LINE
                yield from (piece.span() for piece in cut.finditer(text, left + start, left + end))
            else:
                yield left + start, left + end


def _ends_sentence(initials: re.Match[str]) -> bool:
    word = initials["next"]
    if word.isupper() or word.lower() in AFTER_INITIALS or word == "New":
        return word.lower() in PRONOUNS
    is_noun = initials["time"] or initials["lead"].strip().endswith(("the", ","))
    return word.lower() in STOP_WORDS or bool(is_noun and initials["plain"])


def _bare_line_ends(text: str) -> Iterator[int]:
    """Line breaks that end a heading or a sentence with no full stop, as opposed to wrapping a line."""
    offset = 0
    for line, following in pairwise(text.split("\n")):
        offset += len(line) + 1
        line, following = line.strip(), following.strip()
        if line[-1:].isalnum() and following[:1].isupper() and line.split()[-1] not in JOINING_WORDS:
            heads_paragraph = len(following) > max(120, 2 * len(line))
            first = following.split()[0]
            if heads_paragraph or (first.istitle() and first.lower() in OPENING_WORDS):
                yield offset
