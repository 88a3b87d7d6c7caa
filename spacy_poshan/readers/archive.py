"""Limits on the ZIP archives that Word and Excel save, whose XML can unpack to far more than it seems."""

import re
import zipfile

from ..errors import InputError
from .source import MAX_RECORD, TOO_LONG

#: A workbook keeps its text in one table, which has to be held in memory.
MAX_UNPACKED = 256_000_000
#: Parsing takes time for each tag. Past a first allowance, there are only so many to a packed byte.
_FREE_TAGS = 200_000
_TAGS_PER_BYTE = 8
_ADVICE = "save it as CSV or text"
_RECORD_END = re.compile(rb"</(?:\w+:)?(?:row|si)>")


def check_archive(archive: zipfile.ZipFile) -> None:
    """Raise an `InputError` unless the parts can be parsed in time and memory that suit the file's size."""
    parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    if (size := sum(part.file_size for part in parts)) > MAX_UNPACKED:
        raise InputError(f"it unpacks to {size:,} bytes and the limit is {MAX_UNPACKED:,}; {_ADVICE}")
    spare_tags = _FREE_TAGS
    for part in parts:
        tags = record = 0
        with archive.open(part) as stream:
            while chunk := stream.read(1 << 16):
                tags += chunk.count(b"<")
                record = 0 if _RECORD_END.search(chunk) else record + len(chunk)
                if record > MAX_RECORD and re.search("/worksheets/|/sharedStrings", part.filename):
                    raise InputError(f"in {part.filename}, {TOO_LONG}")
        spare_tags -= max(0, tags - _TAGS_PER_BYTE * part.compress_size)
        if spare_tags < 0:
            problem = f"{part.filename} repeats {tags:,} tags, past the limit for a file of this size"
            raise InputError(f"{problem}; {_ADVICE}")
