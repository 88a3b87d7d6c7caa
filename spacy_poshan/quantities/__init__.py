"""Text to quantities, and exact comparisons between them."""

__all__: list[str] = []
