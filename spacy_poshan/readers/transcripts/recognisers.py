"""What speech recognisers write, as timed lines: Whisper's JSON, JSONL and TSV, and Rev's JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...errors import InputError
from .lines import Line

looks_like_json = re.compile(r'\s*(?:\[\s*)?\{\s*"').match
_NOT_SPACE = re.compile(r"\S")
#: Where Whisper, transformers, whisper.cpp and Rev keep their segments.
_SEGMENT_KEYS = ("segments", "chunks", "transcription", "monologues")
_TSV_ROW = re.compile(r" *(\d{1,12}) *\t *\d{1,12} *(?:\t(.*))?")
_EXPECTED = 'expected Whisper\'s JSON, in which each of "segments" has "text" and "start", in seconds'


def parse_json(text: str) -> list[Line]:
    """A line for each segment, numbered from 1."""
    lines = []
    for number, segment in enumerate(_segments(text), 1):
        try:
            lines.append(_line(number, segment))
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
            raise InputError(f"segment {number} cannot be read: {_EXPECTED}") from None
    return lines


def looks_like_timed_table(opening: Sequence[Line]) -> bool:
    return any(line.text.lower().split() == ["start", "end", "text"] for line in opening[:4])


def parse_timed_table(lines: Sequence[Line]) -> Iterator[Line]:
    header = next(index for index, line in enumerate(lines) if looks_like_timed_table([line]))
    for line in lines[header + 1 :]:
        if row := _TSV_ROW.fullmatch(line.text):
            yield Line(line.number, (row[2] or "").strip(), _clock(int(row[1]) / 1000))
        elif line.text.strip():
            expected = "start and end, in milliseconds, and text, with tabs"
            raise InputError(f"line {line.number} should be {expected}")


def _segments(text: str) -> Iterator[Any]:
    """Of one JSON value, or of one on each line."""
    decoder, position = json.JSONDecoder(), 0
    while (start := _NOT_SPACE.search(text, position)) is not None:
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"the JSON is broken: {error}") from None
        if isinstance(value, dict):
            value = next((value[key] for key in _SEGMENT_KEYS if value.get(key)), value)
        yield from value if isinstance(value, list) else [value]


def _line(number: int, segment: dict[str, Any]) -> Line:
    if elements := segment.get("elements"):
        text = "".join(element["value"] for element in elements)
        start = next((element["ts"] for element in elements if "ts" in element), None)
    elif "offsets" in segment:
        text, start = segment["text"], segment["offsets"]["from"] / 1000
    else:
        text, start = segment["text"], segment.get("start", segment.get("timestamp", [None])[0])
    if isinstance(speaker := segment.get("speaker"), int):
        speaker = f"Speaker {speaker}"
    time = None if start is None else _clock(float(start))
    return Line(number, " ".join(text.split()), time, " ".join((speaker or "").split()) or None)


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(max(0, round(seconds * 1000)), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
