"""Baselines without a network: the paper's SVM, trees on paragraph fits, and two checks for leaks."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import hstack
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from .bench import Bench, Outcome, Trial
from .fits import paragraph_fits
from .pairs import paragraphs

_STRENGTHS = (0.1, 1.0, 10.0)


def run_svm(bench: Bench, trial: Trial) -> Outcome:
    """Word trigrams and four-grams, and tag bigrams and trigrams, of the headline and the body."""
    blocks = [
        _weighted(bench, map(" ".join, texts), ngram_range=sizes, token_pattern=r"\S+")
        for texts, sizes in ((bench.words, (3, 4)), (bench.tags, (2, 3)))
    ]
    return _best(bench, hstack(blocks).tocsr(), (LinearSVC(C=c, random_state=trial.seed) for c in _STRENGTHS))


def run_headline_only(bench: Bench, trial: Trial) -> Outcome:
    features = _weighted(
        bench, (pair.headline for pair in bench.pairs), analyzer="char_wb", ngram_range=(1, 4)
    )
    return _best(bench, features, (LogisticRegression(C=c, solver="liblinear") for c in _STRENGTHS))


def run_length_only(bench: Bench, trial: Trial) -> Outcome:
    lengths = [(len(p.headline.split()), len(p.body.split()), len(paragraphs(p.body))) for p in bench.pairs]
    return _best(bench, np.array(lengths), _trees(trial))


def run_fit_trees(bench: Bench, trial: Trial) -> Outcome:
    """Boosted trees on the extremes, the mean and the spread of what the default's cohesion part is given."""
    summaries = (np.min, np.max, np.mean, np.std)
    features = [np.concatenate([summary(fits, 0) for summary in summaries]) for fits in paragraph_fits(bench)]
    return _best(bench, np.stack(features), _trees(trial))


def _trees(trial: Trial) -> Iterable[Any]:
    return (
        HistGradientBoostingClassifier(
            max_depth=depth, learning_rate=0.05, max_features=0.5, random_state=trial.seed
        )
        for depth in (2, 4)
    )


def _weighted(bench: Bench, texts: Iterable[str], **settings: Any) -> Any:
    listed = list(texts)
    counts = HashingVectorizer(alternate_sign=False, norm=None, **settings)
    return (
        make_pipeline(counts, TfidfTransformer(sublinear_tf=True))
        .fit(bench.split(listed)[0])
        .transform(listed)
    )


def _best(bench: Bench, features: Any, candidates: Iterable[Any]) -> Outcome:
    """The candidate with the best AUC on dev."""
    rows = bench.split(features)
    labels = bench.split([pair.target for pair in bench.pairs])
    fitted = [candidate.fit(rows[0], labels[0]) for candidate in candidates]
    best = max(fitted, key=lambda model: roc_auc_score(labels[1], model.decision_function(rows[1])))
    return Outcome(*(expit(best.decision_function(part)).tolist() for part in rows[1:]))
