"""The kinds of fact, numbers aside, that plain code compares."""

from collections.abc import Callable
from typing import NamedTuple

from ...types import Comparison, Kind
from ..article import Article
from . import dates, names, quotes


class Comparer(NamedTuple):
    compare: Callable[[str, Article], list[Comparison]]
    explain: Callable[[Comparison], str]
    suggest: Callable[[Comparison], str | None]


COMPARERS: dict[Kind, Comparer] = {
    "name": Comparer(names.compare_names, names.explain, names.suggest),
    "date": Comparer(dates.compare_dates, dates.explain, dates.suggest),
    "quote": Comparer(quotes.compare_quotes, quotes.explain, quotes.suggest),
}


def compare_facts(claim: str, article: Article) -> list[Comparison]:
    return [comparison for comparer in COMPARERS.values() for comparison in comparer.compare(claim, article)]
