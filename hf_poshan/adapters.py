"""Low-rank updates to the encoder's matrices (LoRA), small enough to ship in the wheel."""

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

_FACTOR = ".parametrizations.weight.0."


class LowRankUpdate(nn.Module):
    def __init__(self, weight: Tensor, rank: int) -> None:
        super().__init__()
        rows, columns = weight.shape
        self.up = nn.Parameter(torch.zeros(rows, rank))
        self.down = nn.Parameter(torch.randn(rank, columns) * columns**-0.5)

    def forward(self, weight: Tensor) -> Tensor:
        return weight + self.up @ self.down


def add_adapters(encoder: nn.Module, rank: int) -> None:
    """Freeze the encoder; with a positive rank, let it learn an update to each matrix, its biases and its norms."""
    for parameter in encoder.parameters():
        parameter.requires_grad = rank > 0 and parameter.dim() == 1
    if rank > 0:
        for module in list(encoder.modules()):
            if isinstance(module, nn.Linear):
                parametrize.register_parametrization(module, "weight", LowRankUpdate(module.weight, rank))


def trained_weights(model: nn.Module) -> dict[str, Tensor]:
    """A copy of what training changes. An adapter's factors are named `LAYER.up` and `LAYER.down`."""
    return {
        name.replace(_FACTOR, "."): parameter.detach().cpu().clone()
        for name, parameter in model.named_parameters()
        if parameter.requires_grad
    }


def merge(pretrained: dict[str, Tensor], trained: dict[str, Tensor]) -> dict[str, Tensor]:
    """The whole model's weights: the pretrained ones with `trained_weights` laid over them."""
    merged = dict(pretrained)
    for name, weight in trained.items():
        layer, _, kind = name.rpartition(".")
        if kind in ("up", "down"):
            factors = trained[f"{layer}.up"].float(), trained[f"{layer}.down"].float()
            if kind == "up":
                merged[f"{layer}.weight"] = pretrained[f"{layer}.weight"] + factors[0] @ factors[1]
        else:
            merged[name] = weight.float()
    return merged
