"""What news agencies send: NewsML-G2, NewsML 1 and NITF, with a story for each text item."""

import logging
import re
from html.entities import html5

import lxml.etree

from ...errors import InputError
from ..characters import mend_xml, parse_xml
from ..source import Rows, Source
from .fields import BLANK_LINE, field_text
from .records import document_row

#: Where an item keeps the text that is shown beside its article.
DISPLAY = {
    "standfirst": ".//hedline/hl2 | .//abstract | .//SubHeadLine | .//headline[contains(@role, 'ubHead') or "
    "contains(@role, 'subhead')] | .//description[not(contains(@role, 'caption'))]",
    "caption": ".//media-caption | .//figcaption | .//description[contains(@role, 'caption')]",
}
_HEADLINES = ("*/headline[not(@role)]", "*/headline", ".//HeadLine", ".//hl1", ".//h1", ".//head/title")
_BODIES = (".//body.content", ".//body", ".//inlineXML", ".//DataContent", ".//inlineData")
_IDS = "@guid | .//doc-id/@id-string | .//PublicIdentifier/text()"
_HTML_ENTITY = re.compile(r"&(?!lt;|gt;|amp;)(\w+;)")
_log = logging.getLogger(__name__)


def read(source: Source) -> Rows:
    text = _HTML_ENTITY.sub(lambda found: html5.get(found[1], found[0]), source.document().strip())
    try:
        root = parse_xml(mend_xml(text).encode(), "utf-8")
    except lxml.etree.XMLSyntaxError as error:
        raise InputError(f"the XML is broken or cut short ({error.msg})") from None
    items = root.xpath("//newsItem | //NewsItem") or root.xpath("//nitf")
    texts = [item for item in items if not item.xpath("*/itemClass[not(@*[contains(., 'text')])]")]
    if len(texts) < len(items):
        _log.warning("%s: skipped %d item(s) that are not text", source.name, len(items) - len(texts))
    for number, item in enumerate(texts, 1):
        record_id = str(next(iter(item.xpath(_IDS)), source.name))
        for element in item.xpath(" | ".join([*DISPLAY.values(), ".//media | .//note | .//fn"])):
            element.clear(keep_tail=True)
        headline = " ".join(_first(item, _HEADLINES).split())
        lxml.etree.strip_elements(item, "body.head", "body.end", "header", "h1", with_tail=False)
        body = BLANK_LINE.split(_first(item, _BODIES))
        yield document_row(headline, body, record_id, f"{source.name}, item {number}")


def _first(item: lxml.etree._Element, paths: tuple[str, ...]) -> str:
    """The text of the first element that has any."""
    for element in (element for path in paths for element in item.xpath(path)):
        html = lxml.etree.tostring(element, method="html", encoding=str, with_tail=False)
        html = html.partition(">")[2].rpartition("<")[0]
        html = re.sub(r"<(/?)(?:hl2|block|bq|credit)\b", r"<\1div", html).replace("<numer>", " ")
        html = re.sub(r"(?<=[\w,] )<br>", "", html).replace("<denom>", "/")  # a break after a space wraps
        if text := field_text(f"<div>{html}</div>" if len(element) else element.text or "").strip():
            return text
    return ""
