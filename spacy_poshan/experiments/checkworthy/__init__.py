"""The claim ranker's study: corpora, metrics, the published system, and training of the default."""

__all__: list[str] = []
