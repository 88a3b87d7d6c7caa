"""Low-rank updates to the encoder's matrices (LoRA), small enough to ship in the wheel."""

from typing import Any

import torch
from torch import Tensor, nn


def add_adapters(encoder: nn.Module, rank: int) -> None:
    """Freeze the encoder. With a positive rank it still learns biases, norms and an update to each matrix."""
    for parameter in encoder.parameters():
        parameter.requires_grad = rank > 0 and parameter.dim() == 1
    for module in encoder.modules():
        if rank > 0 and isinstance(module, nn.Linear):
            rows, columns = module.weight.shape
            module.up = nn.Parameter(torch.zeros(rows, rank))
            module.down = nn.Parameter(torch.randn(rank, columns) * columns**-0.5)
            module.register_forward_hook(_updated)


def _updated(layer: Any, inputs: tuple[Tensor], outputs: Tensor) -> Tensor:
    """Applied to the inputs, not added to the matrix, so that no gradient of the whole matrix is needed."""
    narrow = nn.functional.linear(inputs[0], layer.down).flatten(0, -2)
    return torch.addmm(outputs.flatten(0, -2), narrow, layer.up.T).view(outputs.shape)


def trained_weights(model: nn.Module) -> dict[str, Tensor]:
    """A copy of what training changes. An adapter's factors are named `LAYER.up` and `LAYER.down`."""
    return {
        name: parameter.detach().cpu().clone()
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
                matrix = pretrained[f"{layer}.weight"]
                merged[f"{layer}.weight"] = (matrix + factors[0] @ factors[1]).to(matrix.dtype)
        else:
            merged[name] = weight.float()
    return merged
