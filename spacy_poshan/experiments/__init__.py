"""Corpora, training data, evaluation and benchmarks: what `project.yml` runs."""

__all__: list[str] = []
