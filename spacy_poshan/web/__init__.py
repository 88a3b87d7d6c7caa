"""The local page and its HTTP API."""

__all__: list[str] = []
