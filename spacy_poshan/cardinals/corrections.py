"""Corrections where the tagger is known to err on numbers and the verbs before them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from spacy.tokens import Token

from ..quantities.reader import read_quantities
from ..quantities.vocabulary.cues import CHANGE_NOUNS, CHANGES
from ..quantities.vocabulary.grammar import CASUALTY_VERBS
from ..quantities.vocabulary.numbers import SCALE_LETTERS, SCALE_WORDS, SCALES, SMALL
from ..quantities.vocabulary.tables import words

CARDINAL = "CD"
_NUMERAL = re.compile(r"[-+−]?\.?\d[\d,./]*")
_NUMBER_WORDS = (frozenset(SMALL) | frozenset(SCALE_WORDS)) - {"one"}
_PARTS_OF_VALUES = frozenset(SCALES) | frozenset(SCALE_LETTERS) | {"one", "half"}
_PRONOUN_LEADS = words("no the this that which any every loved")
_VERBS = CASUALTY_VERBS | frozenset(CHANGES) | CHANGE_NOUNS | words("hits tops wins gets pays faces costs")


@lru_cache(maxsize=65_536)
def may_be_cardinal(word: str) -> bool:
    """Whether a lower-case word is one that the corrections could make a cardinal."""
    return word in _NUMBER_WORDS or word in _PARTS_OF_VALUES or any(map(str.isnumeric, word))


def correct_tags(tokens: Sequence[Token], tags: Sequence[str], *, is_headline: bool) -> list[str]:
    """The tags of a sentence, with `CD` on every part of a number and off the pronoun "one"."""
    text = [token.lower_ for token in tokens]
    corrected, in_value = list(tags), None
    for place, word in enumerate(text):
        if not may_be_cardinal(word):
            continue
        is_pronoun = word == "one" and _is_pronoun(text, place)
        if word in _NUMBER_WORDS or _NUMERAL.fullmatch(word):
            corrected[place] = CARDINAL
        elif is_pronoun or tags[place] != CARDINAL:
            in_value = in_value or _value_mask(tokens)
            if in_value[place]:
                corrected[place] = CARDINAL
            elif tags[place] == CARDINAL:
                corrected[place] = "NN"
    if is_headline:
        _correct_verbs(text, corrected)
    return corrected


def _is_pronoun(text: Sequence[str], place: int) -> bool:
    return (place > 0 and text[place - 1] in _PRONOUN_LEADS) or "another" in text[place + 1 : place + 2]


def _value_mask(tokens: Sequence[Token]) -> list[bool]:
    """For each token, whether it holds part of a quantity's value."""
    text = "".join(token.text_with_ws for token in tokens)
    marked = bytearray(len(text))
    for quantity in read_quantities(text):
        marked[quantity.value_start : quantity.value_end] = b"\1" * (
            quantity.value_end - quantity.value_start
        )
    mask, start = [], 0
    for token in tokens:
        mask.append(any(marked[start : start + len(token)]))
        start += len(token.text_with_ws)
    return mask


def _correct_verbs(text: Sequence[str], tags: list[str]) -> None:
    """Headlines drop their articles, so the tagger takes the verb of "Storm kills 12" for a plural."""
    for place in range(1, len(text) - 1):
        is_noun = tags[place] in ("NNS", "NNP", "NNPS") and text[place].endswith("s")
        if is_noun and text[place] in _VERBS and tags[place + 1] in (CARDINAL, "$"):
            tags[place] = "VBZ"
