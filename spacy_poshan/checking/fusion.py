"""The one fitted step that joins the readers: a calibrated logit for each possible fault, and for support."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ..errors import SetupError
from .assessment import FEATURES_VERSION, Features


@dataclass(frozen=True)
class Cascade:
    """A skim settles a claim with at most this `score` and at least this `support`."""

    score: float
    support: float


@dataclass(frozen=True)
class Fusion:
    """A linear model for each kind of fault and for "support". A missing weight is 0."""

    weights: dict[str, Features]
    #: The folders, beside this file, of the verifiers that it was fitted on.
    verifiers: list[str]
    #: A second verifier reads only the claims whose score lies in `doubt`, and then these weights hold.
    second_weights: dict[str, Features] = field(default_factory=dict)
    doubt: Sequence[float] = (0.0, 1.0)
    #: Without one, the verifier reads every claim in full.
    cascade: Cascade | None = None
    features_version: int = FEATURES_VERSION

    def logit(self, head: str, features: Features) -> float:
        return weigh((self.second_weights if "entailed_2" in features else self.weights)[head], features)

    @classmethod
    def load(cls, path: Path) -> "Fusion":
        try:
            fusion = cls(**json.loads(path.read_text(encoding="utf-8")))
            if isinstance(saved := fusion.cascade, dict):  # one with a coverage was fitted without a student
                fusion = replace(fusion, cascade=None if "coverage" in saved else Cascade(**saved))
        except (OSError, ValueError, TypeError) as error:
            raise SetupError(f"cannot load {path}: {error}") from error
        if fusion.features_version > FEATURES_VERSION:
            raise SetupError(f"{path} was fitted by a later release: upgrade spacy-poshan")
        return fusion

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2, sort_keys=True) + "\n", encoding="utf-8")


def weigh(weights: Features, features: Features) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())
