"""A model's decision.json, and the fusion.json that format version 1 had in its place."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hf_poshan.runtime.atomic import whole_file

from ..errors import SetupError
from .decision import Decision, Weights

FEATURES_VERSION = 2
#: Version 1 had rules where these features now are. Such weights do much what the rules did.
_RULES: Weights = {
    "number": {"teaser": -2.2, "uncovered": -20.0},
    "conflict": {"uncovered": -20.0},
    "clash": {"uncovered": -20.0},
    **{kind: {"teaser": -20.0, "uncovered": -20.0} for kind in ("name", "date", "statement", "unrelated")},
    "support": {"unstated_numbers": -4.0, "unstated_names": -4.0, "verbatim": 20.0},
}


def load_decision(path: Path) -> Decision:
    try:
        saved = json.loads(path.read_text(encoding="utf-8"))
        version = saved.pop("features_version", 1)
        if version > FEATURES_VERSION:
            raise ValueError("it was fitted by a later release: upgrade spacy-poshan")
        return Decision(**(_from_version_1(saved) if version == 1 else saved))
    except (OSError, ValueError, TypeError, AttributeError, KeyError) as error:
        raise SetupError(f"cannot load {path}: {error}") from error


def save_decision(decision: Decision, path: Path) -> None:
    saved = asdict(decision) | {"features_version": FEATURES_VERSION}
    with whole_file(path) as draft:
        draft.write_text(json.dumps(saved, indent=2, sort_keys=True) + "\n", encoding="utf-8")


def _from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Its cascade only saved time. Without a verifier it ticked only what the article says word for word."""
    saved.pop("cascade", None)
    for weights in filter(None, (saved["weights"], saved.get("second_weights"))):
        weights["clash"] = {"exact": weights["conflict"].get("exact", 0.0)}
        for kind in weights.keys() & _RULES.keys():
            for name, weight in _RULES[kind].items():
                weights[kind][name] = weights[kind].get(name, 0.0) + weight
    return saved | {"tick": 0.5 if saved["verifiers"] else 0.9}
