"""The encoder fine-tuned as a classifier of headline and body packed into one sequence."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from accelerate import PartialState
from torch import Tensor
from transformers import AutoModelForSequenceClassification

from hf_poshan.batching import Example, collate
from hf_poshan.runtime.atomic import whole_file
from hf_poshan.runtime.pretrained import fetch_encoder, load_tokenizer, quietly

from .experiment import Experiment, Outcome, Trial, fingerprint


def run_pair(experiment: Experiment, trial: Trial) -> Outcome:
    return _tune(experiment, trial)[1]


def tuned_encoder(experiment: Experiment, trial: Trial) -> Path:
    """The folder of the encoder after fine-tuning, which every seed and ablation shares."""
    folder = experiment.cache / f"tuned-{fingerprint(experiment.corpus, experiment.config)}"
    if not folder.exists():
        model = _tune(experiment, replace(trial, seed=0, folder=trial.folder / "encoder"))[0]
        if PartialState().is_main_process:
            with whole_file(folder) as draft:
                model.save_pretrained(draft)
                load_tokenizer(fetch_encoder(experiment.config.models.encoder)).save_pretrained(draft)
        PartialState().wait_for_everyone()
    return folder


def _tune(experiment: Experiment, trial: Trial) -> tuple[Any, Outcome]:
    folder = fetch_encoder(experiment.config.models.encoder)
    tokenizer, length = load_tokenizer(folder), experiment.config.models.pair_pieces
    encodings = (
        tokenizer(
            pair.headline,
            pair.body[: 20 * length],
            truncation=True,
            max_length=length,
            return_token_type_ids=True,
        )
        for pair in experiment.pairs
    )
    examples = [{name: np.array(column, np.int32) for name, column in item.items()} for item in encodings]

    def build() -> Any:
        with quietly():
            return AutoModelForSequenceClassification.from_pretrained(
                folder, num_labels=2, ignore_mismatched_sizes=True
            )

    return experiment.train(trial, build, experiment.labelled(examples), _collate, experiment.config.tuning)


def _collate(examples: Sequence[Example]) -> dict[str, Tensor]:
    return {key: column for key, column in collate(examples).items() if key != "twins"}
