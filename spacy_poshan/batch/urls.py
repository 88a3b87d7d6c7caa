"""Telling a URL from a path, and keeping its credentials out of sight."""

import re

WEB = ("http", "https")
_SCHEME = re.compile(r"(?:[a-z][a-z0-9+.-]*::)*([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
#: A query, which is where signed links carry their token, or a password, which may hold a slash.
_CREDENTIALS = re.compile(r"\?|://[^/]*:(?!\d+/).*@|https?://[^/]*@", re.IGNORECASE | re.DOTALL)


def scheme(text: str) -> str | None:
    """None for a path."""
    return found[1].lower() if (found := _SCHEME.match(text)) else None


def without_credentials(text: str) -> str:
    """A URL that may hold some is cut down to its scheme, since where they end cannot be told."""
    return f"{scheme(text)}://***" if scheme(text) and _CREDENTIALS.search(text) else text
