"""Student's paired t-test between two systems' results on the same seeds or folds."""

from typing import Any

import datasets
import evaluate
import numpy as np
from scipy.stats import ttest_rel


class PairedTTest(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        columns = {"predictions": datasets.Value("float64"), "references": datasets.Value("float64")}
        return evaluate.MetricInfo(
            description="The mean of predictions minus references, and its two-sided p-value.",
            citation="",
            features=datasets.Features(columns),
        )

    def _compute(self, predictions: Any, references: Any) -> dict[str, float]:
        gaps = np.subtract(predictions, references)
        # With no spread the statistic is undefined: equal results differ in nothing, and a fixed gap is sure.
        p_value = float(not gaps.any()) if np.ptp(gaps) < 1e-12 else ttest_rel(predictions, references).pvalue
        return {"difference": float(gaps.mean()), "p_value": float(p_value)}
