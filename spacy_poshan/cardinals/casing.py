"""Putting Title Case and ALL CAPS back into the sentence case that the tagger learned on."""

from collections.abc import Sequence

from ..quantities.vocabulary.grammar import FUNCTION_WORDS

_CAPITALISED_SHARE = 0.8


def is_headline_case(words: Sequence[str]) -> bool:
    """Whether nearly every content word is capitalised, so that capitals no longer mark names."""
    content = [word for word in words if word[:1].isalpha() and word.lower() not in FUNCTION_WORDS]
    capitals = sum(word[0].isupper() for word in content)
    return bool(content) and capitals >= _CAPITALISED_SHARE * len(content)


def sentence_case(words: Sequence[str]) -> list[str]:
    """Lower case after the first word, whichever way the words were capitalised."""
    lowered = ["I" if word == "I" else word.lower() for word in words]
    return [word.capitalize() for word in lowered[:1]] + lowered[1:]
