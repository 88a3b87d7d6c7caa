"""The training loop, on accelerate: seeded, resumable, and the same on a CPU, a GPU or several processes.

It takes any module whose output has a `loss`, and examples as `batching.collate` takes them. Examples
with the same `twins` number are trained on side by side, so that what they share cancels out of the gradient.
"""

import json
import math
import random
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import send_to_device, set_seed
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.utils.data import DataLoader
from tqdm import tqdm

from ..batching import Example, collate

Collate = Callable[[Sequence[Example]], dict[str, Tensor]]


@dataclass(frozen=True)
class Schedule:
    """How to train. `batch_size` is examples per update, over all processes and accumulation steps."""

    seed: NonNegativeInt = 0
    epochs: PositiveInt = 3
    batch_size: PositiveInt = 64
    accumulation: PositiveInt = 1
    learning_rate: PositiveFloat = 1e-3
    warmup: NonNegativeFloat = 0.05  # share of the updates; the rate then falls to zero if `decay`
    decay: bool = True
    weight_decay: NonNegativeFloat = 0.01
    clip: PositiveFloat = 1.0
    checks_per_epoch: PositiveInt = 1  # each measures the dev loss and writes a checkpoint
    patience: PositiveInt = 5  # checks without a better dev loss before stopping
    mixed_precision: Literal["auto", "no", "bf16", "fp16"] = "auto"  # bf16 on a GPU that has it
    workers: NonNegativeInt = 0
    updates: NonNegativeInt = 0  # stop after so many, however large an epoch is; 0 is no limit


@dataclass
class Progress:
    """Where a run stands. `history` has the step, training loss and dev loss of each check."""

    step: int = 0
    history: list[dict[str, float]] = field(default_factory=list)

    def checks_since_best(self) -> int:
        losses = [check["dev_loss"] for check in self.history if "dev_loss" in check]
        return len(losses) - 1 - losses.index(min(losses)) if losses else 0


