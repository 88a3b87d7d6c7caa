"""Running a verifier in torch, in batches: on a GPU, as the reference, or where it cannot be compiled."""

from collections.abc import Sequence

import numpy as np
import torch

from ..batching import collate
from ..modeling_verifier import VerifierModel
from .compiled_verifier import Tokens
from .runner import leave_parents_threads

_BATCH = {"cpu": 4, "cuda": 64}


class VerifierRunner:
    def __init__(self, model: VerifierModel, device: str) -> None:
        # Half precision would move a score with what else is in its batch.
        self._model = torch.nn.Module.to(model, device, torch.float32).eval()

    @torch.no_grad()
    def run(self, pairs: Sequence[Tokens]) -> list[list[np.ndarray]]:
        """For each pair, its logits [3] and, if the model has word heads, its word logits [L, 2]."""
        leave_parents_threads()
        device = self._model.device
        size = _BATCH.get(device.type, _BATCH["cpu"])
        order = sorted(range(len(pairs)), key=lambda index: len(pairs[index][0]))
        results = {}
        for start in range(0, len(order), size):
            indices = order[start : start + size]
            rows = (np.array([*pairs[index], [1] * len(pairs[index][0])]) for index in indices)
            names = ("input_ids", "token_type_ids", "attention_mask")
            batch = collate([dict(zip(names, row, strict=True)) for row in rows])
            output = self._model(**{name: tensor.to(device) for name, tensor in batch.items()})
            for row, index in enumerate(indices):
                results[index] = [tensor[row].cpu().numpy() for tensor in output.to_tuple()]
        return [results[index] for index in range(len(pairs))]
