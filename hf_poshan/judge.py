"""Turning the pointer, the exact comparisons and the match into calibrated logits.

The judge is fitted after the rest, on articles that the rest has not seen: on its own training articles
the pointer is far surer than it deserves to be.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .batching import DERIVATION_TRAITS, NUMBER_TRAITS, OPPOSING, RELATIONS, SUPPORTING
from .heads import mlp

ABSENT = -30.0  # the logit of a fault that cannot apply
UNOPPOSED = -0.5  # the most that a number weighs when the article offers nothing against it
_OPPOSING = [RELATIONS.index(name) for name in OPPOSING]
_RIVALS = [RELATIONS.index(name) for name in OPPOSING if name != "unlike"]


class Ruling(NamedTuple):
    number_logits: Tensor  # [B, Q]
    fault_logits: Tensor  # [B, 2]
    derivation_weights: Tensor  # [B, Q, D]


class Judge(nn.Module):
    """A number is as doubtful as its value is unlikely in a sound headline.

    That likelihood is the pointer's mass on each relation times a learned trust in the relation, plus the
    best derivation. A small network corrects it, mainly for how easily the value could match by chance.
    """

    def __init__(self, parts: list[str]) -> None:
        super().__init__()
        self.parts = parts
        self.trust = nn.Parameter(torch.zeros(len(RELATIONS)))
        self.derivation = nn.Linear(DERIVATION_TRAITS + 2, 1)
        self.slope = nn.Linear(1, 1)
        self.correction = mlp(2 * len(RELATIONS) + NUMBER_TRAITS + 3, 16, 1)
        self.fault_scale = nn.Parameter(torch.ones(2))
        self.fault_bias = nn.Parameter(torch.zeros(2))

    def forward(self, pointer: Tensor, match: Tensor, batch: dict[str, Tensor]) -> Ruling:
        with torch.autocast(pointer.device.type, enabled=False):
            numbers, derivations = self._numbers(pointer, batch)
            faults = match * self.fault_scale + self.fault_bias
        return Ruling(
            numbers, faults if "match" in self.parts else torch.full_like(faults, ABSENT), derivations
        )

    def _numbers(self, pointer: Tensor, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        relations = batch["relations"]
        if "comparison" not in self.parts:
            relations = (relations > 0) * RELATIONS.index("different")
        if "pointer" not in self.parts:
            pointer = torch.zeros_like(pointer).masked_fill(pointer < -1e3, -1e4).log_softmax(-1)
        # "None of them" takes the place of padding as relation 0.
        kinds = nn.functional.one_hot(nn.functional.pad(relations, (1, 0)), len(RELATIONS)).float()
        mass = (pointer.exp()[..., None] * kinds).sum(2)
        present = kinds.amax(2)

        derivations = self._derivations(pointer, batch)
        derived = derivations.amax(-1, keepdim=True)
        prior = pointer.new_tensor([2.0 if name in SUPPORTING else -4.0 for name in RELATIONS])
        likelihood = (mass * (prior + self.trust).sigmoid()).sum(-1, keepdim=True) + derived
        surprise = -(likelihood + 1e-4).log()
        against = (mass[..., _RIVALS].sum(-1, keepdim=True) + 1e-3).log()
        features = torch.cat(
            [
                mass.clamp(min=1e-8).sqrt(),
                present,
                batch["number_traits"],
                surprise / 4,
                against / 4,
                derived,
            ],
            -1,
        )
        logits = (surprise + self.slope(surprise) + self.correction(features)).squeeze(-1)

        opposed = present[..., _OPPOSING].any(-1)
        logits = torch.where(opposed, logits, logits.clamp(max=UNOPPOSED))
        return logits.masked_fill(batch["number_words"] < 0, ABSENT), derivations

    def _derivations(self, pointer: Tensor, batch: dict[str, Tensor]) -> Tensor:
        """A derivation counts as far as the pointer finds its operands to be about the number."""
        operands = batch["operands"]
        used = operands >= 0
        if not {"comparison", "derivation"} <= set(self.parts):
            return pointer.new_zeros(operands.shape[:-1])
        shares = pointer[..., 1:].softmax(-1).gather(2, operands.flatten(2).clamp(min=0)).view(operands.shape)
        total = (shares * used).sum(-1)
        least = shares.masked_fill(~used, 1).amin(-1)
        none = pointer[..., :1].exp().expand_as(total)
        signs = torch.stack([(least + 1e-3).log() / 4, none], -1)
        gate = self.derivation(torch.cat([batch["derivation_traits"], signs], -1)).squeeze(-1)
        return total * gate.sigmoid()
