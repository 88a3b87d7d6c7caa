"""Training the recurrent baselines: LSTM, POSAt, AHDE with its ablations, and MuSeM."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import groupby

import numpy as np

from hf_poshan.batching import Example
from hf_poshan.training.loop import predict

from ...checking.facts.numbers.inputs import Prepared
from ...checking.facts.numbers.tokenization import index_table
from ...english import tagger
from .experiment import Experiment, Outcome, Trial
from .networks import TAG_CLASSES, Ahde, Lstm, Musem
from .summaries import summarise
from .vectors import word2vec

_HIDDEN = 200
_LONGEST_PARAGRAPH = 100  # words; a longer one is read as several


def run_lstm(experiment: Experiment, trial: Trial, *, by_tag: bool = False) -> Outcome:
    vectors = experiment.vectors
    examples: list[Example] = [
        {"word_ids": vectors.ids(words), "all_words": np.arange(len(words))} for words in experiment.words
    ]
    if by_tag:
        for example, tags in zip(examples, experiment.tags, strict=True):
            example["tag_classes"] = np.array([_tag_class(tag) for tag in tags])
    return experiment.train(
        trial,
        lambda: Lstm(vectors.size, _hidden(experiment), by_tag=by_tag),
        experiment.labelled(examples),
        vectors.collate,
    )[1]


def run_ahde(
    experiment: Experiment,
    trial: Trial,
    *,
    recurrence: str = "bilstm",
    attend: bool = True,
    sentences: bool = False,
    own_vectors: bool = False,
) -> Outcome:
    size = experiment.config.models.vector_size
    vectors = word2vec(experiment.split(experiment.words)[0], size) if own_vectors else experiment.vectors
    examples: list[Example] = [
        {
            "word_ids": vectors.ids(words),
            "headline_words": item.arrays["headline_words"],
            "unit_words": item.arrays["sentence_words"] if sentences else _paragraph_words(item, pair.body),
        }
        for item, words, pair in zip(experiment.prepared, experiment.words, experiment.pairs, strict=True)
    ]
    model, outcome = experiment.train(
        trial,
        lambda: Ahde(vectors.size, _hidden(experiment), recurrence, attend=attend),
        experiment.labelled(examples),
        vectors.collate,
    )
    if not attend:
        return outcome
    weights = next(predict(model, examples[-1:], collate_fn=vectors.collate))[1].attention[0].tolist()
    heat = [
        [(experiment.words[-1][index], weight / (unit >= 0).sum()) for index in unit if index >= 0]
        for unit, weight in zip(examples[-1]["unit_words"], weights, strict=True)
    ]
    return replace(outcome, extras={"heat": heat})


def run_musem(experiment: Experiment, trial: Trial) -> Outcome:
    vectors = experiment.vectors
    made = experiment.once(
        "made",
        lambda: summarise([p.body for p in experiment.pairs], experiment.config.models, experiment.cache),
    )
    examples: list[Example] = []
    for item, words, summary in zip(experiment.prepared, experiment.words, made, strict=True):
        real = words[: len(item.arrays["headline_words"])]
        both = [*real, *(token.text for token in tagger().make_doc(summary))]
        places = np.arange(len(both))
        examples.append(
            {
                "word_ids": vectors.ids(both),
                "all_words": places,
                "headline_words": places[: len(real)],
                "made_words": places[len(real) :],
            }
        )
    return experiment.train(
        trial,
        lambda: Musem(vectors.size, _hidden(experiment)),
        experiment.labelled(examples),
        vectors.collate,
    )[1]


def _hidden(experiment: Experiment) -> int:
    return min(_HIDDEN, experiment.config.models.hidden_size)


def _tag_class(tag: str) -> int:
    return next((place for place, prefix in enumerate(TAG_CLASSES, 1) if tag.startswith(prefix)), 0)


def _paragraph_words(item: Prepared, body: str) -> np.ndarray:
    breaks = [gap.start() for gap in re.finditer(r"\n\n", body)]
    indices = range(len(item.arrays["headline_words"]), len(item.words))
    whole = [
        list(found) for _, found in groupby(indices, lambda at: bisect_right(breaks, item.words[at].start))
    ]
    size = _LONGEST_PARAGRAPH
    return index_table([words[at : at + size] for words in whole for at in range(0, len(words), size)])
