"""`poshan setup`."""

from ..pipelines import ensure_pipeline


def setup() -> None:
    """Install spaCy's English pipeline and fetch the encoder, so that later runs need no network."""
    ensure_pipeline()
    from ...checking.checker import Checker

    Checker.load()
