"""Editing one number of a published headline: to make it wrong, or to say the same in another way."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from hf_poshan.features import SUPPORTING

from ...checking.facts.numbers.mentions import read_numbers
from ...quantities.compare import CLOSE, compare
from ...quantities.units import dimension
from ...types import Quantity

#: How often each wrong edit is tried. The last four fit few headlines, so most tries fail.
WRONG_EDITS = {
    "other": 36,
    "borrowed": 34,
    "scale": 8,
    "nudge": 8,
    "currency": 8,
    "direction": 25,
    "period": 40,
    "points": 25,
}

_SCALES = ((1e12, " trillion"), (1e9, " billion"), (1e6, " million"))
_FRACTIONS = ("a third", "a quarter", "two-thirds", "three-quarters", "a fifth", "1 in 10", "9 in 10", "half")
_MULTIPLIERS = {
    "doubl": "tripl",
    "tripl": "doubl",
    "quadrupl": "doubl",
    "halv": "doubl",
    "twice": "five times",
}
_RISES = (
    r"ris(?:es?|ing)|rose|up|jump\w*|gain\w*|soar\w*|surg\w+|climb\w*|increas\w+|grows?|grew|higher|hikes?"
)
_FALLS = r"fall\w*|fell|down|drop\w*|plung\w+|plummet\w*|sinks?|slid\w*|tumbl\w+|cuts?|los[et]s?|lower|dips?"
_PERIOD = re.compile(r"(?:\b(?:an?|per|every|each)[ -]|/)(hour|day|week|month|year)\b", re.IGNORECASE)


@dataclass(frozen=True)
class NumberEdit:
    """`place` is the edited number's index among the headline's claims."""

    headline: str
    kind: str
    place: int


def falsify(
    headline: str, place: int, quantities: Sequence[Quantity], rng: Random, kind: str | None = None
) -> NumberEdit | None:
    """Make one claim wrong, given the article's quantities. None if no such edit fits this headline."""
    claims = read_numbers(headline)
    claim = claims[place]
    sources = [quantity for quantity in quantities if compare(claim, quantity) in CLOSE] or [claim]
    for _ in range(12):
        tried = kind or rng.choices(list(WRONG_EDITS), list(WRONG_EDITS.values()))[0]
        edited = _wrong_headline(tried, headline, claim, quantities, rng)
        changed = read_numbers(edited) if edited and edited != headline else []
        if not edited or len(changed) != len(claims):
            continue
        relations = {compare(changed[place], source) for source in sources}
        if relations & {*SUPPORTING, "loose", "coincident"} or (
            tried in ("other", "borrowed") and "near" in relations
        ):
            continue
        if tried == "other" and any(changed[place].low == quantity.low for quantity in quantities):
            continue
        return NumberEdit(edited, tried, place)
    return None


def loosen(headline: str, place: int, rng: Random) -> NumberEdit | None:
    """Round one exact claim, or turn it into a true bound."""
    claims = read_numbers(headline)
    claim = claims[place]
    if claim.form != "number" or claim.bound != "exact" or claim.low != claim.high or claim.low < 13:
        return None
    step = 10 ** (math.floor(math.log10(claim.low)) - rng.randint(0, 1))
    steps = claim.low / step
    word, rounded = rng.choice(
        [
            ("", round(steps)),
            ("about ", round(steps)),
            ("more than ", int(steps)),
            ("under ", math.ceil(steps)),
        ]
    )
    value = rounded * step
    edited = _with_value(headline, claim, spell(value))
    edited = edited[: claim.start] + word + edited[claim.start :]
    changed = read_numbers(edited)
    fair = value != claim.low and len(changed) == len(claims) and compare(changed[place], claim) in CLOSE
    return NumberEdit(edited, "loosened", place) if fair else None


def spell(value: float) -> str:
    """A value as a headline would write it."""
    scale, word = next((pair for pair in _SCALES if value >= pair[0]), (1.0, ""))
    return f"{value / scale:,.3f}".rstrip("0").rstrip(".") + word


def _wrong_headline(
    kind: str, headline: str, claim: Quantity, quantities: Sequence[Quantity], rng: Random
) -> str | None:
    if kind in ("currency", "direction", "period", "points"):
        return _wrong_wording(kind, headline, claim, rng)
    if claim.form == "fraction":
        return _with_value(headline, claim, rng.choice(_FRACTIONS)) if kind == "other" else None
    if claim.form == "multiplier":
        swapped = re.sub("|".join(_MULTIPLIERS), lambda word: _MULTIPLIERS[word[0]], claim.text.lower())
        return headline[: claim.start] + swapped + headline[claim.end :] if kind == "other" else None
    value = _wrong_value(kind, claim, quantities, rng) if claim.low > 0 else None
    return _with_value(headline, claim, spell(value)) if value else None


def _wrong_value(kind: str, claim: Quantity, quantities: Sequence[Quantity], rng: Random) -> float | None:
    if kind == "borrowed":
        amounts = [quantity for quantity in quantities if quantity.form == "number" and quantity.low > 0]
        alike = [quantity for quantity in amounts if dimension(quantity.unit) == dimension(claim.unit)]
        pool = alike if alike and rng.random() < 0.6 else amounts
        return rng.choice(pool).low if pool else None
    if kind == "scale":
        return claim.low * (1e-3 if claim.low >= 1e9 else 1e3) if claim.low >= 1000 else None
    spread = rng.uniform(0.03, 0.25) if kind == "nudge" else 0.3 + rng.expovariate(1.0)
    value = claim.low * math.exp(rng.choice((-1, 1)) * spread)
    if claim.unit == "percent" and value > 100 >= claim.low:
        return None
    digits = max(len(f"{claim.low:.5e}".partition("e")[0].replace(".", "").strip("0")), rng.randint(1, 2))
    value = float(f"{value:.{digits}g}")
    return round(value) if float(claim.low).is_integer() else value


def _wrong_wording(kind: str, headline: str, claim: Quantity, rng: Random) -> str | None:
    before, text, after = headline[: claim.start], claim.text, headline[claim.end :]
    if kind == "currency" and text[0] in "$£€":
        return before + rng.choice("$£€") + text[1:] + after
    if kind == "points" and claim.unit == "percent" and claim.direction:
        return f"{headline[: claim.value_end]} percentage points{after}"
    if kind == "period" and claim.per:
        return (
            before
            + text
            + _PERIOD.sub(f" a {rng.choice(('hour', 'day', 'week', 'month', 'year'))}", after, count=1)
        )
    if kind == "direction" and claim.direction:
        words, opposite = (_RISES, "falls") if claim.direction == "up" else (_FALLS, "rises")
        return re.sub(rf"\b(?:{words})\b", opposite, headline, flags=re.IGNORECASE)
    return None


def _with_value(headline: str, claim: Quantity, value: str) -> str:
    return headline[: claim.value_start] + value + headline[claim.value_end :]
