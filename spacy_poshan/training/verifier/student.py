"""Distilling the student from a verifier's attention. It needs no labels."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from accelerate import PartialState
from accelerate.utils import set_seed
from pydantic import NonNegativeInt
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout
from tqdm import tqdm

from hf_poshan.batching import Example
from hf_poshan.modeling_verifier import VerifierModel
from hf_poshan.runtime.atomic import whole_file
from hf_poshan.runtime.folders import STUDENT
from hf_poshan.runtime.pretrained import WEIGHTS
from hf_poshan.runtime.verifier_storage import load_verifier
from hf_poshan.training.loop import Schedule, fit

from ...checking.article import Article
from ...checking.student import TRAITS, WINDOWS, forward, student_inputs
from ...checking.verifier.encoding import Pair, PairEncoder
from ...checking.verifier.inference import encode_claim
from ...errors import InputError
from ...types import Claim
from .sources import SOURCES, check_sources

_WIDTH = 48
_DROPOUT = 0.1
_DEV_EVERY = 20
_FIRST_LAYER = 2  # the layers below it attend mostly to a token's neighbours


@dataclass(frozen=True)
class StudentTraining:
    """The tables of configs/student.toml."""

    claims: dict[str, NonNegativeInt] = field(default_factory=dict)
    schedule: Schedule = field(default_factory=Schedule)

    def __post_init__(self) -> None:
        check_sources(self.claims)


class _Output(NamedTuple):
    loss: Tensor


class _Network(nn.Module):
    def __init__(self, embedding_size: int) -> None:
        super().__init__()
        rows = {"vectors": embedding_size, "traits": TRAITS}
        rows |= {name: len(window) * _WIDTH for name, window in WINDOWS.items()}
        weights = {name: torch.randn(count, _WIDTH) / (3 * count) ** 0.5 for name, count in rows.items()}
        weights |= {name: torch.zeros(_WIDTH) for name in ("bias", *(f"{name}_bias" for name in WINDOWS))}
        self.weights = nn.ParameterDict(weights | {"output": torch.randn(_WIDTH) / _WIDTH})

    def forward(self, vectors: Tensor, traits: Tensor, shares: Tensor, lengths: Tensor) -> _Output:
        vectors = dropout(vectors.float(), _DROPOUT, self.training)
        rows = zip(*(tensor.split(lengths.tolist()) for tensor in (vectors, traits, shares)), strict=True)
        weights = dict(self.weights.items())
        losses = [cross_entropy(forward(weights, *inputs), target) for *inputs, target in rows]
        return _Output(torch.stack(losses).mean())


def train_student(config: StudentTraining, data: Path, folder: Path) -> None:
    """Write the student into the folder of the verifier that it learns from."""
    if sum(config.claims.values()) < 2:
        raise InputError("the config's [claims] must ask for at least two")
    if (folder / WEIGHTS).is_file():  # its list of files would not name the student
        raise InputError(f"{folder} is exported: train in the folder that it came from, and export again")
    teacher, source = load_verifier(folder)
    torch.nn.Module.to(teacher, PartialState().device, torch.float32)
    pairs = _pairs(config, data, PairEncoder(source))
    if len(pairs) < 2:
        raise InputError(f"{data} holds too few stories to train on: run `poshan download numhg allsides`")
    examples = [_example(teacher, pair) for pair in tqdm(pairs, "Reading")]
    train = [example for place, example in enumerate(examples) if place % _DEV_EVERY]
    set_seed(config.schedule.seed)
    network = _Network(examples[0]["vectors"].shape[1])
    with tempfile.TemporaryDirectory() as checkpoints:
        progress = fit(
            network, train, examples[::_DEV_EVERY], config.schedule, Path(checkpoints), _end_to_end
        )
    if not np.isfinite([check["dev_loss"] for check in progress.history]).all():
        raise InputError("training diverged, so no student was written: lower learning_rate")
    with whole_file(folder / STUDENT) as draft:
        draft.write_bytes(save({name: weight.detach().cpu() for name, weight in network.weights.items()}))


def _pairs(config: StudentTraining, data: Path, encode: PairEncoder) -> list[Pair]:
    """One of each pair of twins, since the other would draw much the same attention."""
    seed = config.schedule.seed
    rng = Random(seed)
    items = [
        rng.choice(twins)
        for name, count in config.claims.items()
        for twins in islice(SOURCES[name](data, Random(f"{seed} {name}")), count)
    ]
    rng.shuffle(items)
    return [encode_claim(encode, Claim(item.claim, 0), Article(item.body)) for item in items]


@torch.no_grad()
def attention_to_premise(teacher: VerifierModel, pair: Pair) -> np.ndarray:
    """The most that any token of the claim attends to each of the premise's, summed over the layers."""
    premise, claim = pair.texts
    ids, types = torch.tensor([[pair.input_ids], [pair.token_type_ids]], device=teacher.device)
    layers = teacher.base(ids, token_type_ids=types, output_attentions=True).attentions[_FIRST_LAYER:]
    attention: np.ndarray = torch.cat(layers).mean(1)[:, claim.start :].amax(1).sum(0).cpu().numpy()
    return attention[list(premise)]


def _example(teacher: VerifierModel, pair: Pair) -> Example:
    embeddings = teacher.base.get_input_embeddings().weight[pair.input_ids].detach().cpu().numpy()
    inputs, attention = student_inputs(embeddings, *pair.texts), attention_to_premise(teacher, pair)
    return inputs | {"vectors": inputs["vectors"].astype(np.float16), "shares": attention / attention.sum()}


def _end_to_end(examples: Sequence[Example]) -> dict[str, Tensor]:
    batch = {key: torch.from_numpy(np.concatenate([e[key] for e in examples])) for key in examples[0]}
    return batch | {"lengths": torch.tensor([len(example["shares"]) for example in examples])}
