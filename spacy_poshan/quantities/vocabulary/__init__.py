"""Word lists, all in lower case. The rules that use them are one level up."""

__all__: list[str] = []
