"""What each of the finders yields."""

from collections.abc import Sequence
from typing import NamedTuple

from ...types import Stretch


class Slip(NamedTuple):
    words: Stretch
    #: The places that they disagree with.
    others: Sequence[Stretch]
    explanation: str
    suggestion: str | None = None
