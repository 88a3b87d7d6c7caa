"""What the model's answers say of one headline number: its status, the evidence, and why in plain words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from ....quantities.bounds import side
from ....quantities.compare import CLASHES, OTHER_VALUES, Cause, is_share
from ....quantities.derive import Derivation
from ....quantities.units import dimension
from ....types import CheckedNumber, Comparison, Evidence, Mention, Outcome, Quantity, Status
from ....words import stems
from .alignment import Alignment
from .changes import describe_change
from .mentions import counts_a_noun
from .suggestion import restyle, suggest

ATTACHED = 0.02  # the least pointer mass at which a matching quantity is called support
DERIVED = 0.1  # the same for a derivation
RELATED = 0.1  # below this, a rival figure is shown as the nearest, not as the right one
SURE = 0.8  # from this, it is suggested
SURELY_BORROWED = 3.0  # the logit that this takes when the article also has the number itself
_AND = re.compile(r"[^\d.;]{0,70}\b(?:and|plus) (?:another |an additional |a further )?", re.IGNORECASE)
_BOUNDS = {
    "about": "about ",
    "more_than": "more than ",
    "at_least": "at least ",
    "less_than": "less than ",
    "at_most": "up to ",
}
_ABSENT = "the article does not give this figure"
_start = attrgetter("start")
_OPERATIONS = {
    "sum": "which add up to",
    "difference": "which differ by",
    "years": "a gap of",
    "ratio": "a factor of",
    "change": "a change of",
    "share": "a share of",
    "complement": "which leaves",
}
_CLASHES = {
    Cause.BOUND: "",
    Cause.CURRENCY: ", in another currency",
    Cause.POINTS: ": per cent and percentage points differ",
    Cause.PERIOD: " per {quantity.per}, not per {number.per}",
    Cause.DIRECTION: ", but as a {move}",
    Cause.PROFIT: ", but as a profit",
    Cause.LOSS: ", but as a loss",
    Cause.STEP: ", but as the size of the change",
    Cause.LEVEL: ", but as the new level",
    Cause.ESTIMATE: ", but as the estimate",
    Cause.RESULT: ", but as the result",
}


class _Figure(NamedTuple):
    quantity: Quantity
    comparison: Comparison
    share: float  # the pointer's probability


class _Wording(NamedTuple):
    status: Status
    explanation: str
    cited: Sequence[Quantity]
    suggestion: str | None = None


@dataclass(frozen=True)
class NumberResult:
    """A number of a claim, set against each quantity that the network read."""

    mention: Mention
    #: Calibrated, that the number is wrong.
    logit: float
    comparisons: list[Comparison]
    #: For each comparison, the probability that its quantity is the one meant. The rest is "none of them".
    pointer: list[float]
    #: Calculations that give the number, each with how far it counts.
    derivations: list[tuple[Derivation, float]]
    alignment: Alignment = field(repr=False)

    @property
    def is_clash(self) -> bool:
        """Whether its likeliest rival differs in a way that code is sure of, such as a side or a currency."""
        figures = map(_Figure, self.alignment.quantities, self.comparisons, self.pointer)
        rivals = [figure for figure in figures if figure.comparison.outcome is Outcome.CONFLICTS]
        return bool(rivals) and self._likeliest(rivals).comparison.cause in CLASHES

    @property
    def overtaken(self) -> float:
        """The probability that the number is a lower bound which the article's figure has since passed."""
        pairs = zip(self.comparisons, self.pointer, strict=True)
        return sum(share for comparison, share in pairs if comparison.cause is Cause.OVERTAKEN)

    @property
    def lead_figure(self) -> Quantity | None:
        """Another figure for the same thing in the article's first sentence, which lacks this number."""
        return self.alignment.lead_figure(self.comparisons)

    def explain(self, wrong: bool, *, unrelated: bool = False) -> CheckedNumber:
        """The caller decides whether the number is wrong, and whether the article is another story.

        A wrong number is `contradicted` if a comparison conflicts. Another story settles nothing.
        """
        pointer = [0.0 if unrelated else probability for probability in self.pointer]
        ranked = sorted(
            map(_Figure, self.alignment.quantities, self.comparisons, pointer),
            key=lambda figure: -figure.share,
        )
        rivals = [figure for figure in ranked if figure.comparison.outcome is Outcome.CONFLICTS]
        if wrong and rivals and not unrelated:
            wording = self._objection(rivals)
        else:
            wording = self._support(ranked, [] if unrelated else self.derivations)
        number, quote = _quantity(self.mention), self.alignment.article.quote
        evidence = [
            Evidence(q.text, q.start, q.end, q.low, q.high, quote(q), q.measure) for q in wording.cited
        ]
        return CheckedNumber(
            *(number.text, number.start, number.end, number.low, number.high, number.unit),
            *(wording.status, wording.explanation, evidence, number.measure, wording.suggestion),
        )

    def _is_stated(self) -> bool:
        return any(item.outcome is Outcome.SUPPORTS for item in self.comparisons)

    def _likeliest(self, rivals: list[_Figure]) -> _Figure:
        is_backed = self._is_stated()
        return max(rivals, key=lambda figure: _likelihood(figure, is_backed))

    def _objection(self, rivals: list[_Figure]) -> _Wording:
        number, is_backed = _quantity(self.mention), self._is_stated()
        quantity, rival, _ = self._likeliest(rivals)
        share = sum(figure.share for figure in rivals if figure.quantity.low == quantity.low)
        if rival.cause is Cause.OVERTAKEN and share >= RELATED:
            return _outdated(number, quantity, "contradicted")
        is_other_value = rival.cause in (*OTHER_VALUES, Cause.REMOTE, Cause.CROSSED)
        if is_other_value and (parts := self._parts(quantity, rivals)):
            total = Derivation("sum", (), sum(part.low for part in parts), exact=True)
            return _Wording("contradicted", _calculation(number, total, sorted(parts, key=_start)), parts)
        if is_other_value and share < RELATED and not is_backed:
            return _Wording("contradicted", _nearest(quantity), [quantity])
        is_sure = share >= SURE and side(quantity) == side(number) and _are_alike(rival)
        is_sure = is_sure and (self.logit >= SURELY_BORROWED or not is_backed)
        can_mend = is_other_value or rival.cause is Cause.CURRENCY
        suggestion = suggest(number, quantity) if is_sure and can_mend else None
        cited = sorted(map(_quantity, rival.stated), key=_start)
        return _Wording("contradicted", _conflict(rival, self.comparisons), cited, suggestion)

    def _parts(self, quantity: Quantity, rivals: list[_Figure]) -> list[Quantity]:
        """The figure and any listed with it, if the number reads as their total."""
        number, body = _quantity(self.mention), self.alignment.article.body
        counted = set(stems(quantity.subject))
        parts = [quantity]
        for other, _, share in rivals:
            first, second = sorted((quantity, other), key=_start)
            its = set(stems(other.subject))
            is_alike = other.unit == quantity.unit == number.unit != "percent" and other.form == "number"
            if (
                other is not quantity
                and is_alike
                and _AND.fullmatch(body, first.end, second.start)
                and (not its or its <= counted or share >= RELATED)
            ):
                parts.append(other)
        largest, total = max(part.low for part in parts), sum(part.low for part in parts)
        return parts if len(parts) > 1 and number.low > 0 and number.low**2 > largest * total else []

    def _support(self, ranked: list[_Figure], derivations: list[tuple[Derivation, float]]) -> _Wording:
        number = _quantity(self.mention)
        backing = [figure for figure in ranked if figure.comparison.outcome is Outcome.SUPPORTS]
        support = sum(figure.share for figure in backing)
        clash = sum(figure.share for figure in ranked if figure.comparison.cause in CLASHES)
        if (
            ranked
            and ranked[0].comparison.cause is Cause.OVERTAKEN
            and ranked[0].share > max(support, RELATED)
        ):
            return _outdated(number, ranked[0].quantity, "unverified")
        derivation, weight = max(derivations, key=lambda pair: pair[1], default=(None, 0.0))
        if derivation and weight >= max(DERIVED, support):
            operands = [self.alignment.quantities[column] for column in derivation.operands]
            return _Wording("supported", _calculation(number, derivation, operands), operands)
        if support >= max(ATTACHED, clash):
            if newer := self.lead_figure:
                return _outdated(number, newer, "unverified")
            quantity = backing[0].quantity
            rate = f" per {quantity.per}" if number.per and quantity.per not in (None, number.per) else ""
            return _Wording("supported", f"the article says {_said(quantity)}{rate}", [quantity])
        if ranked and ranked[0].share >= 0.5:
            quantity, likely, _ = ranked[0]
            if likely.outcome is Outcome.ALLOWS:
                status: Status = "supported" if likely.cause is Cause.LOOSE else "unverified"
                return _Wording(status, f"the article says {_said(quantity)}", [quantity])
            if likely.cause in CLASHES:
                return _Wording("unverified", _conflict(likely, self.comparisons), [quantity])
            if likely.outcome is Outcome.CONFLICTS and not backing and _are_alike(likely):
                return _Wording("unverified", _nearest(quantity), [quantity])
        if backing:
            quantity = backing[0].quantity
            return _Wording(
                "unverified", f"the article has {_said(quantity)}, but perhaps of something else", [quantity]
            )
        return _Wording("unverified", _ABSENT, [])


