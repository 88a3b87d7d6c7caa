"""Everything in a text that has the form of a speaker's label. `cast` decides which of them are."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ...lang.en.transcripts import ABBREVIATIONS, EVENTS
from .lines import Line
from .names import PHONE, Wording, wording
from .times import CLOCK, UNTIL


class Layout(Enum):
    """A way to set a name off from the words spoken. Earlier ones win a tie."""

    COLON = auto()  # Ada Marsh: Fares rose.
    TIMED = auto()  # Ada Marsh  0:03
    BRACKETS = auto()  # [Ada Marsh] Fares rose.
    DASH = auto()  # Ada Marsh - Fares rose.
    CAPITALS = auto()  # Ms. MARSH. Fares rose.
    ALONE = auto()  # Ada Marsh
    UNKNOWN = auto()  # <Ada Marsh> Fares rose.


_NAME = rf"(?P<open>\[)?(?P<name>{PHONE}|(?:\d(?i:st|nd|rd|th) )?[^\W\d_][^:：?!*\t]{{0,120}}?)(?(open)\])"
_SHORT_NAME = r"(?P<name>[^\W\d_][\w .,'’()-]{0,60}?(?<!\s))"
_TIME = rf"[(\[]?(?P<time>{CLOCK}){UNTIL}(?: ?[AP]M)?[)\]]?"
_COLON = r"[*_\s]{0,4}[:：](?!//)(?!(?<=\d:)\d)[*_]{0,2}"
_SENTENCE_NEXT = r"(?=[\"“]?(?:[A-Z][a-z'’]|[AI] ))"
_PATTERNS = {
    Layout.COLON: rf"{_NAME}(?:[\s*-]{{0,4}}(?<!\d){_TIME})?{_COLON}",
    Layout.TIMED: rf"{_NAME}[*_]{{0,2}}(?P<gap>\s{{1,20}}(?:[-–|•·]\s{{1,3}})?){_TIME}"
    r"[*_]{0,2}(?:\s*$|\s\s|\t|(?<=[)\]])\s|(?<=:\d\d:\d\d)\s)",
    Layout.BRACKETS: rf"[\[(]{_SHORT_NAME}[\])](?=\s|$)",
    Layout.DASH: rf"{_SHORT_NAME}[*_]{{0,2}}(?P<gap>\s{{1,3}}[-–—|]{{1,2}}\s|\t|(?<![.,])\s\s|[—;]\s?)"
    rf"(?=\s{{0,20}}\S)(?!\s{{0,20}}{CLOCK})",
    Layout.CAPITALS: r"(?P<name>(?:[A-Z][a-z]{1,12}\.? ){0,2}(?:Ma?c|De)?[A-Z][A-Z'’-]{1,30}"
    r"(?: [A-Z]{2,30}){0,2}"
    rf"(?: of(?: [A-Z][a-z]+){{1,2}})?|Q|A(?=\.))\.?\s{{1,9}}{_SENTENCE_NEXT}",
    Layout.ALONE: rf"{_SHORT_NAME}(?<![.,-])[*_\s]*$",
    Layout.UNKNOWN: r"[^\w\s\"“]{0,2}(?P<name>\w[\w ]{0,40}?) ?[^\w\s.,'’\"“”?!$£€%&(-]{1,3}\s",
}
_FORMS = {layout: re.compile(pattern) for layout, pattern in _PATTERNS.items()}
_LEAD = re.compile(
    r"(?:[*<{][a-z ]{2,40}[*>}] (?=[A-Z][^:.,]{0,40}:))?"  # a note such as *laughs*
    rf"[\s*_#•♪♫–-]{{0,20}}(?:[(\[]?(?P<time>{CLOCK}){UNTIL}(?: ?[AP]M\b)?+[)\]]?:?)?+"
    r"(?P<mark>[\s*_>|–-]{0,20})"
)
_NOTE = re.compile(r"\s{0,9}(?:\([^()]{1,60}\)|\[[^\[\]]{1,60}\])\.?")
_EVENT = re.compile(EVENTS, re.IGNORECASE)
_TITLE = rf"(?i:{'|'.join(sorted(ABBREVIATIONS))})\."
_AFTER_SENTENCE = re.compile(
    rf"(?:\b(?:{_TITLE}|[A-Z]\.) )|(?:(?P<mark>>>+\s{{0,3}})|(?<=[.!?…)\]\"”—-])\s{{1,9}})"
    rf"(?P<name>(?:(?:{_TITLE}|[^\W\d_a-z][\w'’-]{{0,30}}) ){{0,3}}[^\W_a-z][\w'’-]{{0,30}}){_COLON}"
)
_ONLY_TIME = re.compile(rf"\s*{CLOCK}\s*")
_UNFINISHED = re.compile(r"[\w,]\s*\Z")


class Label(NamedTuple):
    layout: Layout
    name: str
    wording: Wording
    #: The position of its line, and where in the line it starts and ends.
    row: int
    start: int
    end: int
    time: str | None
    #: The first character spoken after it on its line, if any.
    next_character: str
    #: Whether ">>", brackets, a time or a wide gap sets it off as well.
    marked: bool
    #: Whether the line before left no sentence open.
    opens: bool
    #: The dash or other mark after the name, in `Layout.DASH`.
    separator: str = ""
    inline: bool = False


def find_labels(lines: Sequence[Line]) -> Iterator[Label]:
    """In the order of the lines. One line may fit several layouts."""
    previous = ""
    for row, line in enumerate(lines):
        if _ONLY_TIME.fullmatch(line.text):
            continue
        if line.text.strip():
            opens = _UNFINISHED.search(previous[-20:]) is None
            leading = list(_leading(line.text, row, opens))
            yield from leading
            named = (x for x in leading if x.layout is Layout.COLON and x.wording is not Wording.PHRASE)
            yield from _inline(line.text, row, next((label.end for label in named), 0))
        previous = line.text


def _leading(text: str, row: int, opens: bool, start: int = 0, notes: int = 3) -> Iterator[Label]:
    """The labels that a line may start with, after a time or a few notes."""
    lead = _LEAD.match(text, start)
    assert lead is not None
    for layout, form in _FORMS.items():
        if (match := form.match(text, lead.end())) is None:
            continue
        name, parts = " ".join(match["name"].split()), match.groupdict()
        if layout is Layout.BRACKETS and _EVENT.search(name):
            continue
        time = parts.get("time") or lead["time"]
        if layout is Layout.TIMED:
            marked = parts["gap"] != " " or any(bracket in match[0] for bracket in "([")
        else:
            marked = bool(parts.get("open") or parts.get("time") or ">>" in lead["mark"])
        gap = parts["gap"].strip() if layout is Layout.DASH else ""
        end = match.end()
        yield Label(layout, name, wording(name), row, start, end, time, _next(text, end), marked, opens, gap)
    if notes and (note := _NOTE.match(text, lead.end())):
        yield from _leading(text, row, True, note.end(), notes - 1)


def _inline(text: str, row: int, start: int) -> Iterator[Label]:
    """Labels that follow another speaker's sentence on one line."""
    if text.find(":", start) < 0:
        return
    for match in _AFTER_SENTENCE.finditer(text, start):
        if name := match["name"]:  # else "Mr. ", which ends no sentence
            (start, end), marked = match.span(), match["mark"] is not None
            label = Label(Layout.COLON, name, wording(name), row, start, end, None, "", marked, opens=True)
            yield label._replace(next_character=_next(text, end), inline=True)


def _next(text: str, position: int) -> str:
    return text[position : position + 40].lstrip()[:1]
