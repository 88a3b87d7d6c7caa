"""Rebuilding our subsets of NumHG and AllSides, and two benchmarks, from upstream and a list of hashes.

The manifest holds no article text. Benchmark articles are not among those it keeps for training.
"""

import csv
import io
import json
import re
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..notices import notice
from .corpora import NUMHG_STAMP, text_hash

MANIFEST = Path(__file__).with_name("download_manifest.json")
_MAY_LACK = 0.01  # the share of the manifest that upstream may have changed before it is refused


@dataclass(frozen=True)
class Manifest:
    """A swap is a `story_key`, where the headline's changed part lies, the new part, and the kind."""

    numhg: list[str]
    allsides: list[str]
    swaps: list[list[Any]]
    #: The `article_key` of each AllSides headline in `published-dev`.
    published: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path) -> "Manifest":
        try:
            return cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError):
            raise InputError(f"{path} is not a manifest: it lists numhg, allsides and swaps") from None


def article_key(body: str) -> str:
    """The same for copies of an article that differ in case, spacing, punctuation or NumHG's date stamp."""
    return text_hash(re.sub(r"\W+", "", plain_body(body).casefold()))


def story_key(headline: str, body: str) -> str:
    return text_hash(article_key(headline) + article_key(body))


def plain_body(text: str) -> str:
    """A NumHG article without its date stamp and its double spaces."""
    return re.sub(" +", " ", NUMHG_STAMP.sub("", text).removeprefix("(NoneDate)")).strip()


def rebuild_numhg(files: Iterable[Path], manifest: Manifest, folder: Path) -> None:
    """Write train.csv, in the manifest's order, and numswap-test.jsonl. Files are read only as needed."""
    wanted = {*manifest.numhg, *(swap[0] for swap in manifest.swaps)}
    rows: dict[str, dict[str, str]] = {}
    for path in files:
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, restval=""):
                rows.setdefault(story_key(row["summary"], row["text"]), row)
        if wanted <= rows.keys():
            break
    _require(wanted, rows)
    kept = [rows[key] for key in manifest.numhg if key in rows]
    with (folder / "train.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(kept[0]), extrasaction="ignore")
        writer.writeheader()
        writer.writerows(kept)
    with (folder / "numswap-test.jsonl").open("w", encoding="utf-8") as file:
        for key, start, end, number, kind in (swap for swap in manifest.swaps if swap[0] in rows):
            headline, body = rows[key]["summary"], plain_body(rows[key]["text"])
            for text, label, edit in (
                (headline, "congruent", "published"),
                (headline[:start] + number + headline[end:], "incongruent", kind),
            ):
                record = {"id": f"{key}-{edit}", "headline": text, "body": body, "label": label, "edit": edit}
                print(json.dumps(record), file=file)


def rebuild_allsides(upstream: Path, manifest: Manifest, path: Path) -> None:
    """Write the archive again with only the manifest's articles, in its order, and published-dev.jsonl."""
    wanted, found = set(manifest.allsides), {}
    published: dict[str, dict[str, str]] = {key: {} for key in manifest.published}
    with tarfile.open(upstream) as archive:
        for member in archive:
            if "/data/jsons/" in member.name and member.isfile() and (file := archive.extractfile(member)):
                item = json.loads(content := file.read())
                if (key := story_key(item["title"] or "", item["content_original"] or "")) in wanted:
                    found[key] = (member, content)
                elif (key := article_key(item["title"] or "")) in published:
                    published[key] = {"headline": item["title"], "body": item["content_original"]}
    _require(wanted, found)
    rows = (json.dumps(row | {"label": "congruent"}) + "\n" for row in published.values() if row)
    path.with_name("published-dev.jsonl").write_text("".join(rows), encoding="utf-8")
    with tarfile.open(path, "w:gz") as archive:
        for member, content in (found[key] for key in manifest.allsides if key in found):
            archive.addfile(member, io.BytesIO(content))


def _require(wanted: set[str], found: dict[str, Any]) -> None:
    if missing := len(wanted - found.keys()):
        message = f"upstream lacks {missing:,} of the manifest's {len(wanted):,} articles"
        if missing > _MAY_LACK * len(wanted):
            raise ValueError(message)
        notice(f"{message}, so results may differ a little from ours")
