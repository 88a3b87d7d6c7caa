"""spaCy's small English pipeline, which supplies tags and parses."""

from __future__ import annotations

from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .errors import SetupError

if TYPE_CHECKING:
    from spacy.language import Language

ENGLISH = "en_core_web_sm"
_BEYOND_TAGS = ("parser", "senter", "attribute_ruler", "lemmatizer", "ner")


def load_english(exclude: tuple[str, ...] = ()) -> Language:
    """A fresh copy of the pipeline. Library calls install nothing, so the error names the command."""
    import spacy

    if find_spec(ENGLISH) is None:
        raise SetupError(f"spaCy's English pipeline {ENGLISH} is not installed: run `poshan setup`")
    return spacy.load(ENGLISH, exclude=exclude)


@cache
def tagger() -> Language:
    """The pipeline cut down to its tagger, shared by the whole process."""
    # The stored strings are half of the time that it takes to load, and only the tags are needed of them.
    nlp = load_english((*_BEYOND_TAGS, "strings"))
    for tag in nlp.pipe_labels["tagger"]:
        nlp.vocab.strings.add(tag)
    return nlp
