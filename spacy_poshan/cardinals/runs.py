"""Cutting a Doc into the runs of words within which a cardinal has neighbours."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Doc

from ..sentences import split_sentences
from .columns import joined, strings

#: A first line longer than this is a paragraph, and is cut into sentences like the rest.
_LONGEST_HEADLINE = 300


@dataclass(slots=True)
class Run:
    """The headline, or one sentence of the rest, without its white space tokens."""

    indices: list[int]
    words: list[str]
    #: The Doc's own tags, or nothing if it lacks any of them.
    tags: list[str]
    is_headline: bool


def split_runs(doc: Doc, headline: tuple[int, int] | None) -> Iterator[Run]:
    """`headline` is in characters. With None, the whole Doc is the headline."""
    if not len(doc):
        return
    words, doc_tags, offsets = strings(doc, "ORTH"), strings(doc, "TAG"), doc.to_array("IDX").tolist()
    text = joined(doc, words)
    headline = headline or (0, len(text))
    for start, end in pairwise((0, *headline, len(text))):
        is_headline = (start, end) == headline and end - start <= _LONGEST_HEADLINE
        cuts = [] if is_headline else [start + first for first, _ in split_sentences(text[start:end])][1:]
        for first, last in pairwise(bisect_left(offsets, cut) for cut in (start, *cuts, end)):
            if kept := [index for index in range(first, last) if not words[index].isspace()]:
                tags = [doc_tags[index] for index in kept]
                yield Run(kept, [words[index] for index in kept], tags if all(tags) else [], is_headline)
