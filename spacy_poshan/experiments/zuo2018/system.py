"""The whole system: one model for debates, one for speeches, and the rules on top."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from ...checkworthy.roles import Category
from .features import Analysis
from .model import Classifier, Classifiers, Selection
from .rules import SET_ASIDE, Mode, broken_rule

#: Classifier and rules -> a score for each sentence.
Scorer = Callable[[Classifier, Mode], np.ndarray]


class HybridSystem:
    """Fitted on debates. The speech model learns from the one speaker who says most in them."""

    def __init__(self, debates: Sequence[Analysis], labels: Sequence[np.ndarray], seed: int = 0) -> None:
        features = [row for debate in debates for row in debate.features]
        speakers = [utterance.speaker for debate in debates for utterance in debate.utterances]
        orator = Counter(speakers).most_common(1)[0][0]
        rows: dict[Category, list[int]] = {
            "debate": list(range(len(features))),
            "speech": [index for index, speaker in enumerate(speakers) if speaker == orator],
        }
        self._selections: dict[Category, Selection] = {}
        self._classifiers: dict[Category, Classifiers] = {}
        for category, indices in rows.items():
            own, targets = [features[index] for index in indices], np.concatenate(labels)[indices]
            self._selections[category] = Selection(own, targets, seed)
            self._classifiers[category] = Classifiers(self._selections[category](own), targets, seed)

    def scorer(self, transcript: Analysis) -> Scorer:
        """Select the transcript's features once, for any number of runs on it."""
        category = transcript.category
        matrix = self._selections[category](transcript.features)

        def score(classifier: Classifier, rules: Mode) -> np.ndarray:
            scores = self._classifiers[category].score(matrix, classifier)
            aside = [
                broken_rule(sentence, utterance.speaker, category, rules) is not None
                for sentence, utterance in zip(transcript.sentences, transcript.utterances, strict=True)
            ]
            return np.where(aside, SET_ASIDE, np.maximum(scores, 2 * SET_ASIDE))

        return score
