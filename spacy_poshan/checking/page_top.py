"""What stands above an article's first paragraph: old headlines, labels, bylines, a date and a standfirst."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..lang.en.calendar import MONTH, WEEKDAY
from ..types import Span

_LINE = re.compile(r"\S(?:.*\S)?")
_FULL_STOP = re.compile(r"[.!…,;:]['\"’”)]*\s*\Z")
_REACH = 3_000  # characters within which the first paragraph must begin
_LABEL_WORDS, _HEADLINE_WORDS, _STANDFIRST_WORDS = 5, 22, 60  # the most that each has
_EXCLAIMED_WORDS = 9  # a longer line that ends in "!" is a sentence
_MOST_HEADLINES = 4  # more unpunctuated lines than this are the article's own style
_FULL_LINE = 0.75  # of the lines below it, the least width of one that was wrapped

_DAY = r"\d\d?(?:st|nd|rd|th)?"
_PUBLISHED = r"(?i:(?:last |first )?(?:published|updated|posted)(?: on| at)?)"
_TIME = r"\d\d?[:.]\d\d"
_BYLINE = re.compile(
    rf"(?:(?i:written|words|reporting|story) by|By|BY):? (?!{WEEKDAY}|(?:Christmas|New Year|Easter)\b)"
    r"(?:[A-Z]\S* [A-Z][^.]*|(?:[A-Z]\S* ?|and )++)\Z"
)
_CREDIT = re.compile(
    r"(?i:(?:photo(?:graph)?|picture|image|illustration)s?(?: credit| source)?(?:[:,]| by))|©"
    r"|(?i:(?:we|this (?:web)?site) uses? cookies|(?:please|sign (?:up|in)|log in|subscribe|skip to)\b)"
)
_STAMP = re.compile(
    rf"(?:\A\W*|(?:{_PUBLISHED}|\ADate):?\s+|[|•·]\s*|\A(?:By|BY) .*?\s)(?:{_TIME}\D{{1,12}}?)??"
    rf"(?P<date>(?:{WEEKDAY}\.?,? )?(?:(?:{_DAY} {MONTH}\.?|{MONTH}\.? {_DAY}),? \d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d\d(?:\d\d)?))"
    rf"(?=\.?\Z|\s*[|•·]|[\s,–-]*(?:at )?{_TIME}.{{0,50}}\Z)"
)
_TEXT = re.compile(
    r"""\A[-–•*]\s | \A(?:Venue|Dates?|Where|When):  # a list's item
    | \d.*(?:[\t|]|\bvs\b).*\d | (?:[\t|:]|\(\d+\))\s*[$£€]?\d\S*\Z  # a table's row, or a score
    | [a-z]{5}\.\s | \?['"’”]\Z  # a sentence with more after it, or a quoted question""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"(?:,|\b(?:a|an|the|of|and|to|that|with|by|from|at))\Z")
_NEW_SENTENCE = re.compile(r"(?:The|An?|It|There|This) [a-z]")


class PageTop(NamedTuple):
    #: Lines that are no evidence. They leave out the stamp and the standfirst.
    display: list[Span]
    #: The date of publication.
    stamp: Span | None
    #: Where the first paragraph begins.
    end: int


def read_top(body: str, standfirst: str = "") -> PageTop:
    """The parts of a body above its first paragraph. A body with no paragraph near its start has none.

    A standfirst is the given text, or else a short paragraph above a byline.
    """
    blocks = list(_blocks(body))
    first = body.find(standfirst, 0, _REACH)
    declared = range(first, first + len(standfirst)) if first >= 0 else range(0)
    texts = [body[start:end] for start, end in blocks]
    display: list[Span] = []
    stamp, headlines = None, 0
    for at, (start, end) in enumerate(blocks):
        text = texts[at]
        if start in declared and not _is_credit(text):
            continue
        if not _is_display(text):
            if declared or not _is_standfirst(text, texts[at + 1 :]):
                return PageTop(display, stamp, start)
            declared = range(start, end)
        elif stamp is None and (dated := _STAMP.search(text)):
            stamp = (start + dated.start("date"), start + dated.end("date"))
            display += [(start, stamp[0]), (stamp[1], end)]
        else:
            display.append((start, end))
            headlines += len(text.split()) > _LABEL_WORDS and not _is_credit(text)
            if headlines > _MOST_HEADLINES:
                break
    return PageTop([], None, 0)


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces in place of the spans, which are in order. Offsets do not move."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], re.sub(r"[^\n]", " ", text[start:end])]
        done = end
    return "".join([*pieces, text[done:]])


def _blocks(body: str) -> Iterator[Span]:
    """The opening lines, without white space at either end. Hard-wrapped lines are joined."""
    first = len(body) - len(body.lstrip())
    lines = list(_LINE.finditer(body, first, first + 2 * _REACH))
    start = first
    for at, line in enumerate(lines):
        if not _is_wrapped(line, lines[at + 1 : at + 4]):
            yield start, line.end()
            if at + 1 == len(lines) or (start := lines[at + 1].start()) > first + _REACH:
                return


def _is_wrapped(line: re.Match[str], below: list[re.Match[str]]) -> bool:
    """Whether the next line carries on this one's sentence."""
    if not below or _is_credit(below[0][0]):
        return False
    text, word = line[0], below[0][0].split()[0]
    if word.isalpha() and word.islower():
        return True
    if _is_credit(text) or _UNFINISHED.search(text[-6:]):
        return not _is_credit(text)
    is_apart = line.string.count("\n", line.end(), below[0].start()) > 1
    if is_apart or _FULL_STOP.search(text) or _NEW_SENTENCE.match(below[0][0]):
        return False
    return len(text) + len(word) >= _FULL_LINE * max(len(other[0]) for other in below)


def _is_credit(text: str) -> bool:
    """Whether a line is a byline, a picture's credit, a site's notice or a date stamp."""
    return len(text) < 160 and bool(_BYLINE.match(text) or _CREDIT.match(text) or _STAMP.search(text))


def _is_display(text: str) -> bool:
    text = text.removesuffix("!") if len(text.split()) <= _EXCLAIMED_WORDS else text
    is_short = len(text.split()) <= _HEADLINE_WORDS and len(text) < 240
    return _is_credit(text) or (is_short and not _FULL_STOP.search(text) and not _TEXT.search(text))


def _is_standfirst(text: str, below: list[str]) -> bool:
    """Whether a paragraph is short, and a byline stands between it and the next."""
    prose = next((at for at, other in enumerate(below) if not _is_display(other)), 0)
    is_signed = any(_BYLINE.match(other) or re.match(_PUBLISHED, other) for other in below[:prose])
    return is_signed and len(text.split()) <= _STANDFIRST_WORDS
