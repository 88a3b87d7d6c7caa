"""Tuning a verifier, one pass at a time, and writing its adapter."""

import json
import shutil
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from heapq import nlargest
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import set_seed
from pydantic import NonNegativeInt, PositiveInt

from hf_poshan.batching import Example
from hf_poshan.modeling_verifier import VerifierModel
from hf_poshan.runtime.adapters import trained_weights
from hf_poshan.runtime.storage import save_compact
from hf_poshan.runtime.verifier_storage import base_folder, new_verifier, reopen_verifier
from hf_poshan.training.deberta_int8 import in_8_bits
from hf_poshan.training.loop import Schedule, fit, predict

from ...checking.verifier.encoding import PairEncoder
from ...errors import InputError
from ..data.corpora import text_hash
from .examples import Twins, collate_rows, make_example
from .sources import PARTS, SOURCES, check_sources, written

RECORD = "training.json"


@dataclass(frozen=True)
class VerifierTraining:
    """The tables of configs/verifier.toml."""

    twins: dict[str, NonNegativeInt] = field(default_factory=dict)
    model: dict[str, Any] = field(default_factory=dict)
    schedule: Schedule = field(default_factory=Schedule)
    dev_twins: int = 40
    teacher: str = ""
    miner: str = ""
    mined: dict[str, PositiveInt] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_sources([*self.twins, *self.mined])
        if self.mined and not self.miner:
            raise ValueError("[mined] needs a `miner`, the folder of a tuned verifier")


def train(config: VerifierTraining, data: Path, output: Path, start: Path | None = None) -> None:
    """One pass. `start` is a tuned verifier to go on from: its settings hold, and each source is read on."""
    record = json.loads((start / RECORD).read_bytes()) if start and (start / RECORD).is_file() else {}
    passes = record.get("passes", [record] if record else [])
    schedule = replace(config.schedule, seed=config.schedule.seed + len(passes))
    set_seed(schedule.seed)
    model = reopen_verifier(start) if start else new_verifier(**config.model)
    encode = PairEncoder(base_folder(model.config))
    drawn = {}
    for name, count in config.twins.items():
        seen = sum((earlier["twins"] | earlier.get("drawn", {})).get(name, 0) for earlier in passes)
        source = SOURCES[name](data, Random(f"{config.schedule.seed} {name}"))
        pairs = _next_twins(source, seen, count * config.mined.get(name, 1))
        drawn[name] = [make_example(pair, encode) for pair in pairs]
    held_out = (pair for part in PARTS for pair in written(data, Random(0), part, held_out=True))
    dev = [make_example(pair, encode) for pair in islice(held_out, config.dev_twins)]
    if not any(drawn.values()) or not dev:
        raise InputError(
            f"{data} holds none of the stories to train on: run `poshan download numhg allsides`"
        )
    work = output / "checkpoints" / text_hash(json.dumps([asdict(config), passes], sort_keys=True))
    began = time.monotonic()
    twins = drawn | _hardest(drawn, config) if config.mined else drawn
    examples = [example for own in twins.values() for example in own]
    if config.teacher:
        add_teacher_logits(examples, reopen_verifier(Path(config.teacher)))
    with in_8_bits(model):
        progress = fit(model, examples, [], schedule, work, collate_rows)
        scores = held_out_scores(model, dev)
    if PartialState().is_main_process:
        save_compact(model.config, trained_weights(model), output)
        this = {
            "twins": {name: len(own) for name, own in twins.items()},
            "drawn": {name: len(own) for name, own in drawn.items() if name in config.mined},
            "schedule": asdict(schedule),
            "device": PartialState().device.type,
            "minutes": round((time.monotonic() - began) / 60),
            "checks": [{name: round(x, 4) for name, x in check.items()} for check in progress.history],
            "held_out": scores,
        }
        (output / RECORD).write_text(json.dumps({"passes": [*passes, this]}, indent=2) + "\n")
        shutil.rmtree(work.parent)


def add_teacher_logits(examples: Sequence[Example], teacher: VerifierModel) -> None:
    """The teacher must have the same tokenizer."""
    torch.nn.Module.to(teacher, PartialState().device)
    with in_8_bits(teacher):
        for indices, output in predict(teacher, examples, 8, collate_rows):
            for index, logits in zip(indices, output.logits.split(2), strict=True):
                examples[index]["teacher_logits"] = logits.cpu().numpy()


def _hardest(drawn: dict[str, list[Example]], config: VerifierTraining) -> dict[str, list[Example]]:
    """Of each mined source, the twins with the highest loss. The miner must have the same tokenizer."""
    miner, kept = reopen_verifier(Path(config.miner)), {}
    torch.nn.Module.to(miner, PartialState().device)
    with in_8_bits(miner):
        for name in drawn.keys() & config.mined.keys():
            losses = {
                at: output.loss.item() for (at,), output in predict(miner, drawn[name], 1, collate_rows)
            }
            kept[name] = [drawn[name][at] for at in nlargest(config.twins[name], losses, losses.__getitem__)]
    return kept


def held_out_scores(model: VerifierModel, twins: Sequence[Example]) -> dict[str, float]:
    """The loss, the share of claims put in a right class, and the AUC of entailment."""
    losses, right, entailed = [], [], []
    for (index,), output in predict(model, twins, 1, collate_rows):
        logits = output.logits.cpu()
        losses.append(output.loss.item())
        right.append(torch.tensor(twins[index]["classes"])[(0, 1), logits.argmax(-1)])
        entailed.append(logits.log_softmax(-1)[:, 0])
    sound, wrong = torch.stack(entailed).T
    measures = {"loss": torch.tensor(losses), "accuracy": torch.cat(right), "auc": sound[:, None] > wrong}
    return {"twins": len(twins)} | {name: round(x.float().mean().item(), 4) for name, x in measures.items()}


def _next_twins(source: Iterator[Twins], seen: int, count: int) -> list[Twins]:
    """Those after the `seen`, starting again at the source's end, but none twice."""
    drawn = list(islice(source, seen + count))
    return list(islice(cycle(drawn), seen, seen + min(count, len(drawn))))
