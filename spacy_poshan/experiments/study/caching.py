"""Slow work on texts, done once for each distinct text and kept on disk by `datasets`."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import srsly
from accelerate import PartialState
from datasets import Dataset
from tqdm import trange

from ...training.data.corpora import text_hash

_SHARD = 512  # a stopped run loses at most so many


def cached_map(work: Callable[[list[Any]], list[Any]], items: Sequence[Any], folder: Path) -> list[Any]:
    """What `work` gives for each item. Items are JSON, results msgpack; `folder` is for this work only."""
    keys = [json.dumps(item) for item in items]
    distinct, results = sorted(set(keys), key=text_hash), []
    folder.mkdir(parents=True, exist_ok=True)

    def packed(batch: list[str]) -> dict[str, list[bytes]]:
        return {"result": [srsly.msgpack_dumps(result) for result in work(list(map(json.loads, batch)))]}

    with PartialState().main_process_first():
        for start in trange(0, len(distinct), _SHARD, desc=folder.name, delay=2, mininterval=2):
            shard = distinct[start : start + _SHARD]
            mark = text_hash("".join(shard))
            results += Dataset.from_dict({"item": shard}).map(
                packed,
                input_columns="item",
                batched=True,
                batch_size=64,
                cache_file_name=str(folder / f"{mark}.arrow"),
                new_fingerprint=mark,
            )["result"][:]
    found = dict(zip(distinct, map(srsly.msgpack_loads, results), strict=True))
    return [found[key] for key in keys]
