"""Two amounts joined by a dash or a word: a range, a change, a vote or a score."""

from .amounts import Amount, read_amount
from .tokens import Tokens
from .vocabulary.cues import AGE_LEADS, BOUNDS_BEFORE, CHANGES, LEADS, SPREADS, VOTES
from .vocabulary.grammar import CASUALTY_VERBS
from .vocabulary.measures import CURRENCY_PREFIXES
from .vocabulary.tables import words

_FORECASTS = words("to will would could may might should")


def read_pair(tokens: Tokens, first: Amount) -> tuple[list[Amount], int] | None:
    """What `first` and the amount joined to it state, and where they end. A score states nothing."""
    joint, second = _partner(tokens, first)
    if second is None or first.numeral.form != second.numeral.form:
        return None
    if first.unit is not None and second.unit not in (first.unit, None):
        return None
    if first.unit is not None and second.unit is None and first.end > first.numeral.end:
        return None
    is_short = first.is_bare and second.is_bare and _is_whole(tokens, first) and _is_whole(tokens, second)
    low, high = first.numeral.value, second.numeral.value
    if is_short and joint == "-" and (low >= high or not _counts_a_range(tokens, first, second)):
        return [first, second] if _is_vote(tokens, first, second) else [], second.end
    if (
        joint == "-"
        and second.unit == "year"
        and first.is_bare
        and tokens.words[second.end] == "-"
        and low > high
    ):
        return None
    lead = _lead(tokens, first)
    if joint == "to" and lead != "from" and _is_change(tokens, first, second, lead):
        return None
    shares_scale = first.numeral.scale == 1 and 0 < low < high / second.numeral.scale
    if lead == "from" and first.numeral.scale == 1 and low < 1000:
        shares_scale = shares_scale or low < 5 * high / second.numeral.scale
    if shares_scale:
        first.numeral.multiply(second.numeral.scale)
    is_spread = lead != "from" or joint == "-" or tokens.near(first.start, first.start, 4, SPREADS)
    is_range = first.numeral.value < high and is_spread
    if joint == "or":
        is_range = is_range and high <= 2 * first.numeral.value
    if (
        is_range
        and joint == "to"
        and first.unit == "percent"
        and tokens.near(first.start, second.end, 6, LEADS)
    ):
        is_range = False
    if is_range:
        return [
            Amount(first.start, second.end, first.numeral, first.unit or second.unit, second.numeral)
        ], second.end
    if second.start == second.numeral.start:
        first.unit = first.unit or second.unit
    second.unit = second.unit or first.unit
    return [first, second], second.end


def _partner(tokens: Tokens, first: Amount) -> tuple[str, Amount | None]:
    text, index = tokens.words, first.end
    joint = text[index]
    if joint == "-" and text[index + 1] == "to":
        joint, index = "to", tokens.past_hyphen(index + 2) - 1
    elif joint == "-":
        is_spaced = not tokens.touches(index) and not tokens.touches(index + 1)
        if not tokens.is_hyphen(index) and not (is_spaced and first.unit is not None):
            return joint, None
    elif joint not in ("to", "or") and not (joint == "and" and _lead(tokens, first) == "between"):
        return joint, None
    currency = CURRENCY_PREFIXES.starting(text, index + 1)
    start = currency[1] if currency else index + 1 + (text[index + 1] in ("-", "minus"))
    if text[start] in ("a", "an"):
        return joint, None
    second = read_amount(tokens, start)
    if second is None or second.start <= index or (tokens.touches(second.end) and text[second.end].isalpha()):
        return joint, None
    is_year = second.is_bare and len(text[start]) == 4 and text[start][:2] in ("19", "20")
    return joint, None if is_year and first.numeral.value < 1000 else second


def _lead(tokens: Tokens, amount: Amount) -> str:
    bound = BOUNDS_BEFORE.ending(tokens.words, amount.start)
    index = (bound[1] if bound else amount.start) - 1
    return tokens.words[index - (tokens.words[index] in ("just", "only"))]


def _is_whole(tokens: Tokens, amount: Amount) -> bool:
    return (
        amount.end == amount.start + 1 and len(tokens.words[amount.start]) <= 3 and amount.numeral.step >= 1
    )


def _counts_a_range(tokens: Tokens, first: Amount, second: Amount) -> bool:
    if first.numeral.value == 0 or tokens.words[second.end] == "-":
        return False
    return bool(
        tokens.counts_something(second.end)
        or AGE_LEADS.ending(tokens.words, first.start)
        or BOUNDS_BEFORE.ending(tokens.words, first.start)
        or tokens.words[first.start - 1] in CASUALTY_VERBS
    )


def _is_vote(tokens: Tokens, first: Amount, second: Amount) -> bool:
    if tokens.is_hyphen(second.end) and tokens.is_digits(second.end + 1):
        return False
    if tokens.near(first.start, second.end, 8, VOTES):
        return True
    low, high = sorted((first.numeral.value, second.numeral.value))
    return (
        low >= 30
        and low + high <= 100
        and tokens.near(first.start, second.end, 5, words("lead leads leading"))
    )


def _is_change(tokens: Tokens, first: Amount, second: Amount, lead: str) -> bool:
    """Tell "rose 2% to 5%" and "fell 3 to 120" from the ranges "to rise 2% to 5%" and "rose 2 to 5%"."""
    if first.unit is None and second.unit is not None and second.start > second.numeral.start - 1:
        return first.numeral.scale > 1 and lead in CHANGES
    if first.unit is None and second.start < second.numeral.start:
        return True
    if lead != "by" and lead not in CHANGES:
        return False
    is_forecast = not _FORECASTS.isdisjoint(tokens.words[first.start - 3 : first.start])
    return not is_forecast or second.numeral.value > 3 * first.numeral.value * max(
        1, second.numeral.scale / first.numeral.scale
    )
