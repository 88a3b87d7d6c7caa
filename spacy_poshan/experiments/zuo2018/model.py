"""Feature selection, resampling and the two classifiers, for one category of transcript."""

import warnings
from collections.abc import Sequence
from typing import Literal

import numpy as np
from imblearn.over_sampling import ADASYN
from imblearn.under_sampling import RandomUnderSampler
from scipy.special import expit
from scipy.stats import zscore
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import LinearSVC

from .features import Features

Classifier = Literal["mlp", "ensemble"]
_CHI_SQUARED_KEEPS = 2000
_UNDERSAMPLES = 10
# The slides give no values for these. They were chosen by leaving out one of the three training debates.
_SVM_C = 0.01
_MLP_L2 = 0.1
_MLP_EPOCHS = 5


class Selection:
    """Scales features to 0..1, keeps the best by chi-squared, then those that an L1 SVM gives weight."""

    def __init__(self, features: Sequence[Features], labels: np.ndarray, seed: int = 0) -> None:
        self._vectoriser = DictVectorizer(sparse=False, dtype=np.float32)
        matrix = MinMaxScaler().fit_transform(self._vectoriser.fit_transform(features))
        best = SelectKBest(chi2, k=min(_CHI_SQUARED_KEEPS, matrix.shape[1])).fit(matrix, labels)
        matrix = best.transform(matrix)
        samples = [(matrix, labels)] + [
            RandomUnderSampler(random_state=seed * _UNDERSAMPLES + draw).fit_resample(matrix, labels)
            for draw in range(_UNDERSAMPLES)
        ]
        weighted = np.zeros(matrix.shape[1], dtype=bool)
        for sample in samples:
            svm = LinearSVC(penalty="l1", dual=False, tol=1e-2, max_iter=5000, random_state=seed)
            weighted |= svm.fit(*sample).coef_[0] != 0
        columns = best.get_support(indices=True)[weighted]
        self._vectoriser.restrict(columns, indices=True)
        self._scaler = MinMaxScaler(clip=True).fit(self._vectoriser.transform(features))

    def __call__(self, features: Sequence[Features]) -> np.ndarray:
        return self._scaler.transform(self._vectoriser.transform(features))


class Classifiers:
    """A linear SVM and an MLP, fitted on the same resampled sentences."""

    def __init__(self, matrix: np.ndarray, labels: np.ndarray, seed: int = 0) -> None:
        matrix, labels = ADASYN(random_state=seed).fit_resample(matrix, labels)
        self._svm = LinearSVC(C=_SVM_C, dual=False, random_state=seed).fit(matrix, labels)
        self._mlp = MLPClassifier(
            (100, 8), activation="tanh", solver="adam", alpha=_MLP_L2, max_iter=_MLP_EPOCHS, random_state=seed
        )
        with warnings.catch_warnings(
            action="ignore", category=ConvergenceWarning
        ):  # stopped early on purpose
            self._mlp.fit(matrix, labels)

    def score(self, matrix: np.ndarray, classifier: Classifier) -> np.ndarray:
        """Scores between 0 and 1 for the sentences of one transcript."""
        mlp, svm = self._mlp.predict_proba(matrix)[:, 1], self._svm.decision_function(matrix)
        if classifier == "mlp":
            return mlp
        return expit((np.nan_to_num(zscore(mlp)) + np.nan_to_num(zscore(svm))) / 2)
