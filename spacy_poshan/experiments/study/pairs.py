"""A headline over a body, and a corpus of them split three ways and kept in a folder."""

import glob
import json
import re
import tempfile
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from datasets import Dataset, DatasetDict, Features, List, Value, disable_progress_bars
from datasets.exceptions import DatasetsError

from hf_poshan.runtime.atomic import whole_file

from ...errors import InputError
from ...render.output import write_lines
from ...training.data.corpora import text_hash

SPLITS = ("train", "dev", "test")
LABELS = ("congruent", "incongruent")
_ABOUT = "corpus.json"
_TEXTS = ("headline", "body", "label", "group", "split", "edit", "donor")
FEATURES = Features({**dict.fromkeys(_TEXTS, Value("string")), "implanted": List(Value("int32"))})

disable_progress_bars()  # or each split would draw one for every step of a few milliseconds


@dataclass(frozen=True)
class Pair:
    headline: str
    body: str
    label: str = ""  # one of LABELS, or empty for a headline as published
    group: str = ""  # pairs of one group share text, and so a split
    split: str = ""  # where the corpus comes with its own
    edit: str = ""
    donor: str = ""  # the group that an implant came from
    implanted: list[int] = field(default_factory=list)  # which paragraphs

    @property
    def target(self) -> int:
        return LABELS.index(self.label)


def as_dataset(pairs: Iterable[Pair]) -> Dataset:
    listed = list(pairs)
    return Dataset.from_dict({key: [getattr(pair, key) for pair in listed] for key in FEATURES}, FEATURES)


def as_pairs(rows: Dataset) -> list[Pair]:
    return [Pair(**row) for row in rows.to_list()]


@dataclass(frozen=True)
class Corpus:
    """`about` has the name, the edit, whether only headlines with a cardinal are kept, and the counts."""

    data: DatasetDict
    about: dict[str, Any]

    @cached_property
    def splits(self) -> dict[str, list[Pair]]:
        return {name: as_pairs(self.data[name]) for name in SPLITS}

    @property
    def title(self) -> str:
        return str(self.about["title"])

    @property
    def has_implants(self) -> bool:
        return self.about["edit"] in ("replace", "insert")

    @cached_property
    def fingerprint(self) -> str:
        return text_hash(json.dumps([self.title, [list(map(asdict, self.splits[name])) for name in SPLITS]]))

    def save(self, folder: Path) -> None:
        """The description goes last and holds the fingerprint, so a folder left half new is refused."""
        for name, rows in self.data.items():
            with whole_file(folder / f"{name}.jsonl") as draft:
                rows.to_json(draft)
        write_lines(folder / _ABOUT, json.dumps({**self.about, "fingerprint": self.fingerprint}, indent=2))

    @classmethod
    def load(cls, folder: Path) -> "Corpus":
        remedy = f"{folder} is not a corpus as `poshan derive` leaves it: run that"
        try:
            about = json.loads((folder / _ABOUT).read_bytes())
            files: Any = {name: glob.escape(str((folder / f"{name}.jsonl").resolve())) for name in SPLITS}
            with tempfile.TemporaryDirectory() as scratch:
                corpus = cls(DatasetDict.from_json(files, FEATURES, scratch, keep_in_memory=True), about)
            if corpus.fingerprint == about["fingerprint"]:
                return corpus
        except (OSError, ValueError, TypeError, KeyError, StopIteration, DatasetsError) as error:
            raise InputError(remedy) from error
        raise InputError(remedy)


def paragraphs(body: str) -> list[str]:
    """Blank lines part paragraphs; in a text without any, line breaks do."""
    text = "\n".join(line.strip() for line in body.strip().splitlines())
    return re.split(r"\n{2,}" if "\n\n" in text else r"\n", text)
