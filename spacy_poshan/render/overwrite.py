"""Telling the files that any release has written from a user's own, which are never replaced."""

import re
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from ..errors import InputError

_HEAD = 2**17  # bytes: enough for the longest headline, escaped
_VALUE = r'("(\\.|[^"\\])*"|[^,"]+)'  # in JSON
#: How each kind of output starts. A download from the desk holds an editor's decisions, so it is theirs.
_STARTS = (
    r"\Z",
    rf'\{{"id": {_VALUE}, "(error": "|headline": {_VALUE}, "label": "\w+", "score": [^,]+, "reason": )',
    r"(?!.*corrected_from,source,body)(\xef\xbb\xbf)?id,headline,"
    r"(label,score,reason,numbers,evidence,error|status,label,score,support,findings,suggestions)",
    r"((IN)?CONGRUENT|CONTRADICTED|SUPPORTED|UNVERIFIED) +\d\.\d\d  |NOT CHECKED {7}",
    r"<!doctype html>\n(<.*\n){5}<title>[^<]*: (Headline check|Claims to check)</title>",
    r'\{"rank": \d+, "score": [^,]+, "text": | *RANK +SCORE +LINE |(\d+\t-?\d\.\d{6}\n)+[\d\t.-]*\Z',  # rank
    r'\{"name": ".*?", "stories": \d+, "incongruent": |.*: [\d,]+ stories, [\d,]+ incongruent\n',  # evaluate
    r'\{\n  "processor": .*\n  "cores": |Articles a second \(times the peer\)',  # benchmark
    r'\{"description": "POSHAN',  # derive
    r'\{\n  "corpus": \{\n    "title": |# .*\n\n\| Statistics \| ',  # study
    r'\{\n ".*": \{\n  "title": .*\n  "method": |## .*\n\n.*\n\n\| Run \| .* \| 95% interval ',  # checkworthy
    r'\{[^}]*"encoder_sha256": |(?s:\{.*"model_type": "poshan)',  # a ranker, a model
    r"(?s:\x89PNG.{12}\0\0(\x02\x58|\x03[\x47\x48\x52\x84]|\x04\x60).{21,60}Matplotlib)",  # plot, by width
)
_CHECKPOINT = re.compile(r"[0-9a-f]{12}|^(encoded|network|tags)$")


def is_result(stream: IO[bytes]) -> bool:
    """Whether a file is empty, or starts as one of the command's outputs does."""
    head = stream.read(_HEAD)
    try:
        if head.startswith(b"PK\3\4"):
            with ZipFile(stream) as book, book.open("xl/worksheets/sheet1.xml") as sheet:
                head = re.sub(rb"(<[^<>]*>)+", b",", sheet.read(_HEAD))[1:] or head
        elif head.startswith(b"PAR1"):
            from pyarrow.parquet import read_schema

            return {"headline", "label", "reason", "numbers", "error"} <= set(read_schema(stream).names)
    except (BadZipFile, KeyError, ValueError, OSError):
        return False
    return any(re.match(start, head.decode("latin-1")) for start in _STARTS)


def protect(path: Path | None, *companions: str) -> None:
    """Refuse to go on if `path` is a user's file, or if files that only come with it are there without it."""
    if path is None or str(path) == "-":
        return
    if path.is_file():
        with path.open("rb") as stream:
            if not is_result(stream):
                raise foreign(path)
    elif found := next(filter(Path.exists, map(path.with_name, companions)), None):
        raise foreign(found)


def protect_model(folder: Path) -> None:
    """The same for a folder to train in, whose checkpoints are deleted at the end."""
    protect(folder / "config.json", "trained.safetensors", "training.json")
    for path in folder.glob("checkpoints/*"):
        if not _CHECKPOINT.search(path.name):
            raise foreign(path)


def foreign(path: object) -> InputError:
    return InputError(f"{path} exists and is not a result of poshan: give -o another name, or delete it")
