"""Finding names by their capitals."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....lang.en.calendar import DOUBTFUL, MONTH_NUMBERS, WEEKDAYS
from ....lang.en.grammar import FUNCTION_WORDS
from ....lang.en.titles import LINKS, NOT_NAMES, TITLES
from ....types import Mention
from ....words import ACCENTS
from ...casing import common_words
from .lexicon import Entity, beginnings, entities, fold, is_first_name

_LETTERS = rf"[\w{ACCENTS}]*"
_REST = rf"{_LETTERS}(?:(?:&|['’](?!(?i:s|d|ll|re|ve|m|t)\b))[^\W\d_]{_LETTERS})*"
# Initials; a word with a capital, as late as in "iPhone"; or a small word that can be part of a name.
_WORD = re.compile(
    rf"(?<![\w{ACCENTS}])(?<!\w['’])(?:(?:[A-Z]\.)+[A-Z]\b\.?|[a-z]?[^\W\d_a-z]{_REST}"
    rf"|(?<=\w-)[a-z]{_REST}|(?:{'|'.join(sorted(LINKS))})\b(?=[ -](?:the )?[^\Wa-z]))"
)
_JOINED = re.compile(r"[^\S\n]{0,2}|\n|[-‐‑]| & ")
_OPENING = re.compile(r"(?:\A\s*[-*•]?|[.!?:|—–\n]|\s-|(?<!\w)['\"‘“(\[])[\s'\"‘“”’]*\Z")
_BEFORE = re.compile(r"(\w+)(\.?)\s\Z")
_LONGEST = 5  # words in a known name
_NEVER = TITLES | NOT_NAMES | (MONTH_NUMBERS.keys() | WEEKDAYS.keys()) - DOUBTFUL
_NEVER |= {f"{word}s" for word in _NEVER if not is_first_name(f"{word}s")}


class Word(NamedTuple):
    key: str
    text: str
    start: int
    end: int


class Name(NamedTuple):
    """Words that name one thing, and what the lexicon says that it may be."""

    words: Sequence[Word]
    keys: list[str]
    mention: Mention
    entities: Sequence[Entity]


def make_name(words: Sequence[Word], text: str, known: Sequence[Entity] = ()) -> Name:
    return Name(words, [word.key for word in words], mention_of(words, text), known)


def mention_of(words: Sequence[Word], text: str) -> Mention:
    return Mention("name", text[words[0].start : words[-1].end], words[0].start, words[-1].end)


def read_words(text: str) -> list[Word]:
    """The words that can be part of a name."""
    return [Word(fold(match[0]), match[0], *match.span()) for match in _WORD.finditer(text)]


def word_before(start: int, text: str) -> str:
    """The word just before an offset, in lower case; empty after any punctuation but a title's dot."""
    match = _BEFORE.search(text, max(0, start - 16), start)
    return match[1].lower() if match and (not match[2] or match[1].lower() in TITLES) else ""


def opens(word: Word, text: str) -> bool:
    """Whether a word starts a sentence or a quotation, where any word has a capital."""
    before = text[max(0, word.start - 12) : word.start]
    return _OPENING.search(before) is not None and word_before(word.start, text) not in TITLES


def is_joined(left: Word, right: Word, text: str) -> bool:
    start = left.end + (text[left.end] == "." and (len(left.key) == 1 or left.key in ("st", "mt", "ft")))
    return right.start - start <= 3 and _JOINED.fullmatch(text, start, right.start) is not None


def read_names(words: Sequence[Word], text: str) -> Iterator[Name]:
    """Runs of capitalised words, less titles, with each known name set apart."""
    at = 0
    run: list[Word] = []
    while at < len(words):
        word = words[at]
        lower = word.text.islower() and not (len(run) > 1 and _is_syllable(word, text))
        if run and (lower or not is_joined(run[-1], word, text)):
            yield from _close(run, text)
        known = _known(words, at, text) if word.key in beginnings() and not lower else None
        if known and len(known.words) == 1 and run and _is_given(run[-1], text):
            known = None  # the surname of Michael Jordan
        if known or lower or _is_no_name(word, text):
            yield from _close(run, text)
        else:
            run.append(word)
        if known:
            yield known
        at += len(known.words) if known else 1
    yield from _close(run, text)


def _is_syllable(word: Word, text: str) -> bool:
    """Whether a word is the end of a name such as "Kim Jong-un"."""
    return len(word.key) == 2 and text[word.start - 1] == "-" and not text.startswith("-", word.end)


def _is_no_name(word: Word, text: str) -> bool:
    if word.key in _NEVER:
        return len(word.key) > 1 or not text.startswith(".", word.end)
    if word.key in MONTH_NUMBERS and text[word.end : word.end + 3].strip(". ")[:1].isdigit():
        return True
    return word.key in FUNCTION_WORDS and not word.text.isupper() and opens(word, text)


def _is_given(word: Word, text: str) -> bool:
    return is_first_name(word.key) and not (word.key in common_words() and opens(word, text))


def _close(run: list[Word], text: str) -> list[Name]:
    """Empty the run into a name, unless it is mere initials."""
    names = [make_name(run[:], text)] if run and (len(run) > 1 or len(run[0].key) > 1) else []
    run.clear()
    return names


def _known(words: Sequence[Word], at: int, text: str) -> Name | None:
    """The longest name of the lexicon that starts here."""
    known, key = None, ""
    for last in range(at, min(len(words), at + _LONGEST)):
        key += words[last].key
        if key not in beginnings() or (last > at and not is_joined(words[last - 1], words[last], text)):
            break
        end = words[last].end
        if found := entities(key, text[words[at].start : end], dotted=text.startswith(".", end)):
            known = make_name(words[at : last + 1], text, found)
    return known
