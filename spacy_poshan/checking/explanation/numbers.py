"""A number of a claim as a finding: the evidence, and why in plain words."""

import re
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from ...quantities.bounds import side
from ...quantities.compare import CLASHES, OTHER_VALUES, Cause, is_share
from ...quantities.derive import Derivation
from ...quantities.units import dimension
from ...types import CheckedNumber, Evidence, Outcome, Quantity, Status
from ...words import stems
from ..facts.numbers.changes import describe_change
from ..facts.numbers.mentions import counts_a_noun, share_a_measure
from ..facts.numbers.result import Figure, NumberResult
from .restyling import restyle, suggest

RELATED = 0.1  # the pointer mass below which a rival figure is shown as the nearest, not as the right one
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


class Wording(NamedTuple):
    status: Status
    explanation: str
    cited: Sequence[Quantity] = ()
    suggestion: str | None = None


UNSTATED = Wording("unverified", _ABSENT)


def checked(result: NumberResult, wording: Wording) -> CheckedNumber:
    number, quote = result.quantity, result.alignment.article.quote
    evidence = [Evidence(q.text, q.start, q.end, q.low, q.high, quote(q), q.measure) for q in wording.cited]
    return CheckedNumber(
        *(number.text, number.start, number.end, number.low, number.high, number.unit),
        *(wording.status, wording.explanation, evidence, number.measure, wording.suggestion),
    )


def citing(status: Status, quantity: Quantity) -> Wording:
    return Wording(status, f"the article says {_said(quantity)}", [quantity])


def objection(result: NumberResult, rival: Figure) -> Wording:
    """Why a number is wrong."""
    number, rivals = result.quantity, result.having(Outcome.CONFLICTS)
    quantity, cause, is_stated = rival.quantity, rival.comparison.cause, result.having(Outcome.SUPPORTS)
    share = sum(figure.share for figure in rivals if figure.quantity.low == quantity.low)
    if cause is Cause.OVERTAKEN and quantity is result.newer:
        return _outdated("contradicted", number, quantity)
    is_other_value = cause in (*OTHER_VALUES, Cause.REMOTE, Cause.CROSSED)
    if is_other_value and (parts := _parts(result, quantity)):
        total = Derivation("sum", (), sum(part.low for part in parts), exact=True)
        return Wording("contradicted", _calculation(number, total, sorted(parts, key=_start)), parts)
    if is_other_value and share < RELATED and not is_stated:
        return Wording("contradicted", _nearest(quantity), [quantity])
    is_sure = share >= SURE and side(quantity) == side(number) and are_alike(number, rival)
    is_sure = is_sure and (result.logit >= SURELY_BORROWED or not is_stated)
    is_offered = is_sure and (is_other_value or cause is Cause.CURRENCY)
    suggestion = suggest(number, quantity) if is_offered else None
    return Wording("contradicted", _conflict(result, rival), sorted(_stated(rival), key=_start), suggestion)


def standing(result: NumberResult) -> Wording:
    """What the article says of a number that is not flagged."""
    number, backing = result.quantity, result.backing
    if isinstance(backing, Derivation):
        operands = [result.alignment.quantities[column] for column in backing.operands]
        return Wording("supported", _calculation(number, backing, operands), operands)
    if backing:
        quantity = backing.quantity
        rate = f" per {quantity.per}" if number.per and quantity.per not in (None, number.per) else ""
        return Wording("supported", f"the article says {_said(quantity)}{rate}", [quantity])
    agreeing = [figure.quantity for figure in result.having(Outcome.SUPPORTS)]
    if result.newer and (agreeing or side(number) == "above"):
        return _outdated("unverified", number, result.newer)
    for likely in (figure for figure in result.figures if figure.share >= 0.5):
        if likely.comparison.outcome is Outcome.ALLOWS:
            return citing("unverified", likely.quantity)
        if likely.comparison.cause in CLASHES:
            return Wording("unverified", _conflict(result, likely), [likely.quantity])
        if likely.comparison.outcome is Outcome.CONFLICTS and not agreeing and are_alike(number, likely):
            return Wording("unverified", _nearest(likely.quantity), [likely.quantity])
    if agreeing:
        doubt = f"the article has {_said(agreeing[0])}, but perhaps of something else"
        return Wording("unverified", doubt, agreeing[:1])
    return UNSTATED


