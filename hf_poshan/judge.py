"""Turning the pointer, the exact comparisons and the match into calibrated logits.

The judge is fitted after the rest, on articles that the rest has not seen: on its own training articles
the pointer is far surer than it deserves to be.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot, pad

from .features import (
    AFFINITIES,
    DERIVATION_TRAITS,
    NUMBER_TRAITS,
    OPPOSING,
    RELATIONS,
    SUPPORTING,
    DerivationTraits,
)
from .heads import mlp

ABSENT = -30.0  # the logit of a fault that cannot apply
UNOPPOSED = -0.5  # the most that a number weighs when the article offers nothing against it
WORKED_OUT = -1.0  # the same when plain arithmetic gives it
CLASHING = 1.0  # the least when a figure clashes with it and none supports it, which is rare in print
#: Logits taken from the pointer where the rules know a quantity to be the wrong place to look.
_DISCOUNTS = {"outdated": 10.0, "bygone": 10.0, "taken": 10.0, "unlike": 1.5, "apart": 1.5}
_RIVALS = [name for name in OPPOSING if name != "unlike"]


class JudgeOutput(NamedTuple):
    number_logits: Tensor  # [B, Q]
    fault_logits: Tensor  # [B, 2]
    derivation_weights: Tensor  # [B, Q, D]
    aim: Tensor  # [B, Q, 1 + K]: the pointer's probabilities as the judge amends them


class Judge(nn.Module):
    """A number is as doubtful as its value is unlikely in a sound headline.

    That likelihood is the pointer's mass on each relation times a learned trust in the relation, plus the
    best derivation. A small network corrects it, mainly for how easily the value could match by chance.
    """

    def __init__(self, parts: list[str]) -> None:
        super().__init__()
        self.parts = parts
        self.trust = nn.Parameter(torch.zeros(len(RELATIONS)))
        self.lean = nn.Linear(AFFINITIES, 1, bias=False)
        self.derivation = nn.Linear(DERIVATION_TRAITS + 2, 1)
        self.slope = nn.Linear(1, 1)
        self.correction = mlp(2 * len(RELATIONS) + 2 * AFFINITIES + NUMBER_TRAITS + 3, 16, 1)
        self.fault_scale = nn.Parameter(torch.ones(2))
        self.fault_bias = nn.Parameter(torch.zeros(2))

    def forward(self, pointer: Tensor, match: Tensor, batch: dict[str, Tensor]) -> JudgeOutput:
        with torch.autocast(pointer.device.type, enabled=False):
            numbers, derivations, weights = self._numbers(pointer, batch)
            faults = match * self.fault_scale + self.fault_bias
        if "match" not in self.parts:
            faults = torch.full_like(faults, ABSENT)
        return JudgeOutput(numbers, faults, derivations, weights)

    def _numbers(self, pointer: Tensor, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        # "None of them" takes the place of padding as relation 0.
        relations, affinities = pad(batch["relations"], (1, 0)), pad(batch["affinities"], (0, 0, 1, 0))
        if "comparison" not in self.parts:
            relations = (relations > 0) * RELATIONS.index("different")
        if "pointer" not in self.parts:
            pointer = torch.zeros_like(pointer).masked_fill(pointer < -1e3, -1e4).log_softmax(-1)
        kinds = one_hot(relations, len(RELATIONS)).float()
        weights = self._reweigh(pointer, kinds, affinities)
        mass = (weights[..., None] * kinds).sum(2)
        present = kinds.amax(2)

        derivations, plain = self._derivations(pointer, batch)
        derived = derivations.amax(-1, keepdim=True)
        prior = pointer.new_tensor([2.0 if name in SUPPORTING else -4.0 for name in RELATIONS])
        likelihood = (mass * (prior + self.trust).sigmoid()).sum(-1, keepdim=True) + derived
        surprise = -(likelihood + 1e-4).log()
        features = [
            mass.clamp(min=1e-8).sqrt(),
            present,
            (weights[..., None] * _among(kinds, OPPOSING) * affinities).sum(2),
            (_among(kinds, ("same", "rounded", "bounded")) * affinities).amax(2),
            batch["number_traits"],
            surprise / 4,
            (_among(mass, _RIVALS) + 1e-3).log() / 4,
            derived,
        ]
        logits = (surprise + self.slope(surprise) + self.correction(torch.cat(features, -1))).squeeze(-1)

        logits = torch.where(_among(present, OPPOSING)[..., 0] > 0, logits, logits.clamp(max=UNOPPOSED))
        clashing = (_among(present, ["clash"]) > 0) & (_among(present, SUPPORTING) == 0)
        logits = torch.where(clashing[..., 0], logits.clamp(min=CLASHING), logits)
        logits = torch.where(plain.any(-1), logits.clamp(max=WORKED_OUT), logits)
        return logits.masked_fill(batch["number_words"] < 0, ABSENT), derivations.maximum(plain / 2), weights

    def _reweigh(self, pointer: Tensor, kinds: Tensor, affinities: Tensor) -> Tensor:
        """The pointer's "none" stands. The rest is shared out again, knowing how the values compare."""
        discounts = pointer.new_tensor([_DISCOUNTS.get(name, 0.0) for name in RELATIONS])
        scores = pointer + self.lean(affinities).squeeze(-1) - kinds @ discounts
        none = pointer[..., :1].exp()
        return torch.cat([none, (1 - none) * scores[..., 1:].softmax(-1)], -1)

    def _derivations(self, pointer: Tensor, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """How far each derivation counts, by the pointer's mass on its operands, and whether it is plain."""
        operands, traits = batch["operands"], batch["derivation_traits"]
        used = operands >= 0
        if not {"comparison", "derivation"} <= set(self.parts):
            return pointer.new_zeros(operands.shape[:-1]), torch.zeros_like(used[..., 0])
        shares = pointer[..., 1:].softmax(-1).gather(2, operands.flatten(2).clamp(min=0)).view(operands.shape)
        total = (shares * used).sum(-1)
        least = shares.masked_fill(~used, 1).amin(-1)
        none = pointer[..., :1].exp().expand_as(total)
        signs = torch.stack([(least + 1e-3).log() / 4, none], -1)
        gate = self.derivation(torch.cat([traits, signs], -1)).squeeze(-1)
        # Published headlines hold too little arithmetic to learn this from.
        has = dict(zip(DerivationTraits._fields, (traits > 0).unbind(-1), strict=True))
        plain = has["needs_no_pointer"] | has["plain"] & (total > 0.5)
        return total * gate.sigmoid(), plain


def _among(by_relation: Tensor, names: Sequence[str]) -> Tensor:
    return by_relation[..., [RELATIONS.index(name) for name in names]].sum(-1, keepdim=True)
