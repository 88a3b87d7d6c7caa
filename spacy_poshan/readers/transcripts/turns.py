"""Lines -> speakers' turns -> sentences and notes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from ...checkworthy.types import SYSTEM, Utterance
from ...lang.en.transcripts import BOILERPLATE
from .cast import Cast, find_cast, names_every_cue
from .lines import Line, in_capitals, is_punctuated
from .notes import BARE_CLIP, find_clips
from .sentences import PAUSE, Piece, Style, blank, split_turn
from .times import Stamp, find_stamps

_UNSPOKEN = re.compile(rf"^(?:{BOILERPLATE}) *$|[♪♫]+", re.MULTILINE)
_CHEVRONS = re.compile(r"(?:^|(?<=[.!?…)\]\"”-])) {0,9}>>+", re.MULTILINE)
#: A dash marks a new voice, unless it is the first of a pair inside a sentence.
_CAPTION_VOICE = re.compile(
    r"(?<!\S)>>+|(?:^(?!(?<=[\w,]\n). [^.!?]{1,150} [-–]\s)|(?<=[.!?]) )[-–](?= ?[A-Z\[])", re.MULTILINE
)
#: Typed text with a time this often, in characters, was captions.
_LONGEST_CAPTION = 150


class Turn(NamedTuple):
    #: Where its label, or the mark that opens it, starts and ends.
    start: int
    end: int
    speaker: str | None


class Script:
    """A transcript's text with labels and times blanked out, so that offsets hold. Prose is one turn."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        text = "\n".join(line.text for line in lines)
        cast = find_cast(lines)
        self.notices = list(_notices(cast, lines))
        at = self._starts
        named = [Turn(at[x.row] + x.start, at[x.row] + x.end, x.name) for x in cast.speakers]
        text = blank(text, [(turn.start, turn.end) for turn in named])
        has_cues = any(line.time for line in lines)
        typed = [] if has_cues else list(find_stamps(text, any(label.time for label in cast.speakers)))
        voices = [Turn(*x.span(), None) for x in (_CAPTION_VOICE if has_cues else _CHEVRONS).finditer(text)]
        unspoken = [*(x[:2] for x in (*typed, *voices)), *(x.span() for x in _UNSPOKEN.finditer(text))]
        clips = dict(find_clips(text := blank(text, unspoken)))
        self.text = blank(text, [mark.span() for mark in BARE_CLIP.finditer(text)])
        stamps = [Stamp(at[row], at[row], line.time) for row, line in enumerate(lines) if line.time]
        labelled = [Stamp(at[x.row] + x.start, at[x.row] + x.end, x.time) for x in cast.speakers if x.time]
        self._stamps = stamps or sorted([*typed, *labelled])
        pauses = []
        for last, stamp in pairwise(self._stamps):
            before = self.text[max(0, stamp.start - 9) : stamp.start]
            limit = 10 if before.rstrip().endswith(".") else 60 if has_cues else inf
            if stamp.seconds - last.seconds > limit and before[-1:].isspace():
                pauses.append((stamp.start - 1, stamp.start))
        self.text = blank(self.text, pauses, PAUSE)
        length = len(" ".join(self.text.split()))
        captions = has_cues or (len(self._stamps) > 1 and length < _LONGEST_CAPTION * len(self._stamps))
        self._style = Style(captions, is_punctuated(self.text), in_capitals(self.text))
        doubtful = [Turn(at[x.row] + x.start, at[x.row] + x.start, None) for x in cast.doubtful]
        self.turns = self._follow([*voices, *doubtful, *self._cue_turns(cast), *named], clips)

    def utterances(self) -> Iterator[Utterance]:
        for turn, pieces in self.pieces():
            for piece in pieces:
                yield self._utterance(piece.start, SYSTEM if piece.is_note else turn.speaker, piece.text)

    def pieces(self) -> Iterator[tuple[Turn, list[Piece]]]:
        """Each turn with its sentences and notes."""
        ends = [*(turn.start for turn in self.turns[1:]), len(self.text)]
        for turn, end in zip(self.turns, ends, strict=True):
            is_heading = self._stamps and end <= self._stamps[0].start
            style = self._style._replace(captions=False) if is_heading else self._style
            yield turn, split_turn(self.text[turn.start : end], turn.start, style)

    def between(self, start: int, end: int) -> Utterance:
        """A sentence whose bounds were found elsewhere."""
        turn = self.turns[bisect_right(self.turns, end - 1, key=lambda turn: turn.start) - 1]
        return self._utterance(start, turn.speaker, " ".join(self.text[start:end].split()))

    def _utterance(self, start: int, speaker: str | None, text: str) -> Utterance:
        line = self._lines[bisect_right(self._starts, start) - 1]
        stamps = bisect_right(self._stamps, start, key=lambda stamp: stamp.start)
        return Utterance(line.number, speaker, text, self._stamps[stamps - 1].time if stamps else None)

    def _cue_turns(self, cast: Cast) -> Iterator[Turn]:
        """The speakers that the format names. Where each cue has a name, one without is nobody's."""
        names = {label.row: label.name for label in cast.speakers}
        cues = [line.speaker or names.get(row) for row, line in enumerate(self._lines) if line.time]
        voiced = any(line.speaker for line in self._lines)
        always_named = names_every_cue(cues) or (voiced and 3 * cues.count(None) <= len(cues))
        for row, line in enumerate(self._lines):
            unnamed = always_named and line.time and row not in names and not line.text[:1].islower()
            if line.speaker or unnamed:
                yield Turn(self._starts[row], self._starts[row], line.speaker)

    def _follow(self, changes: list[Turn], clips: dict[int, bool]) -> list[Turn]:
        """Who has the floor from where. After a clip it goes back to whoever played it."""
        turns, hosts = [Turn(0, 0, None)], list[str | None]()
        changes = [*(Turn(at, at, None) for at in clips), *changes]
        for turn in sorted(changes, key=lambda x: (x.start, x.speaker is not None)):
            if (starts_clip := clips.pop(turn.start, None)) is not None:
                if starts_clip:
                    hosts.append(turns[-1].speaker)
                elif hosts:
                    turn = turn._replace(speaker=hosts.pop())
            elif turn.speaker and (self._style.punctuated or self._style.captions):
                last = turns[-1]
                if len(turns) > 2 and last.speaker is None and not self.text[last.start : turn.start].strip():
                    turns.pop()  # a dash or ">>" before the name
                is_open = self.text[max(0, turn.start - 200) : turn.start].rstrip()[-1:].isalnum()
                if turn.speaker == turns[-1].speaker and (is_open or self._style.captions):
                    continue  # the same name again, inside a sentence
            turns.append(turn)
        return turns


def _notices(cast: Cast, lines: Sequence[Line]) -> Iterable[str]:
    if cast.unread:
        first = cast.unread[0]
        yield (
            f"{len(cast.unread):,} lines seem to name a speaker, such as {first.name!r} on line "
            f"{lines[first.row].number}, in a layout that could not be read: start each turn with NAME:"
        )
    if cast.doubtful:
        shown = ", ".join(f"{x.name!r} on line {lines[x.row].number}" for x in cast.doubtful[:3])
        more = f" and {len(cast.doubtful) - 3:,} more" if len(cast.doubtful) > 3 else ""
        yield (
            f"could not tell whether a new speaker starts at {shown}{more}, so none is shown from there "
            "to the next name: write it as the other speakers are written, or reword it"
        )
