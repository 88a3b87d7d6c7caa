"""A Thinc layer around the paper's torch network: Docs to its inputs, and its gradient back to the tokens."""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, PyTorchShim, torch2xp, xp2torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from hf_poshan.batching import Example, collate
from hf_poshan.configuration_poshan import PoshanConfig
from hf_poshan.network import PaperNetwork
from hf_poshan.runtime.pretrained import WEIGHTS
from hf_poshan.runtime.storage import load_config

from ..cardinals.triplets import find_all_cardinals
from ..checking.facts.numbers.tokenization import index_table
from ..english import tagger
from ..errors import InputError
from ..sentences import split_sentences
from .headline import headline_bounds

# Saved weights depend on this order. Any other tag makes the unknown pattern.
_TAGS = """BOS EOS $ '' , -LRB- -RRB- . : `` CC CD DT HYPH IN JJ JJR JJS MD NN NNP NNPS NNS POS PRP PRP$
    RB RBR RP SYM TO VB VBD VBG VBN VBP VBZ WDT WP WRB""".split()  # noqa: SIM905
_PATTERNS = {
    pattern: index
    for index, pattern in enumerate((f"{before} CD {after}" for before in _TAGS for after in _TAGS), 1)
}
_PATTERN_TABLE = "hierarchy.patterns.weight"
_SHAPE = ("word_size", "hidden_size", "mean_guides", "guides", "recurrence", "parts")


class _Network(nn.Module):
    def __init__(self, config: PoshanConfig) -> None:
        super().__init__()
        self.paper = PaperNetwork(config)
        nn.init.uniform_(self.paper.hierarchy.patterns.weight, -0.05, 0.05)

    def forward(self, words: Tensor, batch: dict[str, Tensor]) -> Tensor:
        logits: Tensor = self.paper(words, {key: value.to(words.device) for key, value in batch.items()})[
            "logits"
        ]
        return logits


def paper_layer(tok2vec: Model[Any, Any], start: str | None, **settings: Any) -> Model[Any, Any]:
    """`settings` are arguments of `PoshanConfig`."""
    config = PoshanConfig.from_preset("paper", patterns=list(_PATTERNS), **settings)
    return Model(
        "poshan_paper",
        _forward,
        init=partial(_initialize, config, start),
        dims={"nO": 2},
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        shims=[PyTorchShim(_Network(config))],
        attrs={
            "multi_label": False,
            "width": config.word_size,
            "cut": (config.max_sentences, config.max_sentence_words),
        },
    )


def _initialize(
    config: PoshanConfig, start: str | None, model: Model[Any, Any], X: Any = None, Y: Any = None
) -> None:
    if Y is not None and Y.shape[1] != 2:
        raise InputError(f"the paper's network tells two labels apart, and the Docs' cats have {Y.shape[1]}")
    model.layers[0].initialize(X=X)
    if start is not None:
        _start_from(Path(start), config, model.shims[0]._model.paper)


def _start_from(folder: Path, config: PoshanConfig, network: PaperNetwork) -> None:
    saved = load_config(folder) if (folder / WEIGHTS).is_file() else None
    if saved is None or any(getattr(saved, key) != getattr(config, key) for key in _SHAPE):
        warnings.warn(f"{folder} holds no paper model of this shape, so training starts afresh", stacklevel=2)
        return
    stored = load_file(folder / WEIGHTS)
    weights = {name: stored[f"network.{name}"] for name in network.state_dict()}
    known = {pattern: index for index, pattern in enumerate(saved.patterns, 1)}
    rows = [0, *(known.get(pattern, 0) for pattern in _PATTERNS)]
    network.load_state_dict(weights | {_PATTERN_TABLE: weights[_PATTERN_TABLE][rows]})


def _forward(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    vectors, back_to_docs = model.layers[0](docs, is_train)
    # An empty Doc's vectors have no width. The spare row stands in for the body of a Doc that has none.
    tables = [xp2torch(rows).reshape(len(rows), model.attrs["width"]) for rows in vectors]
    words = nn.functional.pad(pad_sequence(tables, batch_first=True), (0, 0, 0, 1))
    batch = collate([_structure(doc, *model.attrs["cut"]) for doc in docs])
    logits, back_to_words = model.shims[0](ArgsKwargs((words.requires_grad_(is_train), batch), {}), is_train)

    def backprop(d_scores: Any) -> Any:
        # textcat sends scores minus truths, which is cross-entropy's gradient on the logits.
        back_to_words(ArgsKwargs(((logits,),), {"grad_tensors": [xp2torch(d_scores)]}))
        d_words: Any = torch2xp(torch.zeros_like(words) if words.grad is None else words.grad)
        return back_to_docs([rows[: len(doc)] for rows, doc in zip(d_words, docs, strict=True)])

    return torch2xp(logits.softmax(-1)), backprop


def _structure(doc: Doc, max_sentences: int, max_words: int) -> Example:
    start, end = headline_bounds(doc)
    headline = _tokens(doc, start, end)
    text = doc.text
    body = text[:start] + "\n" * (end - start) + text[end:]
    sentences = [
        _tokens(doc, first, last)[:max_words] for first, last in islice(split_sentences(body), max_sentences)
    ]
    alone = Doc(tagger().vocab, [doc[i].text for i in headline], [bool(doc[i].whitespace_) for i in headline])
    cardinals = find_all_cardinals([alone])[0]
    around = [-1, *headline, -1]
    return {
        "sentence_words": index_table(sentences or [[len(doc)]]),
        "headline_words": np.array(headline, np.int32),
        "phrase_words": index_table([around[one.index : one.index + 3] for one in cardinals], 3),
        "pattern_ids": np.array([_PATTERNS.get(" ".join(one.triplet), 0) for one in cardinals], np.int32),
    }


def _tokens(doc: Doc, start: int, end: int) -> list[int]:
    span = doc.char_span(start, end, alignment_mode="expand") if end > start else None
    return [token.i for token in span or () if not token.is_space]
