"""Two figures for the same thing."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ...quantities.compare import is_age
from ...types import Mention, Quantity
from ...words import stems
from ..article import Article
from .slip import Slip

_WINDOW = 6  # content words on each side of a figure that say what it is about
_RECENT = 6  # earlier figures that one is compared with, for each of those words
_ENOUGH = 62  # points for a note: a few published articles in a thousand have a pair that reaches it
_OTHER = re.compile(
    r"\b(?:another|others?|further|additional|remaining|extra|compared|previous\w*|earlier|initial\w*|only"
    r"|original\w*|revised|now|current|also|second|each|including|(?:ris|ros|f[ae]ll|climb|gr[eo]w)\w* to)\b",
    re.IGNORECASE,
)
_DEFINITE = re.compile(r"\b(?:the|those|these|his|her|its|their|all|\w+['’]s) (?:more than |about )?\Z", re.I)
_SETTING = re.compile(r"(?<=[\w,] )[A-Z]\w+|\b(?:19|20)\d\d\b")
_NO_AMOUNT = re.compile(r"-old|(?: [A-Z]\w+){1,2} (?:Road|Street|Avenue|Lane|Drive)\b")
_AGE = re.compile(r"\b([A-Z][\w'’-]{1,24} [A-Z][\w'’-]{1,24}), (?:aged )?(\d\d?)(?=[,.]\s|\.?$)", re.M)


class _Figure(NamedTuple):
    quantity: Quantity
    passage: int
    #: The stems around it, the nearest of them, and its unit with the first stem after it.
    context: set[str]
    near: set[str]
    thing: tuple[str | None, ...]
    #: The stems of the names and years near it.
    setting: set[str]
    is_alone: bool
    is_definite: bool
    is_set_apart: bool


def rival_figures(article: Article) -> Iterator[Slip]:
    """A new value among the same words as an earlier figure, which it is not said to replace."""
    figures = [figure for figure in _figures(article) if not article.is_replaced(figure.quantity)]
    uses = Counter((figure.quantity.unit, figure.quantity.low) for figure in figures)
    values = Counter(thing for thing, _ in {(figure.thing, figure.quantity.low) for figure in figures})
    seen: dict[tuple[str | None, str], deque[_Figure]] = defaultdict(lambda: deque(maxlen=_RECENT))
    given = set()
    for figure in figures:
        quantity, unit = figure.quantity, figure.quantity.unit
        keys = [(unit, k) for k in ("".join(sorted(_digits(quantity).strip("0"))), *sorted(figure.context))]
        is_new = (unit, quantity.low) not in given and not figure.is_set_apart
        for first in {o.quantity.start: o for key in keys if is_new for o in seen[key]}.values():
            rival = first.quantity
            is_only_pair = first.thing == figure.thing and values[figure.thing] == 2
            lead = (uses[unit, rival.low] > 1) - (uses[unit, quantity.low] > 1)
            if _likeness(first, figure, article) + 9 * (is_only_pair + lead) >= _ENOUGH:
                suggestion = rival.text if lead > 0 and rival.low > 12 else None
                yield Slip(quantity, [rival], f"the article has {rival.text} earlier", suggestion)
                break
        given.add((unit, quantity.low))
        for key in keys:
            seen[key].append(figure)


def rival_ages(article: Article) -> Iterator[Slip]:
    """A second age after the same full name."""
    ages: dict[str, Mention] = {}
    for match in _AGE.finditer(article.body):
        age = Mention("number", match[2], *match.span(2))
        if (first := ages.setdefault(match[1], age)).text != age.text:
            yield Slip(age, [first], f"the article gives {match[1]}'s age as {first.text} earlier")


def _figures(article: Article) -> Iterator[_Figure]:
    """The amounts, less ages and house numbers, with the words around them."""
    for place, found in article.quantities.items():
        passage = article.passages[place]
        for one in found:
            before, after = article.body[passage.start : one.start], article.body[one.end : passage.end]
            if one.form != "number" or one.low <= 1 or is_age(one) or _NO_AMOUNT.match(after):
                continue
            lead, trail = ([key for key in stems(text) if not key[0].isdigit()] for text in (before, after))
            yield _Figure(
                one,
                place,
                context={*lead[-_WINDOW:], *trail[:_WINDOW]},
                near={*lead[-2:], *trail[:3]},
                thing=(one.unit, *trail[:1]),
                setting=set(stems(" ".join(_SETTING.findall(f"{before[-70:]}0{after[:70]}")))),
                is_alone=sum(other.unit == one.unit and other.form == "number" for other in found) == 1,
                is_definite=bool(_DEFINITE.search(before[-40:])),
                is_set_apart=bool(_OTHER.search(before[-35:]) or _OTHER.match(after[1:])),
            )


def _likeness(first: _Figure, second: _Figure, article: Article) -> int:
    """Points for one subject and for a slip of the pen: roughly, tenths of the log odds of a slip."""
    one, other = first.quantity, second.quantity
    ours, theirs, ratio = _digits(one), _digits(other), max(one.low / other.low, other.low / one.low)
    is_one_edit = OSA.distance(ours, theirs) == 1
    is_swap = is_one_edit and sorted(ours) == sorted(theirs) and ratio < 10
    is_nought = round(ratio, 6) == 10 and is_one_edit and len(ours + theirs) > 4
    is_rounded = one.step != other.step and abs(one.low - other.low) < max(one.step, other.step) * 0.51
    if first.passage == second.passage or not (is_swap or is_nought or 1 < ratio <= 2) or is_rounded:
        return 0
    pairs = ((first, second), (second, first))
    signs = (
        (28, is_swap or is_nought),
        (15, is_one_edit and len(ours) == len(theirs) and len(ours.strip("0")) > 1),
        (11, one.step == other.step),
        (5, one.low >= 1000),
        (13, second.is_definite),
        (5, min(3, len(first.near & second.near))),
        (3, min(4, len(first.context & second.context))),
        (7, bool(one.measure) and one.measure == other.measure),
        (7, one.bound == other.bound != "exact"),
        (5, first.passage < 3),
        (-10, not second.is_alone),
        (-10, one.unit == "percent"),
        (-10, (one.per, one.direction) != (other.per, other.direction)),
        (-8, one.unit is None and first.thing != second.thing),
        (-8, first.is_set_apart),
        (-8, all(a.setting.difference(article.passages[b.passage].stems) for a, b in pairs)),
    )
    return sum(points * sign for points, sign in signs)


def _digits(quantity: Quantity) -> str:
    return re.sub(r"\D", "", quantity.text)
