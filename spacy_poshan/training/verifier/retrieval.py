"""Fitting the ranking of passages on our pairs' evidence, and measuring its recall."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from ...checking.article import Article, read_article
from ...checking.casing import common_words
from ...checking.verifier.retrieval import (
    MARKS,
    NEIGHBOURS,
    cue_words,
    passage_features,
    retrieve,
    word_budget,
)
from ...errors import InputError
from ..data.pairs import HeadlinePair

_CUES = 1500
_L2 = {"evidence": 30.0, "correction": 3.0}  # on the cue words' weights
_SMALLEST = 0.02  # a cue word's weight below this is not kept


def fit_retrieval(pairs: Sequence[HeadlinePair], path: Path) -> None:
    """Each model is a softmax over an article's passages, given the wrong twin."""
    pairs = [pair for pair in pairs if not pair.held_out and (pair.evidence or pair.inserted)]
    if not any(pair.inserted for pair in pairs):
        raise InputError("the stories of our pairs are missing: docs/model.md says where to get them")
    articles = {body: Article(body) for body in dict.fromkeys(pair.body for pair in pairs)}
    words = {body: cue_words(article) for body, article in articles.items()}
    counts = Counter(word for found in words.values() for word in set().union(*found))
    common = (word for word in sorted(counts) if word.lstrip("^") in common_words() or word in MARKS)
    cues = {word: at for at, word in enumerate(sorted(common, key=lambda word: -counts[word])[:_CUES])}
    tables = {body: _cue_table(found, cues) for body, found in words.items()}
    features = [passage_features(pair.wrong, articles[pair.body]) for pair in pairs]
    dense = np.concatenate([np.stack(list(found.values()), 1) for found in features])
    table = sparse.hstack([dense, sparse.vstack([tables[pair.body] for pair in pairs])], format="csr")
    models = {}
    for model, l2 in _L2.items():
        targets = [_targets(model, pair, articles[pair.body]) for pair in pairs]
        fitted = _fit(table, targets, np.where(np.arange(table.shape[1]) < dense.shape[1], 0.1, l2)).round(2)
        rows = fitted[dense.shape[1] :].reshape(len(NEIGHBOURS), -1).tolist()
        models[model] = {"features": dict(zip(features[0], fitted.tolist(), strict=False))} | {
            whose: {word: weight for word, weight in zip(cues, row, strict=True) if abs(weight) >= _SMALLEST}
            for whose, row in zip(NEIGHBOURS, rows, strict=True)
        }
    path.write_text(json.dumps(models, ensure_ascii=False) + "\n", encoding="utf-8")


def recall(pairs: Sequence[HeadlinePair]) -> dict[str, tuple[int, int]]:
    """How often a held-out wrong twin retrieves all of a correction, or else its most decisive sentence."""
    hits: dict[str, list[bool]] = {"correction": [], "decisive sentence": []}
    for pair in (pair for pair in pairs if pair.held_out and (pair.evidence or pair.inserted)):
        article = read_article(pair.body)
        needed = article.passages_in([pair.inserted or (pair.evidence[0], pair.evidence[0] + 1)])
        found = retrieve(pair.wrong, article, word_budget(pair.wrong))
        hits["correction" if pair.inserted else "decisive sentence"].append(set(needed) <= set(found))
    return {name: (sum(found), len(found)) for name, found in hits.items()}


def _cue_table(words: list[set[str]], cues: dict[str, int]) -> sparse.csr_array:
    """[passages, neighbours × cues]"""
    own = np.zeros((len(words) + 2, len(cues)))
    for row, found in enumerate(words, 1):
        own[row, [cues[word] for word in found if word in cues]] = 1
    return sparse.csr_array(
        np.hstack([own[1 + distance :][: len(words)] for distance in NEIGHBOURS.values()])
    )


def _targets(model: str, pair: HeadlinePair, article: Article) -> np.ndarray:
    targets = np.zeros(len(article.passages))
    if model == "correction":
        targets[article.passages_in([pair.inserted] if pair.inserted else [])] = 1
    for rank, start in enumerate(pair.evidence if model == "evidence" else ()):
        targets[article.passages_in([(start, start + 1)])] = 0.6 if rank else 1.0
    return targets


def _fit(table: sparse.csr_array, targets: list[np.ndarray], l2: np.ndarray) -> np.ndarray:
    group, target = np.repeat(np.arange(len(targets)), list(map(len, targets))), np.concatenate(targets)
    mass = np.bincount(group, target)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        totals = np.bincount(group, np.exp(scores))
        errors = np.exp(scores) * (mass / totals)[group] - target
        return mass @ np.log(totals) - target @ scores + l2 @ weights**2 / 2, table.T @ errors + l2 * weights

    return np.asarray(
        minimize(loss, np.zeros(len(l2)), jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    )
