"""Bytes to text."""

from w3lib.encoding import html_encoding


def encoding_of(data: bytes) -> str:
    """As a browser tells it: by a byte-order mark, a declaration, or whether the bytes are UTF-8."""
    # Nothing is fetched. The address only says that the text is English: else "£3" is guessed to be "Ł3".
    return html_encoding(None, data, url="https://example.uk")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text without a byte-order mark. Raises `UnicodeError`, or `LookupError` for an unknown encoding."""
    return data.decode(encoding or encoding_of(data)).removeprefix("\ufeff")
