"""RSS, Atom and WordPress exports. Links are never followed: an entry is checked against what it carries."""

import logging
import re
from collections import Counter
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import feedparser

from ...errors import InputError
from ...types import Failure
from ..characters import CDATA, mend_xml
from ..source import Row, Rows, Source, unforeseen
from .fields import BLANK_LINE, field_text
from .records import document_row

_SIDE_PREFIX = re.compile(r"""xmlns:(\w+)\s*=\s*["'][^"'<>]*(?:yahoo\.com/mrss|itunes\.com)""", re.IGNORECASE)
_ENCLOSED = re.compile(
    rf"{CDATA}|<(image|photo|picture|thumbnail|enclosure|video|audio)(?:\s[^<>]*+)?(?<!/)>"
    r"(?:[^<]|<(?!/?(?:\2|item|entry)\b))*+</\2>",
    re.DOTALL,
)
#: WordPress signs each entry with its title, which would then support itself.
_SIGNATURE = re.compile(r"The post .+ (?:appeared first|first appeared) on .{1,100}")
_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>", re.IGNORECASE)
_log = logging.getLogger(__name__)


def read(source: Source) -> Rows:
    text = source.document().strip()
    feed = _parse(text)
    skipped: Counter[str] = Counter()
    teasers = 0
    for number, entry in enumerate(feed.entries, 1):
        if kind := _other_than_post(entry):
            skipped[kind] += 1
            continue
        teasers += not any(detail.get("value") for detail in entry.get("content", ()))
        place = f"{source.name}, entry {number}"
        try:
            yield _row(entry, place)
        except Exception as error:
            yield Failure(entry.get("id"), unforeseen(place, error))
    if skipped:
        kinds = ", ".join(f"{count} {kind}" for kind, count in skipped.most_common())
        _log.warning("%s: only posts are read; skipped %s", source.name, kinds)
    if teasers:
        _log.warning(
            "%s: %d of %d entries have only a description, which may be less than the whole article",
            *(source.name, teasers, len(feed.entries) - skipped.total()),
        )
    if feed.bozo and not _END.search(text):
        raise InputError(f"the feed is cut short after entry {len(feed.entries)}")


def _parse(text: str) -> Any:
    # feedparser files captions and podcast blurbs as an entry's own title and content, unless they go by
    # a prefix that it does not know.
    prefixes = "|".join({"media", "itunes", *_SIDE_PREFIX.findall(text)})
    side_tag = re.compile(rf"{CDATA}|<(/?)(?:{prefixes}):", re.DOTALL)
    text = side_tag.sub(lambda found: found[1] or f"<{found[2]}aside-", text)
    text = _ENCLOSED.sub(lambda found: found[1] or "", text)  # these too can hold a title and a description
    # A stream, because feedparser takes a string for an address to fetch.
    feed = feedparser.parse(
        BytesIO(mend_xml(text).encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,
    )
    if not feed.get("version") and not feed.entries:
        raise InputError("not an RSS or Atom feed, nor NewsML or NITF")
    return feed


def _other_than_post(entry: Mapping[str, str]) -> str | None:
    """A WordPress export also lists attachments, menus, pages and what is in the bin."""
    if (kind := entry.get("wp_post_type", "post")) != "post":
        return kind
    return status if (status := entry.get("wp_status")) in ("trash", "auto-draft") else None


def _row(entry: Any, place: str) -> Row | Failure:
    headline = " ".join(_paragraphs(entry.get("title_detail", {})))
    versions = map(_paragraphs, [*entry.get("content", ()), entry.get("summary_detail", {})])
    blocks = max(versions, key=lambda blocks: sum(map(len, blocks)))
    return document_row(headline, blocks, entry.get("id") or entry.get("link"), place)


def _paragraphs(detail: Mapping[str, str]) -> list[str]:
    """Whatever type it claims: RSS calls plain paragraphs HTML, and feeds call HTML plain text."""
    if not re.search("text|html", detail.get("type", "")):
        return []
    blocks = BLANK_LINE.split(field_text(detail.get("value", "")))
    texts = (" ".join(block.split()) for block in blocks)
    return [text for text in texts if text and not _SIGNATURE.fullmatch(text)]
