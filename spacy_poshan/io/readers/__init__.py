"""One module per format. Each has `read(source) -> Iterator[Row | Failure]` and is imported when needed."""

__all__: list[str] = []
