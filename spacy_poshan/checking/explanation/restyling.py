"""The article's value or words, written as the headline writes its own: "$84M" for "$48M"."""

import re

from ...lang.en.numbers import SCALE_LETTERS, SCALES, SMALL
from ...quantities.compare import restate
from ...quantities.reader import read_quantities
from ...types import Quantity
from ..casing import truecase
from ..features import Reading

_DIGITS = re.compile(r"([\d,.]*\d)([\s-]?)([^\W\d]*)")
_SPELLED = {value: word for word, value in SMALL.items()}
#: Ways to write a thousand, a million, a billion and a trillion, each tried in turn for the headline's own.
_STYLES = (
    ("K", "M", "B", "T"),
    ("k", "m", "bn", "tn"),
    ("k", "m", "b", "t"),
    ("", "mln", "bln", "trillion"),
    ("", "million", "billion", "trillion"),
)


def suggest(number: Quantity, quantity: Quantity) -> str:
    """What to put in place of the number's text. The article's own words, where no restyling is safe."""
    values, own = restate(quantity, number), " ".join(quantity.text.split())
    before = number.text[: number.value_start - number.start]
    after = number.text[number.value_end - number.start :]
    if values is None:  # the same value in another currency
        symbol = quantity.text[: quantity.value_start - quantity.start]
        return symbol + number.text[len(before) :] if before and symbol and not after else own
    is_single = number.low == number.high and values[0] == values[1]
    is_plain = is_single and number.form == quantity.form == "number"
    changes_plural = after[-1:].isalpha() and after[0] != "-" and 1 in (number.low, values[0])
    if not is_plain or changes_plural or min(number.low, values[0]) <= 0 or round(values[0], 3) != values[0]:
        return own
    restyled = restyle(number, values[0])
    # "Half an hour" and "6ft 2in" have their unit inside their value, so another value does not read back.
    old, new = ([(q.text, q.unit) for q in read_quantities(text)] for text in (number.text, restyled))
    return restyled if new == [(restyled, unit) for _, unit in old] else own


def restyle(number: Quantity, value: float) -> str:
    """The number's text with another value."""
    start, end = number.value_start - number.start, number.value_end - number.start
    return number.text[:start] + _like(number.text[start:end], value) + number.text[end:]


def _like(written: str, value: float) -> str:
    """`value` with the spelling, scale words and letter case of `written`."""
    digits = _DIGITS.fullmatch(written)
    if written.lower() in SMALL and value in _SPELLED:
        return cased_like(_SPELLED[int(value)], written)
    space, word = (digits[2], digits[3]) if digits else (" ", "")
    if word.lower() not in {**SCALES, **SCALE_LETTERS}:
        space, word = " ", "million"
    styles = (style for style in _STYLES if word in style or (len(word) > 1 and word.lower() in style))
    style = next(styles, _STYLES[-1])
    for power, name in reversed(list(enumerate(style, 1))):
        scaled = round(value / 1000**power, 9)
        is_wanted = power > 1 or word.lower() == "k"
        if name and is_wanted and scaled >= 1 and round(scaled, 3) == scaled:
            return f"{scaled:,g}{space}{cased_like(name, word)}"
    has_commas = not (written.isdecimal() and len(written) > 3)
    return f"{value:{',' if has_commas else ''}.4f}".rstrip("0").rstrip(".")


def styled(words: str, reading: Reading, start: int) -> str:
    """In the claim's letter case, for the place `start`."""
    text = reading.claim.text
    if text.isupper():
        return words.upper()
    if truecase(text, reading.article) != text:
        return " ".join(w if w == "to" or not w.islower() else cased_like(w, "Title") for w in words.split())
    before = text[:start].rstrip(" '\"‘“")
    is_first = not before or (before[-1] == ":" and text[start : start + 1].isupper())
    return words[0].upper() + words[1:] if is_first else words


def cased_like(word: str, like: str) -> str:
    return word.upper() if like.isupper() else word.capitalize() if like.istitle() else word
