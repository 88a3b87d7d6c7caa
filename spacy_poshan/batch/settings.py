"""All that decides a result, apart from the input. Work is only resumed under the same settings."""

from importlib.metadata import version
from typing import Any

from ..checking.loading import ModelChoice


def model_settings(choice: ModelChoice) -> dict[str, Any]:
    """A model is known by its files, not its name."""
    from hf_poshan.runtime.folders import ReaderSettings, locate
    from hf_poshan.runtime.inventory import fingerprint

    config = ReaderSettings.read(locate(choice.model))
    return {
        "model": fingerprint(choice.model),
        "threshold": config.threshold if choice.threshold is None else choice.threshold,
        "precision": "reference" if choice.reference else choice.device,
        "release": version("spacy-poshan"),
        "strict": choice.strict,
        "summary": choice.summary,
        "whole_story": choice.whole_story,
    }
