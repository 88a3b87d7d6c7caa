"""Finding paragraphs that belong to another story, from how each one fits the rest of its article.

An optional part of the default preset, on when `fit_size` is set. It takes `paragraph_fits` [B, P, fit_size],
whose first column is 1 for a paragraph and 0 for padding, and in training `paragraph_labels` [B, P].
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from .batching import masked_mean
from .heads import mlp
from .hierarchy import SequenceLayer

WIDTH = 32


class Cohesion(nn.Module):
    def __init__(self, fit_size: int) -> None:
        super().__init__()
        self.fits = mlp(fit_size, 2 * WIDTH, WIDTH)
        self.context = SequenceLayer("bigru", WIDTH, WIDTH // 2)
        self.stray = mlp(2 * WIDTH, WIDTH, 1)
        self.article = nn.Linear(4, 1)

    def forward(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The logit [B, 1] that an article holds a stray paragraph, and the loss on the paragraphs."""
        if "paragraph_fits" not in batch:
            raise ValueError(
                "this model has fit_size set and needs paragraph_fits, which `poshan study` makes"
            )
        mask = batch["paragraph_fits"][..., 0] > 0
        states = self.fits(batch["paragraph_fits"])
        strays = self.stray(torch.cat([states, self.context(states, mask)], -1)).squeeze(-1).float()
        worst = strays.masked_fill(~mask, -1e4).logsumexp(-1, keepdim=True)
        count = mask.sum(-1, keepdim=True)
        summary = [worst / 4, masked_mean(strays.sigmoid()[..., None], mask), count.log() / 4, 1 / count]
        logit = worst + self.article(torch.cat(summary, -1)).float()
        if "paragraph_labels" not in batch:
            return logit, logit.new_zeros(())
        labels = batch["paragraph_labels"].float()
        losses = binary_cross_entropy_with_logits(strays, labels, reduction="none")
        whole = binary_cross_entropy_with_logits(logit[:, 0], labels.amax(-1))
        return logit, whole + 4 * masked_mean(losses[..., None], mask).mean()
