"""Deciding, once and from the whole text, how a transcript labels its speakers and who they are."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...checkworthy.speakers import surname
from ...lang.en.transcripts import HEADINGS, OFFICES, TITLES, TOPICS
from .labels import Label, Layout, find_labels
from .lines import Line, in_capitals, is_punctuated
from .names import Wording, could_name_someone, folded_words, letter_case

_NAMES = (Wording.NAME, Wording.ROLE)
_SMALL_WORD = re.compile(r"(?<![\w'’])[a-z]+(?![\w:])")
# In characters.
_LONGEST_PREAMBLE = 1000
_LONGEST_TURN = 1500


class Cast(NamedTuple):
    """The labels that name a speaker, those that may, and those in a layout that could not be read."""

    speakers: Sequence[Label] = ()
    doubtful: Sequence[Label] = ()
    unread: Sequence[Label] = ()


def find_cast(lines: Sequence[Line]) -> Cast:
    """The layout that names most turns is the transcript's. Others count only for speakers whom it names."""
    if voices := {line.speaker for line in lines if line.speaker}:
        return Cast([x for x in find_labels(lines) if x.layout is Layout.COLON and x.name in voices])
    candidates: dict[Layout, list[Label]] = defaultdict(list)
    for label in find_labels(lines):
        candidates[label.layout].append(label)
    casts = {Layout.COLON: _by_colons(candidates[Layout.COLON], lines)}
    casts |= {Layout.TIMED: _by_times(candidates[Layout.TIMED])}
    casts |= {x: _by_recurrence(x, candidates[x], lines) for x in Layout if x not in casts}
    main = max(casts.values(), key=lambda cast: len(cast.speakers))
    others = [label for layout in Layout if casts[layout] is not main for label in candidates[layout]]
    strays = _strays(others, main.speakers, lines)
    speakers = _without_overlaps([*main.speakers, *strays.speakers])
    if main is casts[Layout.COLON] and not _is_transcript(speakers, lines):
        return Cast(unread=max((cast.unread for cast in casts.values()), key=len))
    taken = {(label.row, label.inline and label.start) for label in speakers}
    doubtful = [x for x in (*main.doubtful, *strays.doubtful) if (x.row, x.inline and x.start) not in taken]
    return Cast(speakers, _without_overlaps(doubtful))


def names_every_cue(names: Sequence[str | None]) -> bool:
    """Whether a speaker is named again on each cue, as meeting apps do, and not just when a turn starts."""
    repeats = sum(name is not None and name == following for name, following in pairwise(names))
    return repeats > names.count(None) or (len(names) > 1 and None not in names)


def _by_times(labels: Sequence[Label]) -> Cast:
    """Apps show whatever name a participant typed, but "We open at 10:30" is speech."""
    turns = Counter(label.name for label in labels)
    labels = [label for label in labels if label.wording is not Wording.PHRASE or _is_header(label)]
    named = [x for x in labels if x.wording in _NAMES or _is_header(x) or turns[x.name] > 2]
    convincing = len(named) > 1 or any(label.row == 0 and _is_header(label) for label in named)
    return Cast(named, [label for label in labels if label.opens]) if convincing else Cast()


def _is_header(label: Label) -> bool:
    """Whether a name and a time stand well apart on a line of their own."""
    alone = not label.next_character and not label.name.endswith((".", ","))
    return label.layout is Layout.TIMED and label.marked and alone


