"""Macro-F1, AUC and the two kinds of error, as a module that `evaluate` loads by path, without the Hub."""

from typing import Any

import datasets
import evaluate
import numpy as np
from sklearn.metrics import f1_score, roc_auc_score


class Incongruence(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        columns = {"predictions": datasets.Value("float64"), "references": datasets.Value("int32")}
        return evaluate.MetricInfo(
            description="Macro-F1 and errors at a threshold, and AUC. A reference of 1 is incongruent.",
            citation="",
            features=datasets.Features(columns),
        )

    def _compute(self, predictions: Any, references: Any, threshold: float = 0.5) -> dict[str, float]:
        flagged, wrong = np.array(predictions) >= threshold, np.array(references) == 1
        return {
            "macro_f1": float(f1_score(wrong, flagged, average="macro")),
            "auc": float(roc_auc_score(wrong, predictions)) if 0 < wrong.mean() < 1 else float("nan"),
            "false_positives": int((flagged & ~wrong).sum()),
            "false_negatives": int((~flagged & wrong).sum()),
        }
