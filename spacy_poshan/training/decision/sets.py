"""The labelled claims that the decision is fitted and measured on. No reader was trained on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...types import Span
from ..data.corpora import read_jsonl
from ..data.pairs import HeadlinePair
from ..verifier.examples import differences


@dataclass(frozen=True)
class Row:
    """A claim and what is known of it, as in `fit.Example`."""

    claim: str
    body: str
    wrong: bool | None
    supported: bool | None
    spans: tuple[Span, ...] = ()
    fault: str | None = None
    #: The set's own name for the error.
    kind: str = ""
    is_source: bool = False


def pair_rows(pairs: list[HeadlinePair]) -> Iterator[Row]:
    for pair in pairs:
        yield Row(pair.sound, pair.body, False, None if pair.figurative else True)
        yield _wrong_twin(
            pair.wrong, pair.body, [span for span, _ in differences(pair.wrong, pair.sound)], pair.kind
        )


def file_rows(name: str, *folders: Path) -> list[Row]:
    """The set `name` from a JSONL file of that name anywhere in the folders. Empty if there is none."""
    files = (
        file for folder in folders for end in ("jsonl.gz", "jsonl") for file in folder.rglob(f"{name}.{end}")
    )
    if (file := next(files, None)) is None:
        return []
    try:
        return [_row(row) for row in read_jsonl(file)]
    except (KeyError, TypeError, ValueError, AttributeError, EOFError) as error:
        raise InputError(f"{file} is not JSONL with headline, body and label: {error}") from error


def _row(row: dict[str, Any]) -> Row:
    """Headlines are congruent or incongruent, and summaries supported or unsupported."""
    claim, body = row.get("headline") or row.get("sentence") or row["claim"], row["body"]
    if row["label"] in ("supported", "unsupported"):
        return Row(claim, body, None, row["label"] == "supported")
    if row["label"] == "congruent":  # one that was published may know more than its article
        return Row(claim, body, False, True if "source_id" in row else None)
    if row["label"] != "incongruent":
        raise ValueError(
            f"the label {row['label']!r} is not congruent, incongruent, supported or unsupported"
        )
    if "edit" in row or "kind" in row:
        at = claim.find(row["wrong"]) if row.get("wrong") else -1
        spans = [(at, at + len(row["wrong"]))] if at >= 0 else []
        return _wrong_twin(claim, body, spans, row.get("kind") or row["edit"])
    return Row(claim, body, True, False, fault="unrelated")


def _wrong_twin(claim: str, body: str, spans: list[Span], kind: str) -> Row:
    """An invented detail must get no tick, but need not be flagged."""
    return Row(claim, body, None if kind == "invented" else True, False, tuple(spans), kind=kind)
