"""Cutting a Doc into the runs of tokens within which a cardinal has neighbours."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Doc

from ..sentences import split_sentences

#: A first line longer than this is a paragraph, and is cut into sentences like the rest.
_LONGEST_HEADLINE = 300


@dataclass(frozen=True, slots=True)
class Run:
    """The tokens `start` to `end`: the headline, or one sentence of the rest."""

    start: int
    end: int
    is_headline: bool


def split_runs(doc: Doc, headline: tuple[int, int] | None) -> Iterator[Run]:
    """`headline` is in characters. With None, the whole Doc is the headline."""
    text = doc.text
    offsets = doc.to_array("IDX").tolist()
    headline = headline or (0, len(text))
    for start, end in pairwise((0, *headline, len(text))):
        is_headline = (start, end) == headline and end - start <= _LONGEST_HEADLINE
        cuts = [] if is_headline else [start + first for first, _ in split_sentences(text[start:end])][1:]
        for first, last in pairwise(bisect_left(offsets, cut) for cut in (start, *cuts, end)):
            if first < last:
                yield Run(first, last, is_headline)
