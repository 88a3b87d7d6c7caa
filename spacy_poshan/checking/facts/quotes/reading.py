"""Finding the quotations of a text, and its words in a form that can be compared."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ....lang.en.speech import CLIPPED, CONTRACTIONS, WEIGHTY
from ....lang.en.transcripts import IRREGULAR_PASTS, NEGATIONS
from ....types import Mention
from ....words import ACCENTS, STOP_WORDS
from ..names.lexicon import fold

NEGATION = "n't"  # the key of every negation
MASK, OTHER_MASK = "\0", "\1"
_OPEN = r"(?<![\w.,!?…])['‘](?=[^\s'’])(?!(?i:\d\ds?|em|n|til)\b(?!['’][^ ]))"  # not that of the '80s
_INSIDE = rf"(?:(?!{_OPEN})[^\n])+?"
_QUOTATION = re.compile(
    # Each paragraph of a long quotation opens anew, and only the last one closes.
    r"""(?<!\w)(?:“|"(?=\S))((?:[^"“”\n]|\n\s*["“]|\n(?!\s*\n))++)["”]?"""
    # The mark in "the players' fault" closes a quotation only if no later one does.
    rf"|{_OPEN}({_INSIDE})(?!(?<=s). \w)['’](?!\w)|{_OPEN}({_INSIDE})['’](?!\w)"
)
_WORD = re.compile(
    r"(?P<clipped>\b[a-z]{2,6}(?=n['’]t\b)|\bcan(?=not\b))|(?P<no>n['’]t\b)"
    rf"|(?<=\w)['’](?P<short>{'|'.join(CONTRACTIONS)})\b|(?:[^\W\d_]\.){{2,}}|\d+(?:[.,]\d+)*"
    rf"|(?:[^\W\d_][{ACCENTS}]*+)+",
    re.IGNORECASE,
)
_ENDING = re.compile(r"(?<=[a-z]{2})(?:ie[sd]|ing|e[sd]|(?<!s)s|e|l?y)\Z")
_DOUBLE = re.compile(r"(?<=([a-z]))\1\Z")
_IRREGULAR = IRREGULAR_PASTS | {"would": "will", "felt": "feel", "got": "get", "kept": "keep", "told": "tell"}


class Token(NamedTuple):
    #: In lower case, and spelt out if it is part of a contraction.
    word: str
    #: What its inflected forms share.
    key: str
    is_content: bool
    start: int
    end: int


def read_quotations(text: str) -> Iterator[Mention]:
    """The words inside each pair of quotation marks, without the punctuation that follows them."""
    for match in _QUOTATION.finditer(text):
        start, end = match.span(match.lastindex or 0)
        words = text[start:end].rstrip(" ,.;:")
        yield Mention("quote", words, start, start + len(words))


def mask_quotations(text: str, only: Mention | None = None) -> str:
    """The text with `MASK` over its quotations, or over `only` one and `OTHER_MASK` over the rest."""
    return _QUOTATION.sub(
        lambda match: (OTHER_MASK if only and match.start() + 1 != only.start else MASK) * len(match[0]), text
    )


def read_tokens(text: str) -> Iterator[Token]:
    for match in _WORD.finditer(text):
        word = "not" if match["no"] else fold(match[0])
        if match["clipped"] or match["short"]:
            word = (CONTRACTIONS if match["short"] else CLIPPED).get(word, word)
        yield Token(word, *_key(word), *match.span())


@lru_cache(maxsize=1 << 16)
def _key(word: str) -> tuple[str, bool]:
    """A word without its ending, and whether it has content. `stem` takes "disappear" for "disappoint"."""
    if word in NEGATIONS:
        return NEGATION, False
    if word in STOP_WORDS and word not in WEIGHTY:
        return word, False
    return _DOUBLE.sub("", _ENDING.sub("", _IRREGULAR.get(word, word))), True
