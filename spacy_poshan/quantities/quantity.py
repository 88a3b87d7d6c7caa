"""An amount read from text."""

from dataclasses import dataclass
from typing import Literal

Bound = Literal["exact", "about", "more_than", "at_least", "less_than", "at_most"]
Direction = Literal["up", "down"]
Form = Literal["number", "fraction", "vague", "multiplier", "ordinal", "year"]


@dataclass(frozen=True, slots=True)
class Quantity:
    """`text`, `low`, `high`, `unit`, `bound` and `direction` are public; the rest serves the checker.

    `low` and `high` have the scale applied and stay in the stated unit. `text` is the amount with its
    currency or unit ("$2.5bn", "50 Years", "12%"), without bound words or the thing counted.
    """

    text: str
    start: int
    end: int
    low: float
    high: float
    unit: str | None = None
    bound: Bound = "exact"
    direction: Direction | None = None
    #: "fraction" covers "a third" and "1 in 4"; "vague" is "dozens"; "multiplier" is "doubles" or "twice".
    form: Form = "number"
    #: Where the value stands in the same text as `start`, scale included: "2.5bn" of "$2.5bn".
    value_start: int = 0
    value_end: int = 0
    #: The place of the last digit that the text shows: 1e8 for "2.5bn", 1000 for "2,000", 0.1 for "3.0".
    step: float = 1.0
    #: What the amount is a rate of: "year" for "a year" and "annually", "share", "barrel".
    per: str | None = None
    #: The words that say what is counted, in lower case: "new immigrants", "were killed".
    subject: str = ""