def _parts(result: NumberResult, quantity: Quantity) -> list[Quantity]:
    """The figure and any listed with it, if the number reads as their total."""
    number, body = result.quantity, result.alignment.article.body
    counted, parts = set(stems(quantity.subject)), [quantity]
    for other, _, share in result.having(Outcome.CONFLICTS):
        first, second = sorted((quantity, other), key=_start)
        its = set(stems(other.subject))
        is_alike = other.unit == quantity.unit == number.unit != "percent" and other.form == "number"
        is_listed = other is not quantity and _AND.fullmatch(body, first.end, second.start)
        if is_alike and is_listed and (not its or its <= counted or share >= RELATED):
            parts.append(other)
    largest, total = max(part.low for part in parts), sum(part.low for part in parts)
    return parts if len(parts) > 1 and number.low > 0 and number.low**2 > largest * total else []


def are_alike(number: Quantity, figure: Figure) -> bool:
    """Whether a figure could be offered in the number's place: "230 loaves" is no count of sisters."""
    quantity, cause = figure.quantity, figure.comparison.cause
    if cause is Cause.UNLIKE:
        return False
    if number.unit or share_a_measure(number, quantity):
        return True
    return cause is not Cause.REMOTE and not (counts_a_noun(number) and counts_a_noun(quantity))


def _outdated(status: Status, number: Quantity, newer: Quantity) -> Wording:
    why = f"this may be out of date: the article says {_said(newer)}"
    return Wording(status, why, [newer], suggest(number, newer))


def _nearest(quantity: Quantity) -> str:
    return f"{_ABSENT}; the nearest is {_said(quantity)}"


def _stated(figure: Figure) -> list[Quantity]:
    """Its quantity, or the old and the new amount of a change."""
    return [mention.quantity for mention in figure.comparison.stated if mention.quantity]


def _conflict(result: NumberResult, rival: Figure) -> str:
    number, cause, quantity = result.quantity, rival.comparison.cause, _stated(rival)[-1]
    said = f"the article says {_said(quantity)}"
    if cause is Cause.CHANGE:
        old = _stated(rival)[0]
        return f"the article goes from {_said(old)} to {_said(quantity)}, {describe_change(old, quantity)}"
    if cause is Cause.OUTDATED:
        return f"the article gives {_said(quantity)} as an earlier figure"
    if cause in _CLASHES:
        move = "rise" if (quantity.direction or quantity.trend) == "up" else "fall"
        return said + _CLASHES[Cause(cause)].format(number=number, quantity=quantity, move=move)
    for other, comparison, _ in result.figures:
        if comparison.cause is Cause.OUTDATED:
            return f"{said}; {_said(other)} is an earlier figure"
    for twin, comparison, _ in result.figures:
        is_twin = comparison.cause is Cause.SAME or (twin.low, twin.unit) == (number.low, number.unit)
        if is_twin and twin.form == number.form and twin is not quantity:
            may_be_earlier = twin.start < quantity.start and share_a_measure(number, twin)
            earlier = "an earlier figure, or " if may_be_earlier else ""
            return f"{said}; its {_text(twin)} is {earlier}about something else"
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


def bound_words(quantity: Quantity) -> str:
    return "nearly " if quantity.nearly else _BOUNDS.get(quantity.bound, "")


def _said(quantity: Quantity) -> str:
    return ("" if quantity.text.endswith("+") else bound_words(quantity)) + _text(quantity)


def _text(quantity: Quantity) -> str:
    text = " ".join(quantity.text.split())
    return f"{text}-old" if quantity.subject == "old" and text.lower().endswith(("-year", "-month")) else text
