"""Where a Doc's headline stands."""

from spacy.tokens import Doc

__all__ = ["headline_bounds"]


def headline_bounds(doc: Doc) -> tuple[int, int]:
    """Character offsets of `doc.spans["headline"]` if it is set, else of the first line with any text."""
    if marked := doc.spans.get("headline"):
        return min(span.start_char for span in marked), max(span.end_char for span in marked)
    start = end = None
    for token in doc:
        if not token.is_space:
            start, end = token.idx if start is None else start, token.idx + len(token)
        elif start is not None and len(f"{token.text} ".splitlines()) > 1:
            break
    return start or 0, end or 0