def _likelihood(figure: _Figure, is_backed: bool) -> tuple[int, float]:
    """Which rival to cite. The same digits under another scale word, or in another role, are no accident."""
    cause = figure.comparison.cause
    if cause in (Cause.CHANGE, Cause.OUTDATED):
        return (1 if cause is Cause.CHANGE else -1), figure.share
    if cause is Cause.SCALE and min(figure.quantity.low, _quantity(figure.comparison.claimed).low) >= 1000:
        return 0, 1000 * figure.share
    return 0, (12 if cause in CLASHES and not is_backed else 1) * figure.share


def _are_alike(comparison: Comparison) -> bool:
    """Whether a figure could be offered in the number's place: "230 loaves" is no count of sisters."""
    number, quantity = _quantity(comparison.claimed), _stated(comparison)
    if comparison.cause is Cause.UNLIKE:
        return False
    if number.unit or not set(stems(number.measure)).isdisjoint(stems(quantity.measure)):
        return True
    return comparison.cause is not Cause.REMOTE and not (counts_a_noun(number) and counts_a_noun(quantity))


def _outdated(number: Quantity, newer: Quantity, status: Status) -> _Wording:
    why = f"this may be out of date: the article says {_said(newer)}"
    return _Wording(status, why, [newer], suggest(number, newer))


