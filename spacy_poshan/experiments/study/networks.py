"""The paper's recurrent baselines. Each takes `word_vectors` [B, N, D] and tables of indices into them."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from hf_poshan.batching import masked_mean, masked_softmax, take
from hf_poshan.hierarchy import GuidedAttention

#: POSAt's six classes of tag, by prefix. Class 0 is every other tag.
TAG_CLASSES = ("NN", "VB", "JJ", "WP", "WRB", "CD")


class Output(NamedTuple):
    loss: Tensor | None
    logits: Tensor
    attention: Tensor | None = None


class Recurrent(nn.Module):
    """A "bilstm", "bigru" or one-way "lstm" that padding does not reach.

    The backward layer reads each row reversed; on a CPU that is several times faster than packed sequences.
    """

    def __init__(self, kind: str, input_size: int, hidden_size: int) -> None:
        super().__init__()
        cell = nn.GRU if kind == "bigru" else nn.LSTM
        self.layers = nn.ModuleList(
            cell(input_size, hidden_size, batch_first=True) for _ in range(1 if kind == "lstm" else 2)
        )
        self.width = hidden_size * len(self.layers)

    def forward(self, inputs: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """[B, T, input_size] to every state [B, T, width] and the final ones [B, width]."""
        last = mask.sum(-1, keepdim=True) - 1
        mirror = last - torch.arange(mask.shape[1], device=mask.device)
        states = [self.layers[0](inputs)[0], *(back(take(inputs, mirror))[0] for back in self.layers[1:])]
        finals = [take(found, last)[:, 0] for found in states]
        return torch.cat([states[0], *(take(found, mirror) for found in states[1:])], -1), torch.cat(
            finals, -1
        )


class Lstm(nn.Module):
    """A BiLSTM over headline and body joined. With `by_tag` it is POSAt, which weighs each class of tag."""

    def __init__(self, word_size: int, hidden_size: int, *, by_tag: bool) -> None:
        super().__init__()
        self.encoder = Recurrent("bilstm", word_size, hidden_size)
        self.classifier = nn.Linear(self.encoder.width, 2)
        self.boost = None
        if by_tag:
            tags, dense = nn.Embedding(1 + len(TAG_CLASSES), 6), nn.Linear(6, 1)
            nn.init.uniform_(tags.weight, -0.01, 0.01)
            nn.init.ones_(dense.bias)  # so that no word starts out silenced
            self.boost = nn.Sequential(tags, dense, nn.ReLU())

    def forward(self, word_vectors: Tensor, all_words: Tensor, **batch: Any) -> Output:
        if self.boost is not None:
            word_vectors = word_vectors * self.boost(batch["tag_classes"])
        return _output(self.classifier(self.encoder(word_vectors, all_words >= 0)[1]), batch)


class Ahde(nn.Module):
    """Yoon et al.'s attentive hierarchical dual encoder: the headline attends over the body's paragraphs."""

    def __init__(self, word_size: int, hidden_size: int, recurrence: str, *, attend: bool) -> None:
        super().__init__()
        self.words = Recurrent(recurrence, word_size, hidden_size)
        width = self.words.width
        self.paragraphs = Recurrent(recurrence, width, hidden_size)
        self.attention = GuidedAttention(width, width, hidden_size) if attend else None
        self.match = nn.Bilinear(width, width, 1)

    def forward(
        self, word_vectors: Tensor, headline_words: Tensor, unit_words: Tensor, **batch: Any
    ) -> Output:
        headline = self.words(take(word_vectors, headline_words), headline_words >= 0)[1]
        present = unit_words[..., 0] >= 0
        finals = self.words(take(word_vectors, unit_words)[present], unit_words[present] >= 0)[1]
        units = finals.new_zeros(*present.shape, self.words.width)
        units[present] = finals
        states, body = self.paragraphs(units, present)
        weights = None
        if self.attention is not None:
            weights = self.attention(states[:, None], present[:, None], headline[:, None], present[:, :1])[
                :, 0
            ]
            body = (weights[..., None] * states).sum(1)
        score = self.match(headline.float(), body.float())
        return _output(torch.cat([torch.zeros_like(score), score], -1), batch, weights)


class Musem(nn.Module):
    """Mishra et al.'s mutual attention between the real headline and one generated from the body."""

    def __init__(self, word_size: int, hidden_size: int) -> None:
        super().__init__()
        self.pair = nn.Sequential(nn.Linear(word_size, 1), nn.Tanh())
        self.encoder = Recurrent("lstm", word_size, hidden_size)
        self.classifier = nn.Sequential(
            nn.Linear(word_size + hidden_size, hidden_size), nn.ReLU(), nn.Linear(hidden_size, 2)
        )

    def forward(
        self,
        word_vectors: Tensor,
        all_words: Tensor,
        headline_words: Tensor,
        made_words: Tensor,
        **batch: Any,
    ) -> Output:
        real, made = take(word_vectors, headline_words), take(word_vectors, made_words)
        is_real, is_made = headline_words >= 0, made_words >= 0
        scores = self.pair(real[:, :, None] - made[:, None])
        on_real = masked_softmax(masked_mean(scores, is_made[:, None])[..., 0], is_real)
        on_made = masked_softmax(masked_mean(scores.transpose(1, 2), is_real[:, None])[..., 0], is_made)
        attended = (on_real[..., None] * real).sum(1) + (on_made[..., None] * made).sum(1)
        both = self.encoder(word_vectors, all_words >= 0)[1]
        return _output(self.classifier(torch.cat([attended, both], -1)), batch)


def _output(logits: Tensor, batch: dict[str, Tensor], attention: Tensor | None = None) -> Output:
    loss = cross_entropy(logits.float(), batch["labels"]) if "labels" in batch else None
    return Output(loss, logits, attention)
