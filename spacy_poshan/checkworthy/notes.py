"""A transcriber's notes, such as "(APPLAUSE)" and "[Laughter]"."""

import re
from collections.abc import Iterator

_BRACKETS = re.compile(r"\([^()\n]{1,60}\)|\[[^\[\]\n]{1,60}\]")
_EVENT = re.compile(
    r"\b(?:applau|laugh|cross-?talk|cheer|boo(?:s|ing)?\b|inaudible|unintelligible|indistinct|music\b|bell\b"
    r"|chant|off-mike|commercial break|video ?(?:clip|tape)|audience reaction)",
    re.IGNORECASE,
)
_CLOSED = re.compile(r"""(?:\A|[.!?…—–)\]-]["'”’]?)\s*\Z""")
_LINE_END = re.compile(r"[^\S\n]*(?:\n|\Z)")


def is_note(text: str) -> bool:
    """Whether the text is nothing but notes."""
    notes = _BRACKETS.findall(text)
    return bool(notes) and all(map(_reads_as_note, notes)) and not _BRACKETS.sub("", text).strip(" .\n")


def find_notes(text: str) -> Iterator[tuple[int, int]]:
    """The notes between sentences or on a line of their own. Brackets inside a sentence belong to it."""
    for match in _BRACKETS.finditer(text):
        start, end = match.span()
        alone = text[start - 1 : start] == "\n" and _LINE_END.match(text, end)
        if _reads_as_note(match[0]) and (alone or _CLOSED.search(text, max(0, start - 6), start)):
            yield start, end


def _reads_as_note(brackets: str) -> bool:
    if len(brackets.split()) > 5 or any(map(str.isdigit, brackets)):
        return False
    return brackets.isupper() or _EVENT.search(brackets) is not None
