"""The forms of a verb, so that a correction can take the tense of the word that it replaces."""

import re
from collections.abc import Container
from typing import Literal

Form = Literal["base", "s", "past", "ing"]
_IRREGULAR = """beat/beat begin/began break/broke bring/brought build/built buy/bought catch/caught
    choose/chose come/came cost/cost cut/cut draw/drew drive/drove fall/fell fight/fought find/found flee/fled
    fly/flew freeze/froze get/got give/gave go/went grow/grew hit/hit hold/held hurt/hurt keep/kept lead/led
    leave/left lose/lost make/made meet/met pay/paid put/put quit/quit rise/rose run/ran say/said see/saw
    seek/sought sell/sold send/sent set/set shed/shed shoot/shot shrink/shrank shut/shut sink/sank slide/slid
    spend/spent steal/stole strike/struck take/took tell/told throw/threw uphold/upheld win/won
    withdraw/withdrew write/wrote"""
_PASTS = dict(pair.split("/") for pair in _IRREGULAR.split())
_BASES = {past: base for base, past in _PASTS.items()}
_ENDING = re.compile(r"(?:ing|ed|ly|(?<!s)s)\Z")
_GRADED = re.compile(r"([a-z]{3,})(er|est)")
_FORMS: tuple[Form, ...] = ("s", "past", "ing", "base")


def inflect(base: str, form: Form, vocabulary: Container[str]) -> str | None:
    """The first regular spelling that `vocabulary` has."""
    if form == "base" or (form == "past" and base in _PASTS):
        return base if form == "base" else _PASTS[base]
    stem, doubled = base.removesuffix("e"), base + base[-1]
    spellings = {
        "s": (f"{base}s", f"{base}es", f"{base[:-1]}ies" * base.endswith("y")),
        "past": (f"{doubled}ed", f"{stem}ed", f"{base[:-1]}ied" * base.endswith("y")),
        "ing": (f"{doubled}ing", f"{stem}ing", f"{base}ing", f"{base[:-2]}ying" * base.endswith("ie")),
    }
    return next((word for word in spellings[form] if word in vocabulary), None)


def ending(word: str, vocabulary: Container[str] = ()) -> str:
    """A word's inflection. "Higher" differs from "teacher" by its superlative, which `vocabulary` has."""
    if (graded := _GRADED.fullmatch(word)) and all(graded[1] + end in vocabulary for end in ("er", "est")):
        return graded[2]
    return found[0] if (found := _ENDING.search(word.lower())) else ""


def parse_verb(word: str, vocabulary: Container[str]) -> tuple[str, Form] | None:
    """The base and form of a lower-case word, if it can be a verb."""
    shortened = [word[:-size] for size in range(1, 5)]
    bases = (_BASES.get(word, ""), *shortened, f"{word[:-3]}y", f"{word[:-3]}e")
    for form in _FORMS:
        for base in (word,) if form == "base" else bases:
            is_verb = len(base) > 1 and inflect(base, "past", vocabulary) and inflect(base, "ing", vocabulary)
            if is_verb and base in vocabulary and inflect(base, form, vocabulary) == word:
                return base, form
    return None
