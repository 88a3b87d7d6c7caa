"""Headline and body to model inputs to a verdict."""

__all__: list[str] = []
