"""A page's article. trafilatura finds where it is; what it passes over inside the article is put back."""

import logging
import re
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import chain, dropwhile, islice, takewhile

from lxml.html import HtmlElement

from ...lang.en.pages import COMMENTS, FURNITURE, PART_OF_STORY, POINTER, STANDFIRST
from ...words import bare_words
from .declared import Declared
from .markup import blocks, erase, parse_html, prose_length, text_of

with warnings.catch_warnings(action="ignore"):  # it warns of proxy support, and nothing is fetched here
    import trafilatura

logging.getLogger("trafilatura").addHandler(logging.NullHandler())
#: Classes that tell what a page has or is filed under, not what an element is.
_INCIDENTAL = re.compile(r"(?<!\S)(?:has|with|no|tag|category|is)-\S+")
_CAPTIONS = (
    "(.//figcaption | .//p[contains(@class, 'caption')][not(ancestor::figcaption)])"
    "[not(ancestor::aside or ancestor::nav or ancestor::footer or ancestor::a or ancestor::article[2])]"
)
_CREDIT = re.compile("credit|copyright|hidden|sr-only")
_AMOUNT = re.compile(r"[$£€]\d\S*|\d[\d.,]*(?:%|[.,]\d+|k|m|bn)|\d{2,}")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]⁰¹²³⁴-⁹]*\Z")


def find_article(page: HtmlElement, heading: HtmlElement | None, declared: Declared) -> list[str]:
    """The article's paragraphs. `heading` shows the headline. The page is changed."""
    above = set() if heading is None else {heading, *heading.iterancestors()}
    for names in (COMMENTS, FURNITURE):
        erase(page.body, partial(_is_furniture, names, above, prose_length(page)))
    extracted = trafilatura.extract(page, include_comments=False, prune_xpath=["//aside", "//head"]) or ""
    lines = extracted.splitlines()
    found = list(_complete(page, heading, {_key(line) for line in lines}, declared.descriptions))
    found = lines if 2 * sum(map(len, found)) < len(extracted) else found
    if 1.5 * sum(map(len, found)) < len(declared.body):  # the page shows only the opening, or nothing
        whole = _key(declared.body)
        found = [text for text in found[:50] if _key(text) not in whole] + declared.body.splitlines()
    return [text.strip() for text in found if text.strip() and not re.match(POINTER, text)]


def find_standfirst(page: HtmlElement, heading: HtmlElement | None) -> str:
    """The text of a block just below the headline that is marked up as a standfirst, or else nothing."""
    title = set() if heading is None else set(heading.iter())
    below = dropwhile(lambda block: block[0] not in title, blocks(page.body))
    for place, (holder, text) in enumerate(islice((block for block in below if block[0] not in title), 4)):
        parent = holder.getparent()
        is_placed = (place == 0 and holder.tag == "h2") or (parent.tag == "header" and text.endswith("."))
        if is_placed or re.search(STANDFIRST, f"{_names(holder)} {_names(parent)}"):
            return text
    return ""


def find_captions(html: str) -> list[str]:
    """The captions of the story's own pictures, without their credits."""
    page = parse_html(html, spared=_CAPTIONS)
    stories = page.xpath("//h1/ancestor::article[1]") or page.xpath("//main") or [page]
    captions = max(stories, key=prose_length).xpath(_CAPTIONS)
    for caption in captions:
        erase(caption, {x for x in caption.iterdescendants("*") if _CREDIT.search(_names(x))}.__contains__)
    return list(dict.fromkeys(map(text_of, captions)))


