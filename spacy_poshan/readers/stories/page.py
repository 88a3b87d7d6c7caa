"""A saved web page: the headline that readers see, and the article without menus, adverts or comments."""

import lxml.etree

from ...errors import InputError
from ..source import Rows, Source
from .declared import Declared
from .markup import parse_html
from .page_body import find_article, find_captions, find_standfirst
from .page_headline import find_headline, shared_text
from .records import document_row

#: Finding the article takes time for every element around every other. Browsers stop at about this depth.
MAX_DEPTH = 500


def read(source: Source) -> Rows:
    try:
        page = parse_html(html := source.document())
    except lxml.etree.ParserError:
        return
    if page.xpath("boolean(" + "/*" * MAX_DEPTH + "/*)"):
        raise InputError(f"the page's tags are nested deeper than the limit of {MAX_DEPTH}")
    declared = Declared.by(page)
    headline, heading = find_headline(page, declared)
    if not headline:
        raise InputError("the page has no headline (no <h1> and no <title>)")
    standfirst = find_standfirst(page, heading)
    shared = {name: text for name, text in shared_text(declared, headline).items() if text != standfirst}
    display = {"caption": find_captions(html), **shared}
    if not (blocks := [block for block in find_article(page, heading, declared) if block != headline]):
        raise InputError("no article text was found; save the page once it has fully loaded")
    yield document_row(headline, blocks, source.name, source.name, standfirst, display)
