"""Stories from what a Python program holds: dicts, pairs, a pandas DataFrame or a `datasets.Dataset`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from ...errors import InputError
from ...types import Failure, Story
from ..options import ReadOptions
from .records import record_stories

_FLAG = re.compile(r"--(headline|body|id)-column")


def records_of(table: Any) -> Iterator[Any]:
    """The rows of a table, or the items of anything else that holds records."""
    if isinstance(table, str | bytes | PathLike | Mapping) or not isinstance(table, Iterable):
        kinds = "dicts, (headline, body) pairs, a DataFrame or a Dataset"
        raise InputError(f"give records: {kinds}, not {type(table).__name__}")
    if hasattr(table, "itertuples") and hasattr(table, "columns"):
        return (dict(zip(table.columns, row, strict=True)) for row in table.itertuples(False, None))
    return iter(table.with_format(None) if hasattr(table, "with_format") else table)


def object_stories(record: Any, options: ReadOptions, place: str) -> list[Story | Failure]:
    """A story for each of the record's headlines. It never raises."""
    if getattr(record, "ndim", 0) == 1:  # a row of pandas or of numpy
        record = record.to_dict() if hasattr(record, "iloc") else record.tolist()
    if hasattr(record, "_asdict") and (len(record) > 2 or "headline" in record._fields):
        record = record._asdict()
    elif isinstance(record, tuple | list) and len(record) == 2:
        record, options = {"headline": record[0], "body": record[1]}, ReadOptions()
    elif not isinstance(record, Mapping):
        shape = f"{len(record)} items" if isinstance(record, tuple | list) else type(record).__name__
        return [Failure(None, f"{place}: expected a dict or a (headline, body) pair, not {shape}")]
    rows = record_stories(record, options, place)
    return [x if isinstance(x, Story) else replace(x, error=_FLAG.sub(r"\1_column=", x.error)) for x in rows]