def _by_recurrence(layout: Layout, labels: Sequence[Label], lines: Sequence[Line]) -> Cast:
    """Headings, datelines and lists look like these layouts, but their words do not keep coming back."""
    unknown = layout is Layout.UNKNOWN
    labels = [x for x in labels if x.wording is not Wording.PHRASE or (unknown and x.name.isdigit())]
    separators = Counter(label.separator for label in labels)
    labels = [label for label in labels if separators[label.separator] == max(separators.values())]
    turns = Counter(label.name for label in labels)
    punctuated = 2 * sum(label.opens for label in labels) > len(labels)
    could_open = {x for x in labels if (x.opens or not punctuated) and not x.next_character.islower()}
    labels = [x for x in labels if turns[x.name] > 1 or x in could_open]
    named = [label for label in labels if label.wording is not Wording.UNUSUAL]
    counts = Counter(label.name for label in named).values()
    if len(counts) < 2 or sum(len(line.text) for line in lines) > _LONGEST_TURN * len(named):
        return Cast()
    recurring = [count for count in counts if count > 1]
    everywhere = 2 * len(named) >= sum(bool(line.text.strip()) for line in lines)
    timed = ((x.time or lines[x.row].time) and x.opens and letter_case(x.name) == "title" for x in named)
    set_off = layout is Layout.BRACKETS or all(timed)
    recurs = 2 * sum(recurring) >= len(named)
    convincing = (recurs or set_off) if everywhere else (recurs and len(recurring) > 1)
    if convincing and not unknown:
        return Cast(named, labels if punctuated else ())
    return Cast(unread=named if convincing or (everywhere and layout is not Layout.ALONE) else ())


def _by_colons(labels: Sequence[Label], lines: Sequence[Line]) -> Cast:
    """Speech has colons too, so each label is weighed against the habits of the rest."""
    cues = {label.row: label for label in labels if not label.inline and lines[label.row].time}
    if names_every_cue([cues[row].name if row in cues else None for row, x in enumerate(lines) if x.time]):
        turns = Counter(label.name for label in cues.values())
        return Cast([x for x in cues.values() if x.wording is not Wording.PHRASE or turns[x.name] > 2])
    if not (names := [label for label in labels if label.wording is not Wording.PHRASE]):
        return Cast()
    habits = _Habits(names, labels, lines)
    verdicts = [(label, habits.names_speaker(label)) for label in labels]
    return Cast([x for x, sure in verdicts if sure], [x for x, sure in verdicts if sure is None])


class _Habits:
    """How one transcript writes the labels that end in a colon."""

    def __init__(self, labels: Sequence[Label], with_phrases: Sequence[Label], lines: Sequence[Line]) -> None:
        text = "\n".join(line.text for line in lines)
        self._in_capitals = in_capitals(text)
        typical = [x for x in labels if not (x.inline or x.next_character.islower())] or labels
        self._case = Counter(letter_case(label.name) for label in typical).most_common()[0][0]
        self._turns = Counter(label.name for label in with_phrases)
        self._surnames = Counter(surname(label.name) for label in labels)
        self._common_words = set(_SMALL_WORD.findall(text.lower() if self._in_capitals else text))
        self._starts_sentence = {label.name for label in labels if not label.next_character.islower()}
        typical = [label for label in labels if self._fits(label)]
        self._capitalises = 2 * sum(label.next_character.islower() for label in typical) < len(typical)
        rows = {label.row for label in labels if not label.inline}
        # Whether a line may end in the middle of a sentence, so that the next one's start proves nothing.
        goes_on = (x.time or (row not in rows and x.text[:1].islower()) for row, x in enumerate(lines))
        self._wraps = is_punctuated(text) and any(goes_on)
        self._marks = sum(label.marked for label in labels) > 0.8 * len(labels)

    def names_speaker(self, label: Label) -> bool | None:
        """None where it cannot be told."""
        recurs = self._turns[label.name] > 1
        stands_out = letter_case(label.name) == "upper" and not self._in_capitals
        if label.wording is Wording.PHRASE:
            return self._phrase_names_speaker(label, stands_out)
        # "Housing: he cut it" goes on in lower case, where a turn would start with a capital.
        runs_on = self._capitalises and label.name not in self._starts_sentence
        if label.marked or (recurs and self._fits(label) and (stands_out or not runs_on)):
            return True
        if stands_out and not runs_on:
            return None if label.inline and not self._is_known(label) else True
        if label.inline or (runs_on and not label.opens):
            return False
        if runs_on or (self._wraps and not label.opens):
            could_be = stands_out or (self._is_full_name(label) and not self._in_capitals)
            return None if could_be and not (self._is_known(label) or self._is_ordinary(label)) else False
        return recurs or self._names_newcomer(label)

    def _phrase_names_speaker(self, label: Label, stands_out: bool) -> bool | None:
        """Among names in capitals, "STREET" and "HER MAJESTY" may be two more."""
        if label.inline or label.next_character.islower():
            return False
        if stands_out and self._fits(label) and label.name.isupper():
            is_heading = HEADINGS.issuperset(folded_words(label.name))
            return self._turns[label.name] > 2 or (False if is_heading else None)
        return None if label.opens and self._capitalises and could_name_someone(label.name) else False

    def _names_newcomer(self, label: Label) -> bool | None:
        """A label that comes once, where a turn could start."""
        if label.wording is Wording.UNUSUAL:
            if self._case == "lower" and self._fits(label) and label.name.count(" ") < 2:
                return True
            return None if self._capitalises else False
        if self._is_known(label):
            return True
        if self._marks or self._is_ordinary(label):
            return None
        return self._is_full_name(label) or self._fits(label) or None

    def _is_known(self, label: Label) -> bool:
        """Whether it is a role, or its surname is in another label."""
        is_role = label.wording is Wording.ROLE or all(word in OFFICES for word in folded_words(label.name))
        return is_role or self._surnames[surname(label.name)] > self._turns[label.name]

    def _is_ordinary(self, label: Label) -> bool:
        """Whether it ends as a subject does ("Wall Street"), or the speech uses its words as common ones."""
        words = folded_words(label.name)
        is_subject = words[-1] in TOPICS or words[-1] in HEADINGS or words[0] in HEADINGS
        is_common = self._common_words.issuperset(words) and not (self._in_capitals and len(words) > 1)
        return TITLES.isdisjoint(words) and (is_subject or is_common)

    def _is_full_name(self, label: Label) -> bool:
        is_name = label.wording is Wording.NAME and " " in label.name
        return is_name and not TITLES.issuperset(folded_words(label.name))

    def _fits(self, label: Label) -> bool:
        return letter_case(label.name) == self._case


