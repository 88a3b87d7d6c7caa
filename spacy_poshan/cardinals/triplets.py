"""The paper's cardinal pattern: the tags of a `CD` token and of its two neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from ..english import tagger
from .casing import is_headline_case, sentence_case
from .corrections import CARDINAL, correct_tags

__all__ = ["Cardinal", "find_cardinals", "tag_words"]


@dataclass(frozen=True, slots=True)
class Cardinal:
    """A `CD` token's index, its tag triplet, and the token range of its phrase."""

    index: int
    triplet: tuple[str, str, str]
    start: int
    end: int


def tag_words(sentences: list[list[str]]) -> list[list[str]]:
    """Penn Treebank tags for sentences already split into words, as the tagger gives them."""
    nlp = tagger()
    docs = (Doc(nlp.vocab, words=[word or " " for word in words]) for words in sentences)
    return [[token.tag_ for token in doc] for doc in nlp.pipe(docs)]


def find_cardinals(doc: Doc, *, correct: bool = True, breaks: Sequence[int] = ()) -> list[Cardinal]:
    tokens = [token for token in doc if not token.is_space]
    if not tokens:
        return []
    words = [token.text for token in tokens]
    tags = tag_words([sentence_case(words) if correct and is_headline_case(words) else words])[0]
    return list(_cardinals(tokens, correct_tags(doc, tokens, tags) if correct else tags))


def _cardinals(tokens: Sequence[Token], tags: Sequence[str]) -> Iterator[Cardinal]:
    padded = ["BOS", *tags, "EOS"]
    for place, tag in enumerate(tags):
        if tag == CARDINAL:
            first, last = tokens[max(place - 1, 0)], tokens[min(place + 1, len(tokens) - 1)]
            yield Cardinal(tokens[place].i, (padded[place], tag, padded[place + 2]), first.i, last.i + 1)
