"""The `poshan` command."""

__all__: list[str] = []
