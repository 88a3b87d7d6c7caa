"""A weekday that its date does not fall on."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...lang.en.calendar import WEEKDAYS
from ..article import Article
from ..facts.dates.reading import When, article_calendars, full_date
from .slip import Slip

_NAMES = [name.title() for name in WEEKDAYS if name.endswith("day")]
_YEARS = range(2000, 2028)  # every calendar that a year can have


def wrong_weekdays(article: Article) -> Iterator[Slip]:
    """A date without a year is judged by the date stamp, or else by the dates within a month of it."""
    calendar = next(iter(article_calendars(article).values()))
    months: dict[int, dict[tuple[int, int], tuple[When, set[int]]]] = defaultdict(dict)
    for when in filter(None, [calendar.stamp, *calendar.dates]):
        if not all(len(when.parts.get(part, ())) == 1 for part in ("weekday", "day", "month")):
            continue
        weekday, day, month = (when.parts[part][0] for part in ("weekday", "day", "month"))
        if "weekday" in when.derived and (right := when.derived["weekday"][0]) != weekday:
            date = full_date(when.derived)
            yield _slip(when, when, f"{day} {date:%B %Y} is a {_NAMES[right]}", _NAMES[right])
        elif (day, weekday) not in months[month]:
            dates = (full_date({**when.parts, "year": range(year, year + 1)}) for year in _YEARS)
            months[month][day, weekday] = when, {d.year for d in dates if d and d.weekday() == weekday}
    for month in list(months):
        near = [found for step in (-1, 0, 1) for found in months[month + step].values()]
        for when, years in months[month].values():
            rivals = [other for other, theirs in near if other is not when and years.isdisjoint(theirs)]
            if when.derived or not rivals or len(rivals) < len(near) - 1:
                continue
            if rivals[1:] or rivals[0].derived or rivals[0].mention.start < when.mention.start:
                said = f"{when.mention.text} and {rivals[0].mention.text} cannot be in the same year"
                yield _slip(when, rivals[0], said)


def _slip(when: When, other: When, explanation: str, suggestion: str | None = None) -> Slip:
    weekday = when.mention.text.split()[0].rstrip(".,")
    words = replace(when.mention, end=when.mention.start + len(weekday))
    return Slip(words, [other.mention], explanation, suggestion)
