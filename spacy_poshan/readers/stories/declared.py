"""What a page says of itself, in JSON-LD, Open Graph and its title."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from lxml.html import HtmlElement

from .fields import field_text

_ARTICLE_TYPE = re.compile("Article|BlogPosting|Report")


class Declared(NamedTuple):
    headline: str
    #: For sharing, then for the browser's tab. Either may hold the site's name.
    titles: list[str]
    site_names: list[str]
    #: Often the standfirst.
    descriptions: list[str]
    body: str

    @classmethod
    def by(cls, page: HtmlElement) -> "Declared":
        things = list(_things(page))
        article = next((thing for thing in things if _ARTICLE_TYPE.search(str(thing.get("@type")))), {})
        sites = [article.get("publisher"), *(thing for thing in things if thing.get("@type") == "WebSite")]
        tags = reversed(page.findall(".//meta"))
        meta = {(tag.get("property") or tag.get("name") or "").lower(): tag.get("content") for tag in tags}
        names = [site.get("name") for site in sites if isinstance(site, dict)]
        titles = _lines(meta.get("og:title"), meta.get("twitter:title"), page.findtext(".//title"))
        site_names = _lines(meta.get("og:site_name"), meta.get("application-name"), *names)
        descriptions = _lines(article.get("description"), meta.get("og:description"), meta.get("description"))
        body = field_text(body) if isinstance(body := article.get("articleBody"), str) else ""
        return cls("".join(_lines(article.get("headline"))), titles, site_names, descriptions, body)


def _things(page: HtmlElement) -> Iterator[dict[str, Any]]:
    """The page's own JSON-LD objects, without those of the stories that they list or link to."""
    values = []
    for script in page.xpath("//script[contains(@type, 'ld+json')]"):
        with suppress(ValueError, RecursionError):
            values.append(json.loads(script.text or "", strict=False))
    for value in values:
        if isinstance(value, list):
            values += value
        elif isinstance(value, dict):
            yield value
            values += (value.get("@graph"), value.get("mainEntity"))


def _lines(*values: object) -> list[str]:
    texts = (" ".join(field_text(value).split()) for value in values if isinstance(value, str))
    return [text for text in texts if text]
