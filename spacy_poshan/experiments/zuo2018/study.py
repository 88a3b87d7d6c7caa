"""The slides' Table 1 beside our run of the same system."""

from collections.abc import Mapping

import spacy

from ...training.ranker.corpora import TEST_2018, TRAIN_2018, Transcript
from ...training.ranker.metrics import mean_metrics, ranking_metrics
from ...training.ranker.results import HEADINGS, Run, Table
from .features import analyse
from .model import Classifier
from .rules import Mode
from .system import HybridSystem

_SEEDS = range(5)
_RUNS: dict[str, tuple[Classifier, Mode]] = {
    "MLP": ("mlp", "normal"),
    "MLP, strict rules": ("mlp", "strict"),
    "Ensemble": ("ensemble", "normal"),
    "MLP, no rules": ("mlp", "off"),
}
#: Table 1 of the authors' slides, in the order of `HEADINGS`.
_PUBLISHED = {
    "MLP": (0.1332, 0.4965, 0.1352, 0.4286, 0.2857, 0.2000, 0.1429, 0.1571, 0.1200),
    "MLP, strict rules": (0.1366, 0.5246, 0.1475, 0.4286, 0.2857, 0.2286, 0.1571, 0.1714, 0.1229),
    "Ensemble": (0.1317, 0.4139, 0.1523, 0.2857, 0.1905, 0.1714, 0.1571, 0.1571, 0.1429),
    "MLP, no rules": (0.1086, 0.4767, 0.1037, 0.2857, 0.2857, 0.2000, 0.1286, 0.1071, 0.1000),
}


def study_zuo2018(clef: Mapping[str, Transcript], pipeline: str) -> dict[str, Table]:
    """`pipeline` names a spaCy pipeline with word vectors."""
    nlp = spacy.load(pipeline)
    analyses = {name: analyse(clef[name].utterances, nlp) for name in (*TRAIN_2018, *TEST_2018)}
    debates, labels = [analyses[name] for name in TRAIN_2018], [clef[name].labels for name in TRAIN_2018]
    systems = [HybridSystem(debates, labels, seed) for seed in _SEEDS]
    scorers = {name: [system.scorer(analyses[name]) for system in systems] for name in TEST_2018}

    def run(title: str, classifier: Classifier, rules: Mode) -> Run:
        figures = {}
        for name in TEST_2018:
            scores = [score(classifier, rules) for score in scorers[name]]
            figures[name] = mean_metrics([ranking_metrics(clef[name].labels, each) for each in scores])
        return Run.measured(title, figures)

    replication = []
    for title, settings in _RUNS.items():
        replication.append(Run(f"{title} (slides)", dict(zip(HEADINGS, _PUBLISHED[title], strict=True))))
        replication.append(run(f"{title} (ours)", *settings))
    method = f"Trained on the three 2018 debates, tested on the 2018 test set; means of {len(_SEEDS)} seeds."
    return {"zuo2018": Table("zuo2018 beside the published figures", method, replication)}
