"""Telling a speaker's label ("Sen. Ada Marsh (D-VT):") from other text before a colon ("The truth is:")."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_LABEL = re.compile(
    r"""[\s>*_–-]{0,20}(?P<name>[^\W\d_][^:：\n"“”?!*]{0,120}?)"""
    r"""(?:\s{0,3}[(\[](?P<time>\d{1,2}:\d\d(?::\d\d)?)[)\]])?[*_\s]{0,4}[:：](?!//)(?!(?<=\d:)\d)[*_]{0,2}"""
)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|,.*")
_PARTICLES = frozenset("of the for and de del der den di da du la le van von bin al".split())  # noqa: SIM905
_HEADINGS = frozenset(
    """note notes update updated breaking exclusive source sources related photo image video watch read more
    also correction editor's date time location title subject summary transcript participants moderators
    fact example warning first second third finally number one two three look listen remember""".split()  # noqa: SIM905
)


class Label(NamedTuple):
    speaker: str
    #: Where the words spoken begin in the line.
    end: int
    time: str | None = None


def find_labels(lines: Sequence[str]) -> list[Label | None]:
    """Each line's label, if it has one.

    A name in capitals is always a label. Others need company, since prose has colons too: there must be
    two labels, and a name must recur or stand where a sentence may begin. A name in lower case needs both,
    unless the text opens with such a name.
    """
    candidates = [_candidate(line) for line in lines]
    turns = Counter(label.speaker.casefold() for label in candidates if label)
    lower_case_file = next((label.speaker.islower() for label in candidates[:1] if label), False)
    labels: list[Label | None] = []
    for label, previous in zip(candidates, ["", *lines], strict=False):
        if label and not _head(label.speaker).isupper():
            recurs = turns[label.speaker.casefold()] > 1
            opens_sentence = not previous.rstrip()[-1:].islower() or _candidate(previous) is not None
            if label.speaker.islower():
                label = label if opens_sentence and (recurs or lower_case_file) else None
            elif not (recurs or opens_sentence):
                label = None
        labels.append(label)
    found = [label for label in labels if label]
    return [None] * len(lines) if len(found) == 1 and not _head(found[0].speaker).isupper() else labels


def _candidate(line: str) -> Label | None:
    if (match := _LABEL.match(line)) is None:
        return None
    name = " ".join(match["name"].split())
    words = _head(name).split()
    if not 0 < len(words) <= 7 or {word.casefold() for word in words} <= _HEADINGS:
        return None
    if _is_capitalised(name) or (name.islower() and len(name.split()) <= 2 and "," not in name):
        return Label(name, match.end(), match["time"])
    return None


def _head(name: str) -> str:
    return _ASIDE.sub("", name)


def _is_capitalised(name: str) -> bool:
    """Whether it is written as a name is. A role after a comma may be in lower case if a full name leads."""
    words = _head(name).split()
    if "," in name and len(words) == 1 and not words[0].isupper():
        words = name.split()  # "Well, here is the thing:"
    return not name[0].islower() and all(not word.islower() or word in _PARTICLES for word in words)
