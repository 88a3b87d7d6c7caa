"""Writing the results of a check in the format asked for."""

import json
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from ..types import Failure, Verdict


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    HTML = "html"
    XLSX = "xlsx"
    PARQUET = "parquet"


_BY_ENDING = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), Format.JSONL),
    **dict.fromkeys((".html", ".htm"), Format.HTML),
    ".csv": Format.CSV,
    ".xlsx": Format.XLSX,
    ".parquet": Format.PARQUET,
}


def format_for(path: Path | None) -> Format:
    """The format that an output file's name implies."""
    ending = path.suffix.lower() if path else ""
    if ending in (".xls", ".tsv", ".pdf", ".gz"):
        raise InputError(
            f"cannot write {ending} files: end the name in .csv, .xlsx, .parquet, .html, .jsonl or .txt"
        )
    return _BY_ENDING.get(ending, Format.TABLE)


def write_results(
    results: Iterable[Verdict | Failure],
    stream: TextIO,
    format: Format,
    title: str,
    *,
    kept: bool = True,
    group_by: str | None = None,
    whole_story: bool = False,
) -> None:
    """Without `kept`, no result has columns of the user's, so CSV need not wait for the last."""
    # Imported here because `poshan --help` needs `Format` and no writer.
    from .report import write_check_report
    from .spreadsheet import write_csv
    from .terminal import write_table

    match format:
        case Format.TABLE:
            write_table(results, stream)
        case Format.CSV:
            write_csv(results, stream, kept=kept, whole_story=whole_story)
        case Format.XLSX:
            from .workbook import write_workbook

            write_workbook(results, stream.buffer, whole_story)
        case Format.PARQUET:
            from .arrow import write_parquet

            write_parquet(results, stream.buffer, whole_story)
        case Format.HTML:
            write_check_report(results, stream, title, group_by)
        case Format.JSONL:
            for result in results:
                stream.write(json.dumps(result.to_dict()) + "\n")
                stream.flush()
