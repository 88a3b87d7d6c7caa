"""Finding a transcriber's notes, such as "(APPLAUSE)" and "[Laughter]"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...checkworthy.rules import BRACKETS, is_note
from ...lang.en.transcripts import CLIP, CLIP_ENDS, CLIP_STARTS, EVENTS, SOUNDS, UNHEARD

_CLIP, _CLIP_ENDS, _CLIP_STARTS = (re.compile(x, re.IGNORECASE) for x in (CLIP, CLIP_ENDS, CLIP_STARTS))
_EVENT = re.compile(rf"(?!.*(?:{UNHEARD})).*(?:{EVENTS})", re.IGNORECASE)
#: The start or end of a recording, on a line of its own and without brackets.
BARE_CLIP = re.compile(rf"^ ?(?:BEGIN|START|(?P<end>END))(?: OF)?(?: (?i:{CLIP})){{1,2}}\.? *$", re.MULTILINE)
_CLIP_MARK = re.compile(rf"(?i)(?:{CLIP_STARTS}|{CLIP_ENDS}).*{CLIP}|{CLIP} (?:{CLIP_STARTS}|{CLIP_ENDS})")
#: Brackets, or a sound on a line of its own or between two sentences.
_CANDIDATE = re.compile(
    rf"(?m){BRACKETS.pattern}|(?P<bare>^{SOUNDS}(?= *$)|(?<=[.!?]\s)(?=[A-Z])(?i:{SOUNDS})\.?(?= *$)"
    rf"|(?<=[.!?:] ){SOUNDS}\.?(?= [A-Z][a-z ]))"
)
#: "phone rings", which is a note where it has a line to itself.
_DESCRIPTION = re.compile(r"[a-z]+(?: [A-Za-z]+){0,4}")
_CLOSED = re.compile(r"""(?:\A|[.!?…—–)\]-]["'”’]?)\Z""")
_LINE_START = re.compile(r"\n[^\S\n]*\Z")
_LINE_END = re.compile(r"[^\S\n]*(?:\n|\Z)")
_NEXT = re.compile(r"\s*(\S?)")
#: How far back to look, over the blanks that a label and its time have left.
_REACH = 200


class Note(NamedTuple):
    start: int
    end: int
    #: Whether a sentence goes on around it.
    interrupts: bool


def find_notes(text: str, wrapped: bool) -> Iterator[Note]:
    """The notes of one turn. Brackets inside a typed line belong to its sentence.

    `wrapped` says that only punctuation ends a sentence, as in captions.
    """
    last = Note(0, 0, False)
    for match in _CANDIDATE.finditer(text):
        start, end = match.span()
        before = text[max(last.end, start - _REACH) : start]
        alone = _LINE_START.search(before) and _LINE_END.match(text, end)
        if not (match["bare"] or _is_mark(match[0]) or (alone and _DESCRIPTION.fullmatch(match[0][1:-1]))):
            continue
        closed = _CLOSED.search(before.rstrip()[-2:]) if before.strip() else not last.interrupts
        if closed or alone or match["bare"] or (wrapped and _EVENT.match(match[0])):
            following = next(_NEXT.finditer(text, end))[1]
            goes_on = following.islower() or following.isdigit() or (wrapped and following != "")
            yield (last := Note(start, end, not closed and goes_on))


def find_clips(text: str) -> Iterator[tuple[int, bool]]:
    """Where each note of a played recording ends, and whether the recording starts or stops there."""
    yield from ((mark.start(), not mark["end"]) for mark in BARE_CLIP.finditer(text))
    notes = [match for match in BRACKETS.finditer(text) if _CLIP.search(match[0]) and _is_mark(match[0])]
    ends = [_CLIP_ENDS.search(note[0]) is not None for note in notes]
    for note, is_end, end_follows in zip(notes, ends, [*ends[1:], False], strict=False):
        if is_end or end_follows or _CLIP_STARTS.search(note[0]):
            yield note.end(), not is_end


def _is_mark(brackets: str) -> bool:
    return is_note(brackets) or _CLIP_MARK.fullmatch(brackets[1:-1]) is not None
