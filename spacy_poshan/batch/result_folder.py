"""A folder of results, one for each shard, with the receipts that let a job resume."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import PurePath
from typing import Any

from hf_poshan.runtime.atomic import DRAFTS

from ..errors import InputError
from ..render.cards import standing
from ..render.overwrite import foreign, is_result
from ..render.results import Format, write_results
from ..types import Failure, Verdict
from .location import Location, StorageError
from .shards import Shard
from .urls import WEB, scheme

RECEIPTS = ".poshan"
MOST_ERRORS = 100  # messages kept for a shard; its results hold them all


@dataclass
class Tally:
    """How often each standing came up in a shard, and its first errors."""

    standings: dict[str, int] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)


class ResultFolder:
    """`settings` is all that decides a result, apart from the input: one folder never mixes two."""

    def __init__(self, place: Location, format: Format, settings: dict[str, Any]) -> None:
        if scheme(place.address) in WEB:
            raise InputError(f"cannot use {place} as a folder: a web server is only read from")
        self._name, self._place = place.address, place.resolve()
        self._receipts = self._place / RECEIPTS
        self._beacon = self._receipts / "shared"  # a worker that finds it has the same folder
        self._format = format
        self._settings = {**settings, "format": format.value}

    def refuse_other_settings(self) -> None:
        for result in self._receipted():
            earlier = self._receipt(result).get("settings", self._settings)
            if changed := _difference(self._settings, earlier):
                raise InputError(
                    f"{self._name} holds results made with another {changed}: "
                    "write to a new folder, or delete this one"
                )

    def prepare(self, shards: Sequence[Shard]) -> None:
        """Make the folders that workers would otherwise race to make. A user's file in the way is refused."""
        try:
            for shard in shards:
                if (target := self._place / shard.result).info() and not self._receipt(shard.result):
                    with target.reading() as stream:
                        if not is_result(stream):
                            raise foreign(target)
            for parent in sorted({PurePath(), *(PurePath(shard.result).parent for shard in shards)}):
                (self._place / parent).make_folder()
                (self._receipts / parent).make_folder()
            _mark(self._beacon)
        except StorageError as error:
            raise InputError(f"cannot use {self._name} as a folder: {error.reason}") from None

    def finished(self, shard: Shard) -> Tally | None:
        """The shard's tally, unless it was never finished or its input or its result has changed since."""
        receipt = self._receipt(shard.result)
        if not receipt or receipt.get("proof") != [shard.stamp, (self._place / shard.result).size()]:
            return None
        return Tally(**receipt["tally"])

    def strays(self, shards: Iterable[Shard]) -> list[str]:
        """Results of earlier runs whose inputs are not among these."""
        others = set(self._receipted()) - {shard.result for shard in shards}
        return sorted(result for result in others if (self._place / result).info())

    def admit(self, settings: dict[str, Any]) -> None:
        """Refuse a worker whose machine would give other results than the receipts claim."""
        if changed := _difference(settings, self._settings):
            raise InputError(f"a worker has another {changed} than this machine: install the same on all")

    def attempt(self, shard: Shard) -> int:
        """Note that a worker takes up this shard, and tell how many have done so in this run."""
        self._place.reconnect()
        if not self._beacon.info():
            raise InputError(
                f"a worker cannot see {self._place}: the cluster's machines must share that folder"
            )
        marks = ((number, self._receipts / f"{shard.result}.{number}.attempts") for number in count(1))
        number, mark = next((number, mark) for number, mark in marks if not mark.info())
        _mark(mark)
        return number

    def write(self, shard: Shard, results: Iterable[Verdict | Failure]) -> Tally:
        """Write a shard whole or not at all, and then its receipt. Doing so twice does no harm."""
        tally = Tally()
        read_through = True

        def counted() -> Iterator[Verdict | Failure]:
            nonlocal read_through
            for result in results:
                tally.standings[standing(result)] += 1
                if isinstance(result, Failure):
                    read_through &= result.id != shard.name
                    tally.errors += [result.error][: MOST_ERRORS - len(tally.errors)]
                yield result

        target, receipt = self._place / shard.result, self._receipts / f"{shard.result}.receipt"
        receipt.remove()
        with target.writing() as stream:
            kept = any(map(self._settings.get, ("keep", "keep_all")))
            whole_story = bool(self._settings.get("whole_story"))
            write_results(counted(), stream, self._format, shard.name, kept=kept, whole_story=whole_story)
        tally.standings = dict(tally.standings)
        # A file that could not be read may only need another option, or its disk back: it is tried again.
        if read_through and set(tally.standings) != {"error"}:
            proof = [shard.stamp, target.size()]
            with receipt.writing() as stream:
                json.dump({"settings": self._settings, "proof": proof, "tally": asdict(tally)}, stream)
        return tally

    def tidy(self) -> None:
        """Forget the attempts, and remove the unfinished files of workers that were killed."""
        self._place.reconnect()
        for folder, pattern in ((self._place, DRAFTS), (self._receipts, "*.attempts")):
            for path in folder.find(pattern):
                (folder / path).remove()

    def _receipted(self) -> list[str]:
        return [str(path.with_suffix("")) for path in self._receipts.find("*.receipt")]

    def _receipt(self, result: str) -> dict[str, Any]:
        """Empty if it is missing or damaged."""
        try:
            receipt = json.loads((self._receipts / f"{result}.receipt").read_bytes() or b"")
        except ValueError:
            return {}
        return receipt if isinstance(receipt, dict) else {}


def _mark(file: Location) -> None:
    with file.writing() as stream:
        stream.write("\n")


def _difference(settings: dict[str, Any], others: dict[str, Any]) -> str | None:
    """The first of `settings` that `others` do not share, as a message names it."""
    changed = next((name for name, value in settings.items() if others.get(name) != value), None)
    if changed in ("strict", "summary", "whole_story", "keep", "keep_all"):
        return f"setting of --{changed.replace('_', '-')}"
    return changed and changed.replace("_", " ")
