"""Fitting the judge on held-out articles, from the network's cached answers."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import trange

from hf_poshan.batching import Example, collate
from hf_poshan.judge import Judge
from hf_poshan.modeling_poshan import PoshanModel
from hf_poshan.runtime.runner import Runner

from .config import CalibrationConfig
from .examples import EncodedExample

ITERATIONS = 250
_GROUP = 128
_JUDGE_INPUTS = (
    "relations",
    "affinities",
    "operands",
    "derivation_traits",
    "number_traits",
    "number_words",
    "number_labels",
    "fault_labels",
)


def network_outputs(model: PoshanModel, examples: Sequence[Example]) -> dict[str, Tensor]:
    """One batch of all that the judge sees of the examples, with the pointer's and the match's answers."""
    batch = collate([{key: example[key] for key in _JUDGE_INPUTS} for example in examples])
    count, numbers, quantities = batch["relations"].shape
    pointer, match = torch.full((count, numbers, 1 + quantities), -1e4), torch.zeros(count, 2)
    runner = Runner(model)
    for start in trange(0, count, _GROUP, desc="Reading held-out articles", mininterval=2):
        for indices, output in runner.run(examples[start : start + _GROUP]):
            rows, found = [start + index for index in indices], output["pointer"].cpu()
            pointer[rows, : found.shape[1], : found.shape[2]] = found
            match[rows] = output["match"].cpu()
    return {**batch, "pointer": pointer, "match": match}


def fit_judge(
    judge: Judge, outputs: dict[str, Tensor], examples: Sequence[EncodedExample], settings: CalibrationConfig
) -> None:
    """Start `judge` afresh and fit it so that each logit is calibrated at its fault's weight."""
    torch.manual_seed(0)
    with torch.no_grad():
        for name, weight in judge.named_parameters():
            weight.copy_(
                torch.randn_like(weight) * 0.1 if name.startswith("correction") else torch.zeros_like(weight)
            )
        judge.fault_scale.fill_(1)
    published, faults = _published(examples), _fault_labels(outputs, examples)

    # One row for each number of a published headline, and for each number that was made wrong.
    rows, places = (
        ((outputs["number_labels"] == 0) & published[:, None] | (outputs["number_labels"] == 1)).nonzero().T
    )
    numbers = {key: outputs[key][rows, places, None] for key in (*_JUDGE_INPUTS[:-1], "pointer")}
    labels = numbers["number_labels"][:, 0]

    def loss() -> Tensor:
        optimizer.zero_grad()
        ruling = judge(numbers["pointer"], outputs["match"], numbers)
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

    optimizer = torch.optim.LBFGS(judge.parameters(), max_iter=ITERATIONS, line_search_fn="strong_wolfe")
    optimizer.step(loss)


def _published(examples: Sequence[EncodedExample]) -> Tensor:
    return torch.tensor([example.kind in ("published", "loosened") for example in examples])


def _fault_labels(outputs: dict[str, Tensor], examples: Sequence[EncodedExample]) -> Tensor:
    """Faults are weighed against published headlines only."""
    return torch.where(
        (outputs["fault_labels"] == 1) | _published(examples)[:, None], outputs["fault_labels"], -1
    )


def _balanced(logits: Tensor, labels: Tensor, weight: float) -> Tensor:
    """Cross-entropy in which all the sound examples together weigh 1 and all the faulty ones `weight`."""
    losses = binary_cross_entropy_with_logits(logits, labels.clamp(min=0).float(), reduction="none")
    sound, faulty = (
        (losses * (labels == label)).sum() / (labels == label).sum().clamp(min=1) for label in (0, 1)
    )
    return sound + weight * faulty
