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
_UNLIKE = {Cause.NEAR, Cause.DIFFERENT}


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
    is_opposite = {one.direction, other.direction} == {"up", "down"}
    if first.passage == second.passage or one.per != other.per or is_opposite:
        return False
    pairs = ((first, second), (second, first))
    elsewhere = sum(not a.setting <= set(article.passages[b.passage].stems) for a, b in pairs)
    shared, is_same_noun = len(first.context & second.context), bool(first.noun) and first.noun == second.noun
    ours, theirs, ratio = _digits(one), _digits(other), max(one.low / other.low, other.low / one.low)
    is_swap = sorted(ours) == sorted(theirs) and ratio < 10
    is_nought = ours.strip("0") == theirs.strip("0") != "1" and round(ratio, 6) == 10
    if (is_swap or is_nought) and OSA.distance(ours, theirs) == 1 and len(ours) > 2:
        likeness = shared + is_same_noun + (one.unit is not None) + (len(ours) > 3) + is_swap
        return likeness + second.is_definite > 2 + elsewhere and bool(is_same_noun or one.unit or shared > 3)
    is_count = one.unit is None and one.low > 12 and is_same_noun and first.is_alone and second.is_alone
    is_unlike = ratio < 2 and {compare(one, other), compare(other, one)} <= _UNLIKE
    return is_count and is_unlike and second.is_definite and not elsewhere


def _digits(quantity: Quantity) -> str:
    return re.sub(r"\D", "", quantity.text)
