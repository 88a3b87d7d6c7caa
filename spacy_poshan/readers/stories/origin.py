"""From offsets in a field's text back to offsets in the user's own string, markup and all."""

import re
from array import array
from functools import cached_property

from ..characters import SUPERSCRIPTS
from .fields import ENTITY, unescape

#: What reading a field may add or take away inside a span.
_IGNORED = r"\s*_.|\xad\u200b\u2060"
_TAG = r"<!--[^<>]*+>|</?[A-Za-z][\w:-]*+(?:\s++[\w:-]++=[^<>]*+|\s*+/?)>"
_PIECE = re.compile(rf"{_TAG}|(?P<entity>{ENTITY})|(?P<kept>[^{_IGNORED}<&]++|[<&])")
_LOWERED = {raised: digit for digit, raised in SUPERSCRIPTS.items()}
_CONTEXTS = (200, 50, 12, 3)


class Origin:
    """Called with a span of `text`, gives the span of `field` that it was read from."""

    def __init__(self, field: str, text: str) -> None:
        self._field, self._text = field, text

    def __call__(self, start: int, end: int) -> tuple[int, int]:
        before, span = _bare(self._text[:start]), _bare(self._text[start:end])
        after = _bare(self._text[end : end + 400])
        bare, starts, ends = self._index
        # The words around a span tell it from its twins, of which some may be hidden or struck out.
        sides = (pair for width in _CONTEXTS for pair in ((width, width), (0, width), (width, 0)))
        for left, right in (*sides, (0, 0)):
            lead = before[max(0, len(before) - left) :]
            if span and (found := bare.find(lead + span + after[:right], len(before) - len(lead))) >= 0:
                return starts[found + len(lead)], ends[found + len(lead) + len(span) - 1]
        if len(words := self._text[start:end].split()) > 1:  # something was dropped from inside it
            first, last = self._text.index(words[0], start), self._text.rindex(words[-1], start, end)
            edges = self(first, first + len(words[0])) + self(last, last + len(words[-1]))
            return min(edges), max(edges)
        near = starts[min(len(before), len(starts) - 1)] if starts else 0
        return near, min(near + end - start, len(self._field))

    @cached_property
    def _index(self) -> tuple[str, "array[int]", "array[int]"]:
        """The field's characters outside tags, and where each starts and ends."""
        pieces, starts, ends = [], array("i"), array("i")
        for found in _PIECE.finditer(self._field):
            start, end = found.span()
            pieces.append(piece := found["kept"] or _bare(unescape(found["entity"] or "")))
            starts.extend(range(start, end) if found["kept"] else [start] * len(piece))
            ends.extend(range(start + 1, end + 1) if found["kept"] else [end] * len(piece))
        return "".join(pieces).translate(_LOWERED), starts, ends


def _bare(text: str) -> str:
    return re.sub(f"{_TAG}|[{_IGNORED}]+", "", text).translate(_LOWERED)
