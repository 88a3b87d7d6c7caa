"""Splitting the corpora by article, and finding each article headlines of other stories."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from ...types import MAX_BODY, MAX_HEADLINE
from ...words import stems
from ..data.corpora import News, text_hash
from .examples import Source

DAYS_APART = 180  # two articles on one topic are taken for different stories from this far apart


def split_sources(
    news: Iterable[News], held_out: float, count: int, seed: int
) -> tuple[list[Source], list[Source]]:
    """Articles for the network and articles held out for the judge. No text, borrowed or not, is in both."""
    splits: tuple[dict[str, list[News]], ...] = (defaultdict(list), defaultdict(list))
    usable = [
        n for n in news if 0 < len(n.headline.strip()) <= MAX_HEADLINE and 0 < len(n.body.strip()) <= MAX_BODY
    ]

    def side(item: News) -> bool:
        return int(text_hash(item.group), 16) % 1000 < held_out * 1000

    homes = {item.headline: side(item) for item in usable if item.stance != "unrelated"}
    for item in usable:
        if homes.get(item.headline, side(item)) == side(item):
            splits[side(item)][item.body].append(item)
    train, held = (_sources(list(split.values()), count, Random(seed)) for split in splits)
    return train, held


def _sources(articles: list[list[News]], count: int, rng: Random) -> list[Source]:
    topics = defaultdict(list)
    for first, *_ in articles:
        if first.day:
            topics[first.corpus, first.topic].append((first, set(stems(first.headline))))
    return [Source(paired[0], paired, _other_headlines(paired[0], topics, count, rng)) for paired in articles]


def _other_headlines(
    news: News, topics: dict[tuple[str, str], list[tuple[News, set[str]]]], count: int, rng: Random
) -> list[str]:
    """Headlines on the same topic from another time, some picked for the words they share with this article.

    A corpus without topics gets half as many, always picked so.
    """
    if news.day is None:
        return []
    opening = set(stems(news.headline + " " + news.body[:600]))
    found = []
    for _ in range(count if news.topic else (count + 1) // 2):
        draws = rng.choices(topics[news.corpus, news.topic], k=rng.choice((2, 2, 8)) if news.topic else 80)
        others = [
            (other, keys)
            for other, keys in draws
            if other.day and abs((other.day - news.day).days) >= DAYS_APART
        ]
        if others:
            best = others[0] if len(draws) == 2 else max(others, key=lambda other: len(other[1] & opening))
            found.append(best[0].headline)
    return found