def _complete(
    page: HtmlElement, heading: HtmlElement | None, kept: set[str], descriptions: list[str]
) -> Iterator[str]:
    """The blocks that trafilatura kept, and those among and after them that belong to the same story."""
    title = set() if heading is None else set(heading.iter())
    shown = list(blocks(page.body))
    top = max((index for index, (holder, _) in enumerate(shown) if holder in title), default=None)
    sure = {index for index, (holder, text) in enumerate(shown) if _key(text) in kept and holder not in title}
    prose = sorted(index for index in sure if _SENTENCE_END.search(shown[index][1])) or sorted(sure)
    if not prose:
        return
    longest = shown[max(prose, key=lambda index: len(shown[index][1]))][0]
    spine = [longest, *longest.iterancestors()]
    around = spine if heading is None else set(heading.iterancestors())
    wholes = (node for node in spine if node in around and (title or node.tag in ("article", "main")))
    story = next(wholes, spine[-2])
    shapes, standfirsts = {_shape(shown[index][0]) for index in prose}, set(map(_key, descriptions))
    first, running = prose[0] if top is None else min(prose[0], top), True
    for index, (holder, text) in enumerate(shown[first:], first):
        # The elements that hold this block but not the heart of the article, and the first that holds both.
        own = list(takewhile(lambda node: node not in spine, chain([holder], holder.iterancestors())))
        fork = own[-1].getparent() if own else holder
        inside = spine.index(fork) <= spine.index(story)
        is_sentence = bool(_SENTENCE_END.search(text))
        if holder in title or index in sure:
            wanted = holder not in title
        elif index < prose[0] and _key(text) in standfirsts:
            wanted = True
        elif any(map(_is_teaser, own)):
            wanted, running = False, running and index < prose[-1]
        elif _is_link(holder):
            is_prose = is_sentence and holder.tag in ("p", "div") and len(text.split()) > 4
            wanted = inside and running and is_prose
            running &= wanted or index < prose[-1]
        elif any(re.search(PART_OF_STORY, _names(node)) for node in own):
            wanted = inside or fork is story.getparent()
        elif top is not None and index == top + 1 and holder.tag in ("h2", "p"):  # a standfirst
            wanted = len(text.split()) > (4 if holder.tag == "h2" or is_sentence else 8)
        else:
            is_item = holder.tag in ("tr", "dt", "dd", "li") or any(node.tag == "aside" for node in own)
            is_item &= " " in text or holder.tag in ("dt", "dd") or _AMOUNT.fullmatch(text) is not None
            near = index < prose[-1] or (running and story.tag in ("article", "main"))
            wanted = inside and (is_sentence or is_item) and (near or _shape(holder) in shapes)
        if wanted:
            yield text


def _is_furniture(names: str, above: set[HtmlElement], prose: int, node: HtmlElement) -> bool:
    """A tag left open, or a class on a wrapper, can make the article itself look like furniture."""
    if node in above or node.tag in ("body", "a", "span", "b", "strong", "em"):
        return False
    is_apart = (
        node.tag in ("nav", "footer")
        or (node.tag == "header" and node.getparent().tag == "body")
        or (node.tag == "aside" and _is_link(node, share=0.25))
        or (node.tag == "article" and above and node.find(".//h1") is not None)
        or re.search(names, _names(node))
    )
    may_go = is_apart and node.find(".//main") is None
    return bool(may_go) and (names is COMMENTS or 2 * prose_length(node) <= prose)


def _is_teaser(node: HtmlElement) -> bool:
    """A card for another story has a heading that links to it, or is an <article> with its own heading."""
    headings = list(islice(node.iterdescendants("h1", "h2", "h3", "h4"), 1)) if len(node) < 20 else []
    return any(node.tag == "article" or _is_link(heading) for heading in headings)


def _is_link(node: HtmlElement, share: float = 0.7) -> bool:
    linked = sum(len(link.text_content().strip()) for link in node.iter("a"))
    in_link = next(node.iterancestors("a"), None) is not None
    return in_link or linked > share * len(" ".join(node.text_content().split()))


def _shape(node: HtmlElement) -> tuple[str | None, ...]:
    """Paragraphs of one article are marked up alike, even when an advert parts them."""
    return node.tag, node.get("class"), node.getparent().tag, node.getparent().get("class")


def _names(node: HtmlElement) -> str:
    names = " ".join(node.get(name, "") for name in ("class", "id", "data-component", "data-testid"))
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", "-", _INCIDENTAL.sub("", names)).lower()


def _key(text: str) -> str:
    return "".join(bare_words(text))
