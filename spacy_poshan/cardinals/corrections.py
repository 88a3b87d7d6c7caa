"""Which tokens are cardinals, by the quantity reader's account where the tagger is known to err."""

import re
from collections.abc import Sequence

from spacy.tokens import Doc, Token

from ..quantities.reader import read_quantities
from ..quantities.vocabulary.numbers import SCALE_LETTERS, SCALE_WORDS, SCALES, SMALL

CARDINAL = "CD"
_NUMERAL = re.compile(r"[-+−]?\.?\d[\d,./]*")
_NUMBER_WORDS = frozenset(SMALL) | frozenset(SCALE_WORDS)
_PARTS_OF_VALUES = _NUMBER_WORDS | frozenset(SCALES) | frozenset(SCALE_LETTERS) | {"half"}


def is_plain_cardinal(word: str) -> bool:
    """Whether a lower-case word is a cardinal wherever it stands. "one" depends on its neighbours."""
    return (word in _NUMBER_WORDS and word != "one") or _NUMERAL.fullmatch(word) is not None


def correct_tags(doc: Doc, tokens: Sequence[Token], tags: Sequence[str]) -> list[str]:
    """The tags of a run of tokens, with `CD` on every part of a number and off the pronoun "one"."""
    offset = tokens[0].idx
    text = doc[tokens[0].i : tokens[-1].i + 1].text
    in_value = bytearray(len(text))
    for quantity in read_quantities(text):
        start, end = quantity.value_start, quantity.value_end
        in_value[start:end] = b"\1" * (end - start)
    corrected = []
    for place, (token, tag) in enumerate(zip(tokens, tags, strict=True)):
        word, start = token.lower_, token.idx - offset
        has_value = any(in_value[start : start + len(token)])
        if is_plain_cardinal(word) or (
            has_value and (word in _PARTS_OF_VALUES or any(map(str.isdigit, word)))
        ):
            tag = CARDINAL
        elif word == "one" and not _is_numbered(tokens, place):
            tag = "NN" if tag == CARDINAL else tag
        corrected.append(tag)
    return corrected


def _is_numbered(tokens: Sequence[Token], place: int) -> bool:
    """Whether a "one" that counts nothing is still a numeral, as in "one of the" and "Formula One"."""
    before = tokens[place - 1].lower_ if place else ""
    after = tokens[place + 1].lower_ if place + 1 < len(tokens) else ""
    return (
        before not in ("no", "the", "this", "that", "which", "any", "loved", "every") and after != "another"
    )
