"""Fitting the judge on held-out articles, from the network's cached answers."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from hf_poshan.batching import Example, collate
from hf_poshan.judge import Judge
from hf_poshan.training import predict

from .lessons import Taught
from .recipe import Judging

_SEEN = (
    "relations",
    "operands",
    "derivation_traits",
    "number_traits",
    "number_words",
    "number_labels",
    "fault_labels",
)


def hear(model: nn.Module, examples: Sequence[Example]) -> dict[str, Tensor]:
    """One batch of all that the judge sees of the examples, the pointer's and the match's answers included."""
    batch = collate([{key: example[key] for key in _SEEN} for example in examples])
    count, numbers, quantities = batch["relations"].shape
    pointer, match = torch.full((count, numbers, 1 + quantities), -1e4), torch.zeros(count, 2)
    for indices, output in predict(model, examples, 16):
        pointer[indices, : output.pointer.shape[1], : output.pointer.shape[2]] = output.pointer.cpu()
        match[indices] = output.match.cpu()
    return {**batch, "pointer": pointer, "match": match}


def fit_judge(judge: Judge, heard: dict[str, Tensor], lessons: Sequence[Taught], settings: Judging) -> None:
    """Start `judge` afresh and fit it so that each logit is calibrated at its fault's weight."""
    torch.manual_seed(0)
    with torch.no_grad():
        for name, weight in judge.named_parameters():
            weight.copy_(
                torch.randn_like(weight) * 0.1 if name.startswith("correction") else torch.zeros_like(weight)
            )
        judge.fault_scale += 1
    published = torch.tensor([lesson.kind in ("published", "loosened") for lesson in lessons])
    edited = (heard["number_labels"] == 1).any(-1)

    # One row for each number of a published headline, and for each number that was made wrong.
    rows, places = (
        ((heard["number_labels"] == 0) & published[:, None] | (heard["number_labels"] == 1)).nonzero().T
    )
    numbers = {key: heard[key][rows, places, None] for key in (*_SEEN[:-1], "pointer")}
    labels = numbers["number_labels"][:, 0]
    faults = torch.where(
        (heard["fault_labels"] == 1) | (published & ~edited)[:, None], heard["fault_labels"], -1
    )

    def loss() -> Tensor:
        optimizer.zero_grad()
        ruling = judge(numbers["pointer"], heard["match"], numbers)
        total = _balanced(ruling.number_logits[:, 0], labels, settings.number)
        for column, weight in enumerate((settings.unrelated, settings.contradiction)):
            total = total + _balanced(ruling.fault_logits[:, column], faults[:, column], weight)
        for name, parameter in judge.named_parameters():
            if name.endswith("weight") or name == "trust":
                total = total + settings.penalty * parameter.square().sum() * (
                    1 if "correction" in name else 0.1
                )
        total.backward()
        return total.detach()

    optimizer = torch.optim.LBFGS(judge.parameters(), max_iter=250, line_search_fn="strong_wolfe")
    optimizer.step(loss)


def _balanced(logits: Tensor, labels: Tensor, weight: float) -> Tensor:
    """Cross-entropy in which all the sound examples together weigh 1 and all the faulty ones `weight`."""
    losses = binary_cross_entropy_with_logits(logits, labels.clamp(min=0).float(), reduction="none")
    sound, faulty = (
        (losses * (labels == label)).sum() / (labels == label).sum().clamp(min=1) for label in (0, 1)
    )
    return sound + weight * faulty