def fit(
    model: nn.Module,
    train: Sequence[Example],
    dev: Sequence[Example],
    schedule: Schedule,
    folder: Path,
    collate_fn: Collate = collate,
) -> Progress:
    """Train `model` in place, resuming a checkpoint in `folder`. It ends at the best dev loss, if any."""
    precision = schedule.mixed_precision
    if precision in ("auto", "bf16") and torch.cuda.is_available():
        precision = "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "no"
    elif precision == "auto":
        precision = "no"
    AcceleratorState._reset_state()  # or the first run's precision would bind the rest of the process
    accelerator = Accelerator(mixed_precision=precision, gradient_accumulation_steps=schedule.accumulation)
    set_seed(schedule.seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would plan afresh for every length of batch
    updates = [batch for epoch in range(schedule.epochs) for batch in _epoch(train, schedule, epoch)]
    check_every = math.ceil(len(updates) / schedule.epochs / schedule.checks_per_epoch)
    updates = updates[: schedule.updates or None]
    trainable = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(trainable.values(), weight_decay=schedule.weight_decay, fused=True)
    prepared, optimizer = accelerator.prepare(model, optimizer)
    checkpoints = _Checkpoints(accelerator, folder, trainable)
    progress = checkpoints.resume()

    shares = [share for batch in updates[progress.step :] for share in _shares(batch, schedule, accelerator)]
    batches = _load(train, [indices for indices, _ in shares], collate_fn, schedule.workers, accelerator)
    quiet = not accelerator.is_main_process
    losses = []
    with tqdm(
        desc="Training", total=len(updates), initial=progress.step, disable=quiet, mininterval=2
    ) as bar:
        for batch, (_, weight) in zip(batches, shares, strict=True):
            if progress.checks_since_best() >= schedule.patience:
                break
            prepared.train()
            with accelerator.accumulate(prepared):
                output = prepared(**batch)
                # Touching every weight keeps processes in step when a batch leaves some of them unused.
                idle = sum(w.sum() for w in trainable.values()) * 0 if accelerator.num_processes > 1 else 0
                accelerator.backward(output.loss * weight + idle)
                losses.append(output.loss.detach())
                if not accelerator.sync_gradients:
                    continue
                accelerator.clip_grad_norm_(trainable.values(), schedule.clip)
                optimizer.param_groups[0]["lr"] = _rate(schedule, progress.step, len(updates))
                optimizer.step()
                optimizer.zero_grad()
            progress.step += 1
            bar.update()
            if progress.step % check_every == 0 or progress.step == len(updates):
                check = {"train_loss": torch.stack(losses).mean().item()}
                if dev:
                    check["dev_loss"] = _dev_loss(model, dev, schedule, collate_fn)
                progress.history.append({"step": progress.step, **check})
                bar.set_postfix(check)
                checkpoints.save(progress)
                losses.clear()
    checkpoints.restore_best()
    accelerator.unwrap_model(prepared, keep_fp32_wrapper=False).eval()
    return progress


@torch.no_grad()
def predict(
    model: nn.Module, examples: Sequence[Example], batch_size: int = 32, collate_fn: Collate = collate
) -> Iterator[tuple[list[int], Any]]:
    """The indices and the model's output for each batch; examples of like length go together."""
    model.eval()
    device = next(model.parameters()).device
    order = sorted(range(len(examples)), key=lambda index: _size(examples[index]))
    for start in range(0, len(order), batch_size):
        indices = order[start : start + batch_size]
        yield indices, model(**send_to_device(collate_fn([examples[index] for index in indices]), device))


class _Checkpoints:
    """One folder per check, renamed into place when whole; only the newest is kept."""

    def __init__(self, accelerator: Accelerator, folder: Path, trainable: dict[str, nn.Parameter]) -> None:
        self.accelerator = accelerator
        self.folder = folder
        self.trainable = trainable
        self.best: dict[str, Tensor] = {}

    def resume(self) -> Progress:
        newest = max(self.folder.glob("step-*"), default=None)
        if newest is None:
            return Progress()
        self.accelerator.load_state(str(newest))
        self.best = {name: weight.clone() for name, weight in load_file(newest / "best.safetensors").items()}
        return Progress(**json.loads((newest / "progress.json").read_text()))

    def save(self, progress: Progress) -> None:
        if progress.checks_since_best() == 0:
            self.best = {name: weight.detach().cpu().clone() for name, weight in self.trainable.items()}
        partial = self.folder / "partial"
        # cuDNN keeps an LSTM's weights in one buffer, and the safetensors route saves only one of them.
        self.accelerator.save_state(str(partial), safe_serialization=False)
        self.accelerator.wait_for_everyone()
        if self.accelerator.is_main_process:
            save_file(self.best, partial / "best.safetensors")
            (partial / "progress.json").write_text(json.dumps(asdict(progress)))
            older = list(self.folder.glob("step-*"))
            partial.rename(self.folder / f"step-{progress.step:09d}")
            for checkpoint in older:
                shutil.rmtree(checkpoint)
        self.accelerator.wait_for_everyone()

    @torch.no_grad()
    def restore_best(self) -> None:
        for name, weight in self.best.items():
            self.trainable[name].copy_(weight)


def _size(example: Example) -> int:
    return max(array.size for key, array in example.items() if key != "affinities" and key != "word_tags")


def _epoch(examples: Sequence[Example], schedule: Schedule, epoch: int) -> list[list[int]]:
    """Shuffled batches. Sorting by size within small pools saves padding and keeps the kinds mixed."""
    rng = random.Random(f"{schedule.seed} {epoch}")
    twins = defaultdict(list)
    for index, example in enumerate(examples):
        twins[int(example.get("twins", index))].append(index)
    groups = rng.sample(list(twins.values()), len(twins))
    size, pool = schedule.batch_size, 4 * schedule.batch_size
    for start in range(0, len(groups), pool):
        groups[start : start + pool] = sorted(
            groups[start : start + pool], key=lambda group: _size(examples[group[0]])
        )
    order = [index for group in groups for index in group]
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    return rng.sample(batches, len(batches))


def _shares(
    batch: list[int], schedule: Schedule, accelerator: Accelerator
) -> Iterator[tuple[list[int], float]]:
    """This process's parts of one update, each weighted so that their mean is the batch's mean."""
    parts = schedule.accumulation * accelerator.num_processes
    for part in range(accelerator.process_index, parts, accelerator.num_processes):
        indices = batch[part::parts]
        yield indices or batch[:1], len(indices) * parts / len(batch)


def _load(
    examples: Any, batches: list[list[int]], collate_fn: Collate, workers: int, accelerator: Accelerator
) -> Iterator[dict[str, Tensor]]:
    # Its own generator, or starting the loader would move the random state that a resumed run restores.
    loader = DataLoader(
        examples,
        batch_sampler=batches,
        collate_fn=collate_fn,
        num_workers=workers,
        generator=torch.Generator(),
    )
    return (send_to_device(batch, accelerator.device) for batch in loader)


def _rate(schedule: Schedule, step: int, total: int) -> float:
    rising = min(1.0, (step + 1) / max(1.0, schedule.warmup * total))
    return schedule.learning_rate * rising * (1 - step / total if schedule.decay else 1)


def _dev_loss(model: nn.Module, dev: Sequence[Example], schedule: Schedule, collate_fn: Collate) -> float:
    outputs = predict(model, dev, max(1, schedule.batch_size // schedule.accumulation), collate_fn)
    return float(sum(output.loss.item() * len(indices) for indices, output in outputs) / len(dev))
