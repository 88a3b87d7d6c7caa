"""The word that has a number move the wrong way: "cut" in "Employers cut 180,000 jobs", where they added."""

import re
from typing import NamedTuple

from ...lang.en.cues import CHANGES, COMPARATIVES
from ...lang.en.inflection import inflect, parse_verb
from ...lang.en.tables import words as word_set
from ...types import Quantity, Span
from ..article import Article
from ..casing import common_words
from .restyling import cased_like

_WORD = re.compile(r"\b[^\W\d_]++(?! than\b)")  # "more than" is a bound
_REACH = 60  # characters on either side of a figure
_DIRECTIONS = CHANGES | COMPARATIVES
#: Verbs whose subject moves something else.
_TRANSITIVE = word_set("raise lift hike boost add extend cut slash reduce lower trim shed lose")
_PAIRS = {"up": "down", "higher": "lower", "more": "less", "growth": "decline", "increase": "decrease"}
_OPPOSITES = _PAIRS | {down: up for up, down in _PAIRS.items()} | {"fewer": "more", "reduction": "increase"}


class Reversal(NamedTuple):
    claimed: Span
    stated: Span
    suggestion: str | None


def reversed_direction(claim: str, number: Quantity, article: Article, quantity: Quantity) -> Reversal | None:
    """The words that give two figures opposite directions, if they have."""
    ours, theirs = _direction_word(claim, number), _direction_word(article.body, quantity)
    if not (ours and theirs) or _DIRECTIONS[ours[0].lower()] == _DIRECTIONS[theirs[0].lower()]:
        return None
    opposite = _opposite(ours[0].lower(), theirs[0].lower())
    return Reversal(ours.span(), theirs.span(), opposite and cased_like(opposite, ours[0]))


def _direction_word(text: str, quantity: Quantity) -> re.Match[str] | None:
    way = quantity.direction or quantity.trend
    words = _WORD.finditer(text, max(0, quantity.start - _REACH), quantity.end + _REACH)
    found = (word for word in words if way and _DIRECTIONS.get(word[0].lower()) == way)
    return min(found, key=lambda w: max(quantity.start - w.end(), w.start() - quantity.end), default=None)


def _opposite(word: str, stated: str) -> str | None:
    """The article's verb in the claim's tense if it is of the same sort, and otherwise a plain one."""
    ours, theirs = (parse_verb(text, common_words()) for text in (word, stated))
    if word in _OPPOSITES or ours is None:
        return _OPPOSITES.get(word)
    is_transitive = ours[0] in _TRANSITIVE
    plain = ("gain" if ours[0] in ("lose", "shed") else "raise", "cut") if is_transitive else ("rise", "fall")
    is_alike = theirs and (theirs[0] in _TRANSITIVE) == is_transitive and theirs[0] not in ("up", "down")
    base = theirs[0] if theirs and is_alike else plain[_DIRECTIONS[word] == "up"]
    return inflect(base, "base" if ours[0] == word else ours[1], common_words())
