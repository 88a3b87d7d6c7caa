"""Numbers that name something or belong to an idiom, and so count nothing."""

from .amounts import Amount
from .tokens import Tokens
from .vocabulary.cues import BOUNDS_BEFORE
from .vocabulary.grammar import AUXILIARIES, CASUALTY_VERBS, COUNT_LEADS, COUNTED
from .vocabulary.names import (
    EMERGENCY_CUES,
    EMERGENCY_NUMBERS,
    FIXED_NAMES,
    LABEL_PHRASES,
    LABELS,
    ONE_LEADS,
    ONE_TRAILS,
    STREETS,
    TITLES,
    WEAK_LABELS,
)
from .vocabulary.tables import words

_QUOTES = frozenset("\"'“”‘")
_AMOUNT_PREFIXES = words("sub over under to a an than near nearly about up mid then of and or for by plus")
_SHOW_CUES = words("interview interviews cbs correspondent report segment episode host rapper on tells told")
_DURATION_LEADS = words("in for within after than about nearly over under every just of to")


def fixed_name_end(tokens: Tokens, index: int) -> int | None:
    """The end of a name or idiom that starts with this number, such as "7-Eleven" or "one another"."""
    text = tokens.words
    if found := FIXED_NAMES.starting(text, index):
        is_amount = text[index - 1] in "$£€" or (
            text[index + 1] == "day" and text[index + 2] in ("after", "before")
        )
        return None if is_amount else found[1]
    if found := TITLES.starting(text, index):
        is_capital = tokens.cased[index + 1].istitle() and tokens.in_prose(index)
        is_cued = text[index - 1] not in _DURATION_LEADS and (
            text[index + 1] != "hours" or tokens.near(index, found[1], 1, _SHOW_CUES)
        )
        is_plain = tokens.cased[index + 1].islower() and not tokens.near(
            index, found[1], 1, _SHOW_CUES - {"on"}
        )
        if text[index - 1] in _QUOTES or is_capital or (is_cued and not is_plain):
            return found[1]
    return None


def is_code(tokens: Tokens, amount: Amount) -> bool:
    """Whether the digits are fused with letters or marks: "H5N1", "5G", "F-35", "9/11", "'90s"."""
    text, start, end = tokens.words, amount.start, amount.end
    if not tokens.is_digits(amount.numeral.start):
        return False
    if tokens.touches(end) and text[end][0].isalnum():
        return True
    if text[end] in "/:" and tokens.touches(end) and tokens.touches(end + 1) and tokens.is_digits(end + 1):
        return amount.is_bare
    if start < amount.numeral.start or not tokens.touches(start):
        return False
    before = text[start - 1]
    if before == "-" and tokens.touches(start - 1) and text[start - 2].isalpha():
        return text[start - 2] not in _AMOUNT_PREFIXES and (
            amount.is_bare or len(text[start - 2]) <= 2 or text[start - 2] in LABELS
        )
    if before in "/:" and tokens.touches(start - 1) and tokens.is_digits(start - 2):
        return amount.is_bare
    if before == "'":
        return len(text[start]) == 2 and amount.is_bare and not tokens.counts_something(end)
    return before[-1].isalnum()


def is_name(tokens: Tokens, amount: Amount) -> bool:
    """Whether a plain number labels something: "Route 66", "No. 1", "Formula One", "no one"."""
    text, start, end = tokens.words, amount.start, amount.end
    written, before = text[start], text[start - 1]
    if written == "one" and end == start + 1:
        return _is_pronoun(tokens, start)
    if amount.numeral.scale > 1 or amount.numeral.end > start + 1 or "," in written:
        return False
    label = LABEL_PHRASES.ending(text, start)
    if not amount.is_bare:
        return label is not None and text[label[1]] in ("s", "super") or before == "covid"
    if label and (before != "top" or amount.numeral.value <= 100):
        return before != "." or tokens.is_digits(start)
    if written == "zero":
        return before in ("ground", "net", "patient", "-", "sub", "below")
    if before in LABELS and (tokens.is_digits(start) or not tokens.counts_something(end)):
        return text[end] not in COUNTED - {"new", "crew"} and not tokens.is_hyphen(end)
    if written in EMERGENCY_NUMBERS and (
        not tokens.is_counted(end) or tokens.near(start, end, 2, EMERGENCY_CUES)
    ):
        return True
    if (
        tokens.is_digits(start)
        and text[end + 1] in STREETS
        and tokens.cased[end].istitle()
        and before == "at"
    ):
        return True
    if tokens.is_hyphen(end) or tokens.counts_something(end):
        return False
    if before in WEAK_LABELS:
        return text[end] != "of" or before in ("day", "game", "round", "part", "season", "week", "page")
    return tokens.is_digits(start) and "." not in written and _follows_a_proper_noun(tokens, start)


def _follows_a_proper_noun(tokens: Tokens, index: int) -> bool:
    before = tokens.words[index - 1]
    if (
        not tokens.is_content(index - 1)
        or before in COUNT_LEADS
        or tokens.words[index + 1] in ("of", "to", "out")
    ):
        return False
    if BOUNDS_BEFORE.ending(tokens.words, index) or tokens.starts[index] - tokens.ends[index - 1] > 1:
        return False
    if before.endswith(("s", "ed", "ing", "ly", "day")):
        return False
    return not tokens.cased[index - 1].islower()


def _is_pronoun(tokens: Tokens, index: int) -> bool:
    text = tokens.words
    before, after = text[index - 1], text[index + 1]
    if tokens.is_hyphen(index - 1):
        return True
    if tokens.is_hyphen(index + 1):
        return False
    if before in ONE_LEADS or before in LABELS or before in WEAK_LABELS or LABEL_PHRASES.ending(text, index):
        return not (before in ("as", "that") and tokens.is_content(index + 1) and after not in ONE_TRAILS)
    if before in CASUALTY_VERBS or after in COUNTED - {"more", "new"}:
        return after == "of"
    if after in AUXILIARIES:
        return text[index + 2] not in COUNTED
    if after in ONE_TRAILS or not tokens.is_content(index + 1):
        return not (before in ("least", "just", "only") and after != "of")
    return False


def is_labelled(tokens: Tokens, amount: Amount) -> bool:
    """Whether a word such as "Route" or "No." stands before a bare number."""
    text, start = tokens.words, amount.start
    return amount.is_bare and (text[start - 1] in LABELS or LABEL_PHRASES.ending(text, start) is not None)
