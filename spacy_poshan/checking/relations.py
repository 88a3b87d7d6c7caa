"""How each quantity bears on each headline number, given the words and the other numbers around them."""

import re
from collections.abc import Sequence

from ..quantities.compare import CLOSE, Relation, compare, restate
from ..quantities.quantity import Quantity
from ..words import stems
from .article import Article, is_replaced
from .claims import is_elapsed, is_from_dates, names_a_period

REMOTE = 12  # times larger or smaller
_OTHER_VALUES = ("near", "different", "unlike", "scale")
_LONG_UNITS = ("month", "year", "decade", "century")
_OTHERS = re.compile(r"\s+others?\b", re.IGNORECASE)
_AND_ONE = re.compile(r"(?:\s+[\w-]+){1,3},?\s+and\s+(?:an?|his|her|their|the)\b", re.IGNORECASE)
_INCLUDING = re.compile(r"(?:\s+[\w-]+){0,4}\s*[,—–(]?\s*(?:including|among them)\b", re.IGNORECASE)
_ONE_AND = re.compile(r"[^\W\d](?:,|\s+and|\s+&)\s+\Z", re.IGNORECASE)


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
    if any(_is_its_name(number, quantity) for quantity in quantities):
        return ["same" if _is_its_name(number, quantity) else "apart" for quantity in quantities]
    before = headline[: number.start]
    looks_back = is_replaced(before) or before.lower().rstrip().endswith("from")
    relations = []
    for quantity, old in zip(quantities, replaced, strict=True):
        relation = compare(number, quantity)
        differs = relation in _OTHER_VALUES
        if old and not looks_back and (differs or relation in CLOSE):
            relation = "bygone" if differs else "outdated"
        elif differs and _is_another_time(number, headline, quantity, article.body):
            relation = "apart"
        elif differs and _is_counted_otherwise(number, headline, quantity, article.body):
            relation = "allowed"
        elif relation == "different" and _is_remote(number, quantity):
            relation = "remote"
        relations.append(relation)
    return relations


def _is_its_name(number: Quantity, quantity: Quantity) -> bool:
    """Title Case hides that the "1812" of "1812 Overture Tickets Sell Out" is a year. The body shows it."""
    first, second = ((item.text, item.subject.split()[:1]) for item in (number, quantity))
    return quantity.form == "year" and first == second


def _is_another_time(number: Quantity, headline: str, quantity: Quantity, body: str) -> bool:
    """Years worked out from dates meet only long stretches, and "a year later" only other stretches."""
    if is_from_dates(number, headline):
        return not (quantity.unit in _LONG_UNITS and is_elapsed(quantity, body))
    return names_a_period(quantity) and is_elapsed(quantity, body) and not is_elapsed(number, headline)


def _is_counted_otherwise(number: Quantity, headline: str, quantity: Quantity, body: str) -> bool:
    """Off by one for a reason: a part of a year, or one person whom one text counts and the other names."""
    gap = number.low - quantity.low
    if abs(gap) != 1 or number.unit != quantity.unit:
        return False
    if number.unit is not None:
        return is_from_dates(number, headline) and number.unit == "year" and min(number.low, quantity.low) > 3
    if gap > 0:
        return bool(_OTHERS.match(body, quantity.end) or _AND_ONE.match(body, quantity.end))
    return bool(
        _OTHERS.match(headline, number.end)
        or (_ONE_AND.search(headline, 0, number.start) and _INCLUDING.match(body, quantity.end))
    )


def _is_remote(number: Quantity, quantity: Quantity) -> bool:
    value, _ = restate(quantity, number) or (quantity.low, quantity.high)
    small, large = sorted((abs(number.low), abs(value)))
    return large > REMOTE * small
