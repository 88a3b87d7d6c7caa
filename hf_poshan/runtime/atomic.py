"""Writing a file or a folder whole or not at all."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

#: The names of what is still being written.
DRAFTS = ".poshan-*.part"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A place to write a file or a folder, which takes the name `path` only if the block ends well.

    Until then it lies in a folder that only its owner can open. What it replaces keeps its permissions, and
    a symbolic link is written through. An error of the system that names no other file names `path`.
    """
    target = Path(os.path.realpath(path))
    scratch = None
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".part", _prefix(target), target.parent) as scratch:
            yield (draft := Path(scratch, target.name))
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        if error.strerror and (scratch is None or str(error.filename or scratch).startswith(scratch)):
            raise type(error)(f"cannot write {path}: {error.strerror}") from error
        raise


def remove_drafts(path: Path) -> None:
    """Delete what runs that were killed had written towards `path`."""
    target = Path(os.path.realpath(path))
    for draft in target.parent.glob(f"{_prefix(target)}*.part"):
        shutil.rmtree(draft, ignore_errors=True)


def _prefix(target: Path) -> str:
    return f".poshan-{zlib.crc32(os.fsencode(target.name)):08x}-"
