"""Number swaps: each article under its own headline, and a synthetic one with a number changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ...checking.facts.numbers.mentions import read_numbers
from ...quantities.reader import read_quantities
from ...training.data.number_edits import falsify
from .pairs import LABELS, Pair

_KINDS = {"other": 55, "borrowed": 35, "scale": 10}


def swap(articles: Sequence[Pair], rng: Random) -> Iterator[list[Pair]]:
    """An article whose headline has no number to change gives nothing."""
    for article in articles:
        if not (claims := read_numbers(article.headline)):
            continue
        place, quantities = rng.randrange(len(claims)), read_quantities(article.body, everything=True)
        for kind in (*rng.choices(list(_KINDS), list(_KINDS.values())), "other"):
            if edit := falsify(article.headline, place, quantities, rng, kind):
                yield [
                    replace(article, label=LABELS[0], edit="published"),
                    replace(article, label=LABELS[1], edit=kind, headline=edit.headline),
                ]
                break