def _nearest(quantity: Quantity) -> str:
    return f"{_ABSENT}; the nearest is {_said(quantity)}"


def _quantity(mention: Mention) -> Quantity:
    assert mention.quantity is not None
    return mention.quantity


def _stated(comparison: Comparison) -> Quantity:
    return _quantity(comparison.stated[-1])


def _conflict(rival: Comparison, others: list[Comparison]) -> str:
    number, quantity = _quantity(rival.claimed), _stated(rival)
    said = f"the article says {_said(quantity)}"
    if rival.cause is Cause.CHANGE:
        old = _quantity(rival.stated[0])
        return f"the article goes from {_said(old)} to {_said(quantity)}, {describe_change(old, quantity)}"
    if rival.cause is Cause.OUTDATED:
        return f"the article gives {_said(quantity)} as an earlier figure"
    if rival.cause in _CLASHES:
        move = "rise" if (quantity.direction or quantity.trend) == "up" else "fall"
        return said + _CLASHES[Cause(rival.cause)].format(number=number, quantity=quantity, move=move)
    for other in others:
        if other.cause is Cause.OUTDATED:
            return f"{said}; {_said(_stated(other))} is an earlier figure"
    for other in others:
        twin = _stated(other)
        is_twin = other.cause is Cause.SAME or (twin.low, twin.unit) == (number.low, number.unit)
        if is_twin and twin.form == number.form and twin is not quantity:
            return f"{said}; its {_text(twin)} is about something else"
    return said


def _calculation(number: Quantity, derivation: Derivation, quantities: list[Quantity]) -> str:
    *others, last = map(_said, quantities)
    operands = f"{', '.join(others)} and {last}" if others else last
    value = round(derivation.value, 2)
    if dimension(number.unit) == "money" and number.form == "number" and number.low == number.high:
        result = restyle(number, value)
    elif is_share(number):
        result = f"{round(derivation.value * (1 if number.unit else 100), 1):g}%"
    else:
        is_years = number.unit == "year" or (derivation.operation == "years" and not number.unit)
        result = f"{value:,}".removesuffix(".0") + (" years" if is_years else "")
    return f"the article says {operands}, {_OPERATIONS[derivation.operation]} {result}"


def _said(quantity: Quantity) -> str:
    bound = "" if quantity.text.endswith("+") else _BOUNDS.get(quantity.bound, "")
    return ("nearly " if quantity.nearly else bound) + _text(quantity)


def _text(quantity: Quantity) -> str:
    text = " ".join(quantity.text.split())
    return f"{text}-old" if quantity.subject == "old" and text.lower().endswith(("-year", "-month")) else text
