"""Training the two presets of POSHAN on a study's pairs, and the paper's ablations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hf_poshan.batching import Example
from hf_poshan.configuration_poshan import PoshanConfig
from hf_poshan.modeling_poshan import PoshanModel
from hf_poshan.runtime.pretrained import fetch_encoder
from hf_poshan.training.encoder_cache import without_tokens
from hf_poshan.training.loop import predict

from ...checking.facts.numbers.inputs import InputMaker
from ...training.exact.trainer import Trainer, common_patterns, with_patterns
from .experiment import Experiment, Outcome, Trial, scored
from .paragraph_features import paragraph_fits
from .sentence_pair import tuned_encoder


def run_paper(experiment: Experiment, trial: Trial, **switches: Any) -> Outcome:
    """`switches` are arguments of `PoshanConfig`."""
    models = experiment.config.models
    patterns = common_patterns(experiment.split(experiment.prepared)[0])
    encoder = str(tuned_encoder(experiment, trial)) if models.tune_encoder else models.encoder
    settings = {"preset": "paper", "hidden_size": models.hidden_size, "patterns": patterns, **switches}
    settings["mean_guides"] = models.mean_guides
    trainer = Trainer(experiment.seeded(trial), experiment.cache, encoder_name=encoder, **settings)
    examples = experiment.once("paper", lambda: trainer.prepare(with_patterns(experiment.prepared, patterns)))
    splits = experiment.labelled(examples)
    outcome = _train(trainer, trial, _per_cardinal(experiment, splits[0]), splits)
    extras = {"heat": _heat(experiment, trainer.model, examples[-1])}
    if "pattern" in trainer.config.guides:
        extras["patterns"] = _patterns(experiment, trainer.model, patterns)
    return replace(outcome, extras=extras)


def run_static(experiment: Experiment, trial: Trial) -> Outcome:
    """The paper's network with static word vectors in the encoder's place."""
    patterns, vectors = common_patterns(experiment.split(experiment.prepared)[0]), experiment.vectors
    examples = [
        {"word_ids": vectors.ids(words), **without_tokens(example)}
        for example, words in zip(with_patterns(experiment.prepared, patterns), experiment.words, strict=True)
    ]
    models = experiment.config.models
    sizes = {"word_size": vectors.size, "hidden_size": models.hidden_size, "mean_guides": models.mean_guides}
    config = PoshanConfig.from_preset("paper", patterns=patterns, **sizes)
    splits = experiment.labelled(examples)
    copies = [_per_cardinal(experiment, splits[0]), *splits[1:]]
    model, outcome = experiment.train(trial, lambda: PoshanModel(config), copies, vectors.collate)
    return scored(model, splits, outcome.history, vectors.collate)


def run_default(experiment: Experiment, trial: Trial, *, cohesion: bool = True) -> Outcome:
    """On implants the part that finds foreign paragraphs is on. Only a study runs that, so none is kept."""
    models = experiment.config.models
    maker = InputMaker(PoshanConfig(), fetch_encoder(models.encoder))
    prepared = experiment.once(
        "default", lambda: maker([(pair.headline, pair.body) for pair in experiment.pairs])
    )
    patterns = common_patterns(experiment.split(prepared)[0])
    examples = with_patterns(prepared, patterns)
    settings = {"encoder_name": models.encoder, "adapter_rank": models.adapter_rank, "patterns": patterns}
    if cohesion and experiment.corpus.has_implants:
        for example, fits, pair in zip(examples, paragraph_fits(experiment), experiment.pairs, strict=True):
            example["paragraph_fits"] = fits
            example["paragraph_labels"] = np.isin(np.arange(len(fits)), pair.implanted).astype(np.int8)
        settings["fit_size"] = examples[0]["paragraph_fits"].shape[1]
        trial = replace(trial, keep=None)
    trainer = Trainer(experiment.seeded(trial), experiment.cache, **settings)
    splits = experiment.labelled(trainer.prepare(examples))
    return _train(trainer, trial, splits[0], splits)


def _train(
    trainer: Trainer, trial: Trial, train: Sequence[Example], splits: Sequence[Sequence[Example]]
) -> Outcome:
    history = trainer.train(train, splits[1], trial.folder)
    if trial.keep is not None:
        trainer.save(trial.keep)
    return scored(trainer.model, splits, history)


def _per_cardinal(experiment: Experiment, train: Sequence[Example]) -> Sequence[Example]:
    """The paper trains on a pair once for each cardinal of its headline."""
    if experiment.config.models.all_cardinals:
        return train
    return [
        example | {key: example[key][at : at + 1] for key in ("phrase_words", "pattern_ids")}
        for example in train
        for at in range(max(1, len(example["pattern_ids"])))
    ]


def _heat(experiment: Experiment, model: PoshanModel, example: Example) -> list[Any]:
    """Each word of the paper's example with its share of the document, by sentence."""
    alpha, beta = next(predict(model, [example]))[1].attentions
    weights = (alpha * beta[..., None])[0].tolist()
    return [
        [
            (experiment.words[-1][index], weight)
            for index, weight in zip(indices, row, strict=True)
            if index >= 0
        ]
        for indices, row in zip(example["sentence_words"], weights, strict=True)
    ]


def _patterns(experiment: Experiment, model: PoshanModel, patterns: list[str]) -> list[Any]:
    """Each known pattern, the share of its training pairs that are incongruent, and its embedding."""
    train = zip(experiment.split(experiment.prepared)[0], experiment.pairs, strict=False)
    counts = Counter((pattern, pair.target) for item, pair in train for pattern in item.patterns)
    vectors = model.network.hierarchy.patterns.weight[1:].tolist()
    return [
        (pattern, counts[pattern, 1] / (counts[pattern, 0] + counts[pattern, 1]), vector)
        for pattern, vector in zip(patterns, vectors, strict=True)
    ]
