"""Choosing the few passages that the verifier reads beside a claim. The whole article competes."""

import math
from collections.abc import Sequence
from heapq import nlargest

from ...quantities.compare import CLOSE, compare
from ...quantities.reader import read_quantities
from ...quantities.units import dimension
from ...words import stems
from ..article import Article

_SHORTLIST = 40  # passages that are weighed against each other
_COVERED = 0.35  # what is left of a word's weight once a chosen passage has it
_LEAD_WORDS = 8  # a shorter opening is a date or a byline
_MOST_NUMBERS = 4


def word_budget(claim: str) -> int:
    """A longer claim has more facts, and they are spread further."""
    return min(max(90 + 3 * len(claim.split()), 120), 180)


def retrieve(claim: str, article: Article, budget: int, required: Sequence[int] = ()) -> list[int]:
    """Indices, in order, of about `budget` words: the lead, then the passages that add most of the claim."""
    passages = article.passages
    places = list(range(len(passages)))
    if article.size <= budget and sum(map(article.cost, places)) <= budget:
        return places
    keys = set(stems(claim))
    weights = {key: math.log1p(len(passages) / article.spread[key]) for key in keys if key in article.spread}
    offers = {index: sorted(weights.keys() & passages[index].stems) for index in places}
    for key, weight, index in _figures(claim, article):
        if key not in offers[index]:
            weights[key] = weight * math.log1p(len(passages))
            offers[index].append(key)

    lead = next((index for index in places if passages[index].size >= _LEAD_WORDS), places[0])
    chosen = [index for index in required if index != lead]
    budget -= sum(map(article.cost, chosen))

    def worth(index: int) -> float:
        follows = any(abs(index - other) == 1 for other in chosen)
        return sum(weights[key] for key in offers[index]) + 3 / (2 + index) + 0.3 * follows

    pool, best = set(nlargest(_SHORTLIST, places, key=worth)) - set(chosen), lead
    while True:
        chosen.append(best)
        budget -= article.cost(best)
        for key in offers[best]:
            weights[key] *= _COVERED
        pool = {index for index in pool if index != best and article.cost(index) <= budget + 12}
        if budget <= 0 or not pool:
            return sorted(chosen)
        best = max(sorted(pool), key=worth)


def _figures(claim: str, article: Article) -> Sequence[tuple[str, float, int]]:
    """A key, its weight and a passage, wherever a figure agrees with a claim's number or rivals it."""
    found = []
    for place, number in enumerate(read_quantities(claim)[:_MOST_NUMBERS]):
        subject = set(stems(number.subject))
        for index, quantities in article.quantities.items():
            for quantity in quantities:
                if compare(number, quantity) in CLOSE:
                    found.append((f"{place} agrees", 0.8, index))
                elif (
                    quantity.form == "number"
                    and dimension(number.unit) == dimension(quantity.unit)
                    and (number.unit or subject.intersection(stems(quantity.subject)))
                ):
                    found.append((f"{place} rivals", 0.8, index))
    return found
