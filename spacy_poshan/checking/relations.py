"""How each quantity bears on each headline number, given the words and the other numbers around them."""

from collections.abc import Sequence

from ..quantities.compare import CLOSE, Relation, compare, restate
from ..quantities.quantity import Quantity
from ..words import stems
from .article import Article, is_replaced
from .claims import is_elapsed, is_from_dates

REMOTE = 12  # times larger or smaller
_OTHER_VALUES = ("near", "different", "unlike", "scale")


def relate(
    headline: str,
    numbers: Sequence[Quantity],
    article: Article,
    quantities: Sequence[Quantity],
    replaced: Sequence[bool],
) -> list[list[Relation]]:
    """A row for each number, with a relation for each quantity."""
    rows = [_row(headline, number, article, quantities, replaced) for number in numbers]
    # A quantity that bears out one number is no rival to the next, unless they name the same thing.
    for column, quantity in enumerate(quantities):
        if any(row[column] in CLOSE for row in rows):
            for number, row in zip(numbers, rows, strict=True):
                alike = set(stems(number.subject)) & set(stems(quantity.subject))
                if row[column] in (*_OTHER_VALUES, "remote", "apart") and not alike:
                    row[column] = "taken"
    return rows


def _row(
    headline: str,
    number: Quantity,
    article: Article,
    quantities: Sequence[Quantity],
    replaced: Sequence[bool],
) -> list[Relation]:
    before = headline[: number.start]
    looks_back = is_replaced(before) or before.lower().rstrip().endswith("from")
    from_dates = is_from_dates(number, headline)
    relations = []
    for quantity, old in zip(quantities, replaced, strict=True):
        relation = compare(number, quantity)
        differs = relation in _OTHER_VALUES
        if old and not looks_back and (differs or relation in CLOSE):
            relation = "bygone" if differs else "outdated"
        elif differs and from_dates and not (quantity.unit and is_elapsed(quantity, article.body)):
            relation = "apart"
        elif relation == "different" and _is_remote(number, quantity):
            relation = "remote"
        relations.append(relation)
    return relations


def _is_remote(number: Quantity, quantity: Quantity) -> bool:
    value, _ = restate(quantity, number) or (quantity.low, quantity.high)
    small, large = sorted((abs(number.low), abs(value)))
    return large > REMOTE * small
