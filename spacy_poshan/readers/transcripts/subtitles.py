"""SRT, WebVTT and YouTube's SBV as timed lines.

The subtitle libraries keep no line numbers, which results and errors give, and they drop a cue that they
cannot read, or text such as "a<b and c>d", without a word.
"""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from ...errors import InputError
from .lines import Line

_STAMP = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_STAMP}(?:\s*-->\s*{_STAMP}(?:\s.*)?|(?<=\.\d{{3}}),{_STAMP}\s*)")
_BROKEN_TIMING = re.compile(r"\s*\d+:\d+[\d:.,]*\s*[-–—=>→]+\s*\d+:\d+[\d:.,]*\s*$|\s*[\d:.,]+\s*-->")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,50})?\s([^<>]{1,100})>")
_MARKUP = re.compile(
    r"(?i)</?(?:[ibusvc]|font|lang|ruby|rt)(?:\.[\w.#-]{1,200})?>|<font\s[^<>=]{1,20}=[^<>]{0,200}>"
    r"|<lang\s[\w-]{1,20}>|<\d+:[\d:.]+>|\{\\[^{}]{0,200}\}"
)
_LINE_BREAK = re.compile(r"<br\s?/?>|\[br\]", re.IGNORECASE)
#: The most lines that a caption keeps on the screen as the next rolls in.
_ROLLED_LINES = 4

Cue = list[Line]


def looks_like_subtitles(opening: Sequence[Line]) -> bool:
    return any(line.text.startswith("WEBVTT") or _TIMING.fullmatch(line.text) for line in opening[:6])


def parse_subtitles(lines: Sequence[Line]) -> list[Line]:
    """The spoken lines, each once and without markup. A cue's first has its start, as HH:MM:SS.mmm."""
    cues = [(time, spoken) for time, cue in _cues(lines) if (spoken := list(_spoken(cue)))]
    return [
        line if index else line._replace(time=time)
        for (time, _), cue in zip(cues, _unrolled([cue for _, cue in cues]), strict=True)
        for index, line in enumerate(cue)
    ]


def _cues(lines: Sequence[Line]) -> list[tuple[str | None, Cue]]:
    """Each cue's start and lines. What stands above the first, such as a title, has no time."""
    cues: list[tuple[str | None, Cue]] = [(None, [])]
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    timings = {index: timing for index in filled if (timing := _TIMING.fullmatch(lines[index].text))}
    webvtt = any(lines[index].text.startswith("WEBVTT") for index in filled[:4])
    comment = False
    for before, index, after in zip([-2, *filled], filled, [*filled[1:], -1], strict=False):
        line, opens_block = lines[index], before < index - 1
        is_number, touches = line.text.strip().isdigit(), after == index + 1
        # The last line before a timing may be that cue's number or name, and no part of the cue before.
        names_cue = after in timings and (any if is_number else all)([opens_block, touches])
        if opens_block:
            comment = webvtt and _NOT_A_CUE.match(line.text) is not None
        if timing := timings.get(index):
            hours, minutes, seconds, fraction = timing.groups("0")[:4]
            cues.append((f"{hours:0>2}:{minutes:0>2}:{seconds:0>2}.{fraction:0<3}", []))
            comment = False
        elif comment or names_cue:
            continue
        elif _BROKEN_TIMING.match(line.text[:100]) or not (timings or is_number):
            raise InputError(f"line {line.number} should be a timing like 00:01:02,500 --> 00:01:04,000")
        elif not (after < 0 and opens_block and before not in timings and is_number):
            cues[-1][1].append(line)
    return cues


def _spoken(cue: Cue) -> Iterator[Line]:
    speaker = None
    for line in cue:
        parts = ["", *_VOICE.split(line.text)]
        for voice, words in zip(parts[::2], parts[1::2], strict=True):
            speaker = " ".join(html.unescape(voice).split()) or speaker
            if text := html.unescape(_MARKUP.sub("", _LINE_BREAK.sub(" ", words))).strip():
                yield Line(line.number, text, speaker=speaker)


def _unrolled(cues: list[Cue]) -> list[Cue]:
    """Live and automatic captions open each cue with the end of the last. A phrase said twice stays."""
    overlaps = [_overlap(before, cue) for before, cue in pairwise(cues)]
    unrolled = [*cues[:1], *(_drop_words(cue, count) for cue, count in zip(cues[1:], overlaps, strict=True))]
    repeating = [cue for cue, count in zip(unrolled[1:], overlaps, strict=True) if count]
    rolls = 3 * len(repeating) >= len(overlaps) and (any(repeating) or len(repeating) > 3)
    return unrolled if rolls else cues


def _overlap(before: Cue, cue: Cue) -> int:
    """How many of a cue's first words are the last lines of the cue before."""
    words = [word for line in cue for word in line.text.split()]
    for count in range(_ROLLED_LINES, 0, -1):
        shown = [word for line in before[-count:] for word in line.text.split()]
        if words[: len(shown)] == shown and cue[0].speaker in (None, before[-count:][0].speaker):
            return len(shown)
    return 0


def _drop_words(cue: Cue, count: int) -> Cue:
    starts = accumulate((len(line.text.split()) for line in cue), initial=-count)
    rests = ((line, line.text.split()[max(0, -start) :]) for line, start in zip(cue, starts, strict=False))
    return [line._replace(text=" ".join(words)) for line, words in rests if words]
