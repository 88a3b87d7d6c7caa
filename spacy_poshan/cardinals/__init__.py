"""The paper's cardinal POS triplets and phrases."""

__all__: list[str] = []
