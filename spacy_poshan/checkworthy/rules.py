"""Sentences that are set aside before the model sees them."""

import re

from .claim import SYSTEM, Utterance

_WORD = re.compile(r"\w[\w'’.,]*")
_THANKS = re.compile(r"\bthank\s+you\b|^thanks\b(?!\s+to\b)", re.IGNORECASE)
_FEWEST_WORDS = 3
_LONGEST_THANKS = 8


def broken_rule(utterance: Utterance, has_figure: bool) -> str | None:
    """The rule's name. A figure saves any spoken sentence: "Crime doubled." is short, but a claim."""
    if utterance.speaker == SYSTEM:
        return "note"
    words = len(_WORD.findall(utterance.text))
    if has_figure and words > 1:
        return None
    if words <= _LONGEST_THANKS and _THANKS.search(utterance.text):
        return "thanks"
    return "too_short" if words < _FEWEST_WORDS else None
