"""Reading a transcript or an article, whatever its layout, as a list of sentences."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path, PurePath
from typing import NamedTuple

from ...checkworthy.types import Utterance
from ...errors import InputError
from ..encoding import decode
from .clef import looks_like_table, parse_table
from .lines import Line, numbered_lines
from .recognisers import looks_like_json, looks_like_timed_table, parse_json, parse_timed_table
from .subtitles import looks_like_subtitles, parse_subtitles
from .turns import Script

MAX_CHARACTERS = 2_000_000
#: More than any encoding needs: JSON holds each word's time, and Word files hold pictures.
MAX_BYTES = 50_000_000
_NOT_TEXT = (".csv", ".html", ".htm", ".xml", ".rtf", ".pdf", ".ass", ".ssa")
_NOT_WORD = (".doc", ".odt", ".pages", ".xls", ".xlsx", ".pptx", ".zip")
_OPENINGS = r"(?P<rtf>\{\\rtf)|(?P<html><(?:!doctype html|html|head|body)\b)|(?P<xml><\?xml)"
_SIGNATURE = re.compile(rf"\s*(?:{_OPENINGS}|(?P<ass>\[Script Info]))", re.IGNORECASE)
_REFUSAL = "{} files cannot be ranked: save it as plain text, .docx, SRT or WebVTT"


class Transcript(NamedTuple):
    utterances: list[Utterance]
    #: For the user: where speakers could not be told.
    notices: Sequence[str] = ()


def read_transcript(data: bytes, name: str = "", encoding: str | None = None) -> Transcript:
    """A file's sentences and notes, in order. An `InputError` begins with `name`."""
    suffix = PurePath(name).suffix.lower()
    with _naming(name):
        _check_length(len(data), MAX_BYTES, "bytes")
        if data.startswith(b"%PDF-") or suffix in _NOT_WORD:
            raise InputError(_REFUSAL.format(suffix if suffix in _NOT_WORD else ".pdf"))
        if suffix == ".docx" or data.startswith(b"PK\3\4"):
            from ..word import paragraphs

            numbered = enumerate(paragraphs(data), 1)
            return _parse_lines([Line(n, line) for n, text in numbered for line in f"{text}\n".split("\n")])
        return _parse_text(_decode(data, encoding), suffix)


def parse_text(text: str, name: str = "") -> Transcript:
    """The content decides the layout, unless `name` ends in .tsv, .srt, .vtt, .sbv, .json or .jsonl."""
    with _naming(name):
        return _parse_text(text.removeprefix("\ufeff"), PurePath(name).suffix.lower())


def parse_transcript(text: str, name: str = "") -> list[Utterance]:
    """`parse_text` without the notices."""
    return parse_text(text, name).utterances


def read_bytes(path: Path) -> bytes:
    """Of a file, or of standard input for "-". It stops one byte past the limit."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path, limit: int = MAX_CHARACTERS) -> str:
    data = read_bytes(path)
    with _naming(str(path)):
        _check_length(len(data), MAX_BYTES, "bytes")
        _check_length(len(text := _decode(data, None)), limit)
    return text


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None


def _decode(data: bytes, encoding: str | None) -> str:
    try:
        return decode(data, encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        advice = "save the file as UTF-8, or give its --encoding"
        raise InputError(f"line {line} is not {error.encoding} text: {advice}") from None
    except (LookupError, UnicodeError):
        raise InputError(f"there is no text encoding called {encoding!r}") from None


def _parse_text(text: str, suffix: str) -> Transcript:
    if signature := _SIGNATURE.match(text):
        raise InputError(_REFUSAL.format(f".{signature.lastgroup}"))
    if suffix in (".json", ".jsonl") or looks_like_json(text):
        return _parse_lines(parse_json(text), ".json")
    _check_length(len(text))
    return _parse_lines(numbered_lines(text), suffix)


def _parse_lines(lines: Sequence[Line], suffix: str = "") -> Transcript:
    _check_length(sum(len(line.text) for line in lines))
    if binary := next((line for line in lines if "\0" in line.text), None):
        raise InputError(f"line {binary.number} holds a NUL character: save the file as UTF-8 text")
    opening = [] if suffix == ".json" else [line for line in lines if line.text.strip()][:20]
    if suffix in (".srt", ".vtt", ".sbv") or looks_like_subtitles(opening):
        lines = parse_subtitles(lines)
    elif looks_like_timed_table(opening):
        lines = list(parse_timed_table(lines))
    elif suffix == ".tsv" or looks_like_table(opening):
        if rows := parse_table(lines):
            return Transcript([row.utterance for row in rows])
        lines = []
    elif suffix in _NOT_TEXT:
        raise InputError(_REFUSAL.format(suffix))
    if not (utterances := list((script := Script(lines)).utterances())):
        raise InputError("there is no text to rank")
    return Transcript(utterances, script.notices)


def _check_length(length: int, limit: int = MAX_CHARACTERS, unit: str = "characters") -> None:
    if length > limit:
        raise InputError(f"the text is over the limit of {limit:,} {unit}: split it")
