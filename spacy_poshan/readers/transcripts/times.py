"""Time stamps typed into the text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

CLOCK = r"\d{1,3}:\d\d(?::\d\d){0,2}(?:[.,]\d{1,3})?"
#: The end of a span, which is not kept.
UNTIL = rf"(?: {{0,3}}(?:-{{1,2}}>?|–) {{0,3}}{CLOCK})?"
_SPAN = rf"({CLOCK}){UNTIL}"
_BRACKETED = re.compile(rf"(?m)\[ ?{_SPAN} ?\]:?|(?:^[^\S\n]*+|(?<=[.!?:]) {{0,9}})\({_SPAN}\):?(?![.,])")
_LEADING = re.compile(rf"(?m)^[^\S\n]*+{_SPAN}(?!\S)(?! ?[AaPp]\.?[Mm]\b)(?: {{1,3}}[-–|](?= ))?(?=(.*))")
#: YouTube spells each time out for screen readers, and copying takes that too.
_SPELT_OUT = re.compile(r"[^\S\n]*\n(?:\d{1,2} (?:hour|minute|second)s?(?:, )?){1,3}$", re.MULTILINE)


class Stamp(NamedTuple):
    start: int
    end: int
    time: str

    @property
    def seconds(self) -> int:
        parts = re.split("[.,]", self.time)[0].split(":")[:3]
        return sum(int(part) * 60**place for place, part in enumerate(reversed(parts)))


def find_stamps(text: str, timed: bool) -> Iterator[Stamp]:
    """Times in brackets, on a line of their own, or at a line's start.

    "10:30 was the deadline" starts a line too, so a time that short needs a tab after it, one on most lines,
    or a capital after it in a transcript whose labels are `timed`.
    """
    for match in _BRACKETED.finditer(text):
        yield Stamp(*match.span(), match[1] or match[2])
    leading = list(_LEADING.finditer(text))
    usual = len(leading) > 1 and 2 * len(leading) > sum(bool(line.strip()) for line in text.split("\n"))
    for match in leading:
        rest = match[2]
        set_off = not rest.strip() or rest.startswith("\t") or (timed and rest.lstrip()[0].isupper())
        if usual or set_off or match[1].count(":") > 1:
            yield Stamp(match.start(), (_SPELT_OUT.match(text, match.end()) or match).end(), match[1])