def _strays(labels: Sequence[Label], speakers: Sequence[Label], lines: Sequence[Line]) -> Cast:
    """Labels outside the transcript's layout: a briefing's "Q", and a speaker whose colon was mistyped."""
    names = {label.name for label in speakers}
    if any(label.name == "Q" for label in labels):
        names |= {"Q", "A"}
    if in_capitals("\n".join(line.text for line in lines)):
        return Cast([label for label in labels if label.name in names and label.layout is Layout.COLON])
    sure, doubtful = [], []
    for label in labels:
        if label.inline or label.next_character.islower() or label.layout is Layout.UNKNOWN:
            continue
        upper = letter_case(label.name) == "upper"
        named = label.name in names and (upper or (label.opens and label.layout is not Layout.DASH))
        opens_turn = label.opens and label.next_character and label.layout is not Layout.CAPITALS
        if named or (speakers and label.wording in _NAMES and _is_header(label)):
            sure.append(label)
        elif opens_turn and (label.wording is Wording.ROLE or (upper and label.wording is Wording.NAME)):
            doubtful.append(label)
    return Cast(sure, doubtful)


def _without_overlaps(labels: Sequence[Label]) -> list[Label]:
    """In the text's order. Of two readings of one place, the earlier in `labels` is kept."""
    kept: list[Label] = []
    for label in sorted(labels, key=lambda label: (label.row, label.start)):
        if not kept or (label.row, label.start) >= (kept[-1].row, kept[-1].end):
            kept.append(label)
    return kept


def _is_transcript(labels: Sequence[Label], lines: Sequence[Line]) -> bool:
    """Articles have captions and side headings that look like labels, but few, and seldom at the top."""
    if sum(turns > 1 for turns in Counter(surname(label.name) for label in labels).values()) > 1:
        return True
    if not labels or sum(len(line.text) for line in lines[: labels[0].row]) > _LONGEST_PREAMBLE:
        return False
    if letter_case(labels[0].name) == "upper" or labels[0].marked or lines[labels[0].row].time:
        return True
    return len(labels) > 1 and sum(len(line.text) for line in lines) < _LONGEST_TURN * len(labels)
