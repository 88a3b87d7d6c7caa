"""The public news corpora, read from a folder laid out as `poshan download` leaves it."""

import csv
import gzip
import hashlib
import json
import os
import re
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from scipy.cluster.hierarchy import DisjointSet

from ...errors import InputError

NUMHG_STAMP = re.compile(r"\A\((\w{3} \d{1,2}, \d{4})[^)]*\)\s*")


@dataclass(frozen=True)
class News:
    """A headline over an article. Records of one `group` share text, and must share a split."""

    corpus: str
    group: str
    headline: str
    body: str
    topic: str = ""
    day: date | None = None
    stance: str = "agree"  # FNC-1's label; a published headline is assumed to agree


def data_folder(given: Path | None) -> Path:
    return given or Path(os.environ.get("POSHAN_DATA") or "data")


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def read_numhg(data: Path) -> Iterator[News]:
    for row in _csv_rows(data / "numhg" / "train.csv"):
        stamp = NUMHG_STAMP.match(row["text"])
        yield News(
            "numhg",
            text_hash(row["text"]),
            row["summary"],
            row["text"],
            day=_day(stamp and stamp[1], "%b %d, %Y"),
        )


def read_allsides(data: Path) -> Iterator[News]:
    with tarfile.open(existing(data / "allsides" / "Article-Bias-Prediction.tar.gz")) as archive:
        for member in archive:
            if "/data/jsons/" in member.name and (file := archive.extractfile(member)):
                item = json.load(file)
                body = item["content_original"]
                yield News(
                    "allsides",
                    text_hash(body),
                    item["title"],
                    body,
                    item["topic"],
                    _day(item["date"], "%Y-%m-%d"),
                )


def read_fnc1(data: Path, part: str = "train") -> Iterator[News]:
    """`part` is "train" or "competition_test". A group is every body that related headlines link together."""
    bodies = {row["Body ID"]: row["articleBody"] for row in _csv_rows(data / "fnc1" / f"{part}_bodies.csv")}
    rows = list(_csv_rows(data / "fnc1" / f"{part}_stances.csv"))
    stories = DisjointSet([*bodies, *(row["Headline"] for row in rows)])
    for row in rows:
        if row["Stance"] != "unrelated":
            stories.merge(row["Body ID"], row["Headline"])
    for row in rows:
        yield News(
            "fnc1",
            text_hash(stories[row["Body ID"]]),
            row["Headline"],
            bodies[row["Body ID"]],
            stance=row["Stance"],
        )


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    opener: Any = gzip.open if path.suffix == ".gz" else open
    with opener(existing(path, "docs/model.md says what it holds"), "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


def existing(
    path: Path, remedy: str = "run `poshan download`, or name the corpora's folder with --data"
) -> Path:
    if not path.is_file():
        raise InputError(f"{path} is missing: {remedy}")
    return path


def _csv_rows(path: Path) -> Iterator[dict[str, str]]:
    with existing(path).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def _day(text: str | None, layout: str) -> date | None:
    with suppress(ValueError):
        return datetime.strptime(text or "", layout).date()
    return None
