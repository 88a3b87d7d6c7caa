"""Two figures for the same thing."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ...quantities.compare import Cause, compare, is_age
from ...types import Quantity
from ...words import stems
from ..article import Article
from .slip import Slip

_WINDOW = 6  # content words on each side of a figure that say what it is about
_RECENT = 6  # earlier figures that one is compared with, for each of those words
_OTHER = re.compile(
    r"\b(?:another|others?|further|additional|remaining|extra|compared|previous\w*|earlier|initial\w*|only"
    r"|original\w*|revised|now|later|second|each|including|(?:ris|ros|f[ae]ll|climb|gr[eo]w)\w* to)\b",
    re.IGNORECASE,
)
_DEFINITE = re.compile(r"(?<!of )\b(?:the|those|these) (?:(?:more than|nearly|almost|about) )?\Z", re.I)
_SETTING = re.compile(r"(?<=[\w,] )[A-Z]\w+|\b(?:19|20)\d\d\b")
_UNLIKE = {Cause.NEAR, Cause.DIFFERENT, Cause.SCALE}


class _Figure(NamedTuple):
    quantity: Quantity
    passage: int
    #: The stems around it, and the first after it.
    context: set[str]
    noun: list[str]
    #: The stems of the names and years near it.
    setting: set[str]
    is_alone: bool
    is_definite: bool


def rival_figures(article: Article) -> Iterator[Slip]:
    """A figure among the same words as an earlier one of another value, which it is not said to replace."""
    seen: dict[tuple[str | None, str], deque[_Figure]] = defaultdict(lambda: deque(maxlen=_RECENT))
    values = set()
    for figure in _figures(article):
        quantity = figure.quantity
        keys = [
            (quantity.unit, key)
            for key in ("".join(sorted(_digits(quantity).strip("0"))), *sorted(figure.context))
        ]
        earlier = (
            other for key in keys if (quantity.unit, quantity.low) not in values for other in seen[key]
        )
        if rival := next((other.quantity for other in earlier if _are_rivals(other, figure, article)), None):
            is_sure = article.value_counts[rival.low] > 1 == article.value_counts[quantity.low]
            said = f"the article has {rival.text} earlier"
            yield Slip(quantity, [rival], said, rival.text if is_sure and rival.low > 12 else None)
        values.add((quantity.unit, quantity.low))
        for key in keys:
            seen[key].append(figure)


def _figures(article: Article) -> Iterator[_Figure]:
    """The amounts, less ages and those that their sentence sets apart from others."""
    for place, found in article.quantities.items():
        passage = article.passages[place]
        for quantity in found:
            before, after = (
                article.body[passage.start : quantity.start],
                article.body[quantity.end : passage.end],
            )
            if quantity.form != "number" or quantity.low <= 1 or is_age(quantity) or after.startswith("-old"):
                continue
            if _OTHER.search(before[-35:]) or _OTHER.match(after[1:]) or article.is_replaced(quantity):
                continue
            lead, trail = ([key for key in stems(text) if not key[0].isdigit()] for text in (before, after))
            setting = set(stems(" ".join(_SETTING.findall(f"{before[-70:]}0{after[:70]}"))))
            is_alone = sum(other.unit == quantity.unit and other.form == "number" for other in found) == 1
            context = {*lead[-_WINDOW:], *trail[:_WINDOW]}
            yield _Figure(
                quantity, place, context, trail[:1], setting, is_alone, bool(_DEFINITE.search(before))
            )


def _are_rivals(first: _Figure, second: _Figure, article: Article) -> bool:
    """The more that two values look like a slip of the pen, the fewer words they need to share."""
    one, other = first.quantity, second.quantity
    if (
        first.passage == second.passage
        or one.per != other.per
        or {one.direction, other.direction} == {"up", "down"}
    ):
        return False
    shared, is_same_noun = len(first.context & second.context), bool(first.noun) and first.noun == second.noun
    pairs = ((first, second), (second, first))
    elsewhere = sum(not ours.setting <= set(article.passages[theirs.passage].stems) for ours, theirs in pairs)
    digits, likeness = (
        (_digits(one), _digits(other)),
        shared + is_same_noun + (one.unit is not None) + second.is_definite,
    )
    kept, ratio = [text.strip("0") for text in digits], max(one.low / other.low, other.low / one.low)
    if (
        sorted(kept[0]) == sorted(kept[1])
        and OSA.distance(*digits) == 1
        and kept[0] != "1"
        and (is_same_noun or one.unit or shared > 3)
    ):
        if kept[0] != kept[1] and ratio < 10:  # two digits have changed places
            return likeness + 2 * (len(digits[0]) > 2) > 2 + elsewhere * (1 + (len(digits[0]) < 3)) / 2
        if round(ratio, 6) == 10 and len(digits[0]) > 2:  # a nought was lost or added
            return likeness + (one.low > 9_999) > 2 + elsewhere / 2
    if elsewhere or not is_same_noun or ratio > 2 or one.unit == "percent":
        return False
    if not {compare(one, other), compare(other, one)} <= _UNLIKE:
        return False
    return first.is_alone and second.is_alone and one.low > 12 and second.is_definite


def _digits(quantity: Quantity) -> str:
    return re.sub(r"\D", "", quantity.text)
