"""Reading users' files and writing results."""

__all__: list[str] = []
