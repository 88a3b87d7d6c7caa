"""Markdown. The headline is the front matter's title, else the top heading, else the first line."""

import re
import tomllib

import yaml
from markdown_it import MarkdownIt

from ...errors import InputError
from ...types import MAX_BODY
from ..source import Rows, Source
from .fields import field_text
from .markup import fragment_paragraphs, paragraphs, parse_fragment
from .records import document_row

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
# Footnote marks, and the shortcodes of Hugo and Jekyll.
_NOT_TEXT = re.compile(r"\[\^[\w-]++\]:?|\{\{[<%][^{}]*+\}\}|\{%[^{}]*+\}")
# A kicker or a date can stand above the headline. Below a whole paragraph, an <h1> opens a section.
_TOP_H1 = "(//h1)[1][not(preceding::p[string-length(normalize-space()) > 120])]"
_OPENING_HEADING = "/html/body/*[normalize-space()][1][self::h2 or self::h3]"


def read(source: Source) -> Rows:
    if not (text := source.document(limit=2 * MAX_BODY).replace("\xa0", " ").strip()):
        return
    render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
    headline = standfirst = ""
    if (front := _FRONT_MATTER.match(text)) and (fields := _fields(front[1], front[2])):
        headline = _first(fields, "headline", "title")
        standfirst = _first(fields, "standfirst", "dek", "subtitle")
        text = text[front.end() :].strip()
    page = parse_fragment(render(text := _NOT_TEXT.sub("", text)))
    for lone in page.xpath("//ol[@start][count(li) = 1]"):  # "150. That is how many..." is no list
        lone[0].text = f"{lone.get('start')}. {lone[0].text or ''}"
    blocks, top = paragraphs(page), page.xpath(_TOP_H1)
    if headline and top and blocks[: len(own := paragraphs(top[0]))] == own:
        del blocks[: len(own)]  # another wording of the headline, which is no evidence for it
    elif not headline and (headings := top or page.xpath(_OPENING_HEADING)):
        headline = " ".join(paragraphs(headings[0]))
    elif not headline:
        first, _, rest = text.partition("\n")
        headline, blocks = " ".join(fragment_paragraphs(render(first))), fragment_paragraphs(render(rest))
    body = filter(None, [standfirst, *map(field_text, blocks)])
    yield document_row(headline, body, source.name, source.name, standfirst)


def _first(fields: dict[str, object], *names: str) -> str:
    value = next(filter(None, map(fields.get, names)), "")
    return field_text(value).strip() if isinstance(value, str) else ""


def _fields(fence: str, text: str) -> dict[str, object]:
    try:
        fields = tomllib.loads(text) if fence == "+++" else yaml.load(text, yaml.BaseLoader)
    except (tomllib.TOMLDecodeError, yaml.YAMLError, RecursionError):
        advice = "a title with a colon needs quotation marks"
        raise InputError(f"the front matter cannot be read; {advice}") from None
    return {key.lower(): value for key, value in fields.items()} if isinstance(fields, dict) else {}
