"""Intervals and tests for the luck of a study's test articles and of its seeds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import mannwhitneyu, ttest_rel
from scipy.stats import t as student

_FOLDS = 40


def auc_interval(
    scores: ArrayLike, labels: ArrayLike, groups: ArrayLike, rival: ArrayLike | None = None
) -> dict[str, float]:
    """The AUC of `scores` [seeds, pairs], or its lead over that of `rival`, with a 95% interval.

    Pairs of one of `groups` share an article. A jackknife over groups and the variance over seeds are joined
    as by Welch.
    """
    wrong, folds = np.array(labels) == 1, np.unique(groups, return_inverse=True)[1] % _FOLDS
    systems = [np.transpose(system) for system in (scores, rival) if system is not None]

    def aucs(kept: np.ndarray) -> list[np.ndarray]:
        high, low = kept & wrong, kept & ~wrong
        count = high.sum() * low.sum()
        return [mannwhitneyu(own[high], own[low], method="asymptotic").statistic / count for own in systems]

    def lead(found: list[np.ndarray]) -> float:
        return float(found[0].mean() - sum(other.mean() for other in found[1:]))

    whole = aucs(folds >= 0)
    rests = (folds != fold for fold in np.unique(folds))
    left_out = [lead(aucs(rest)) for rest in rests if len(set(wrong[rest])) == 2]
    if len(left_out) < 2:
        return {"value": lead(whole), "low": float("nan"), "high": float("nan")}
    parts = [((len(left_out) - 1) * np.var(left_out), len(left_out) - 1)]
    parts += [(seeds.var(ddof=1) / len(seeds), len(seeds) - 1) for seeds in whole if len(seeds) > 1]
    variance = sum(part for part, _ in parts)
    freedom = variance**2 / sum(part**2 / count for part, count in parts) if variance > 1e-20 else 1
    reach, least = float(student.ppf(0.975, freedom) * variance**0.5), 0.0 if rival is None else -1.0
    value = lead(whole)
    return {"value": value, "low": max(value - reach, least), "high": min(value + reach, 1.0)}


def paired_t_test(ours: Sequence[float], theirs: Sequence[float]) -> dict[str, float]:
    """The mean of `ours` minus `theirs`, on the same seeds or folds, and its two-sided p-value."""
    gaps = np.subtract(ours, theirs)
    # With no spread the statistic is undefined: equal results differ in nothing, and a fixed gap is sure.
    p_value = float(not gaps.any()) if np.ptp(gaps) < 1e-12 else ttest_rel(ours, theirs).pvalue
    return {"difference": float(gaps.mean()), "p_value": float(p_value)}
