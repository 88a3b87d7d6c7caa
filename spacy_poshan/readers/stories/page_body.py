"""A page's article. trafilatura finds where it is; what it passes over inside the article is put back."""

import logging
import re
import unicodedata
import warnings
from collections.abc import Iterator
from itertools import islice

import lxml.etree
from lxml.html import HtmlElement

from ...words import bare_words
from .declared import Declared
from .markup import blocks, erase, prose_length

with warnings.catch_warnings(action="ignore"):  # it warns of proxy support, and nothing is fetched here
    import trafilatura

logging.getLogger("trafilatura").addHandler(logging.NullHandler())


def _named(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})\b")


_COMMENTS = _named("comments comment.list disqus")
_FURNITURE = _named(
    r"""ads? advert\w* author.(?:bio|box|info) breadcrumbs? byline caption consent cookies? copyright gallery
    more.(?:stories|from|on) most.(?:read|popular|viewed) newsletter outbrain promo\w* read.(?:more|next)
    recirc\w* recommend\w* related share(?!.price) sharing sign.?up sponsored subscribe taboola trending
    video.(?:player|resource|playlist)"""
)
_PART_OF_STORY = _named(
    """stand.?first dek deck lede lead intro sub.?head(?:line|ing)? sub.?title strap.?line summary fact.?box
    fact.?file facts info.?box key.?points highlights glance"""
)
#: Classes that tell what a page has or is filed under, not what an element is.
_INCIDENTAL = re.compile(r"(?<!\S)(?:has|with|no|tag|category|is)-\S+")
_POINTER = re.compile(
    r"(?:read (?:more|next|also)|also read|related(?: \w+)?|see also|more)\s*[:|>»]|advert(?:isement)?\W*\Z"
    r"|(?:story|article) continues below",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"[$£€]\d\S*|\d[\d.,]*(?:%|[.,]\d+|k|m|bn)|\d{2,}")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]⁰¹²³⁴-⁹]*\Z")


def find_article(page: HtmlElement, heading: HtmlElement | None, declared: Declared) -> list[str]:
    """The article's paragraphs. `heading` shows the headline. The page is changed."""
    above = set() if heading is None else {heading, *heading.iterancestors()}
    _clear_furniture(page, above)
    extracted = trafilatura.extract(page, include_comments=False, prune_xpath=["//aside", "//head"]) or ""
    lines = extracted.splitlines()
    found = list(_complete(page, heading, {_key(line) for line in lines}, declared.descriptions))
    if 2 * sum(map(len, found)) < len(extracted):
        found = lines
    if 1.5 * sum(map(len, found)) < len(declared.body):  # the page shows only the opening, or nothing
        whole = _key(declared.body)
        found = [text for text in found[:50] if _key(text) not in whole] + declared.body.splitlines()
    return [text.strip() for text in found if text.strip() and not _POINTER.match(text)]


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
    story, shapes = _story(spine, heading), {_shape(shown[index][0]) for index in prose}
    standfirsts = set(map(_key, descriptions))
    first, running = prose[0] if top is None else min(prose[0], top), True
    for index, (holder, text) in enumerate(shown[first:], first):
        # The elements that hold this block but not the heart of the article, and the first that holds both.
        *own, fork = _lineage(holder, spine)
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
        elif any(_PART_OF_STORY.search(_names(node)) for node in own):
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


def _story(spine: list[HtmlElement], heading: HtmlElement | None) -> HtmlElement:
    """The element around the whole story, among those around its longest paragraph."""
    if heading is None:
        return next((node for node in spine if node.tag in ("article", "main")), spine[-2])
    above = set(heading.iterancestors())
    return next(node for node in spine if node in above)


def _clear_furniture(page: HtmlElement, above: set[HtmlElement]) -> None:
    """A tag left open, or a class on a wrapper, can make the article itself look like furniture."""
    for pattern in (_COMMENTS, _FURNITURE):
        prose, furniture = prose_length(page), []
        walk = lxml.etree.iterwalk(page.body, events=("start",))
        for _, node in walk:
            if node in above or node is page.body or node.tag in ("a", "span", "b", "strong", "em"):
                continue
            is_banner = node.tag == "header" and node.getparent() is page.body
            is_links = node.tag == "aside" and _is_link(node, share=0.25)
            is_other = above and node.tag == "article" and node.find(".//h1") is not None
            is_apart = node.tag in ("nav", "footer") or is_banner or is_links or is_other
            if not (is_apart or pattern.search(_names(node))):
                continue
            if node.find(".//main") is None and (pattern is _COMMENTS or 2 * prose_length(node) <= prose):
                walk.skip_subtree()
                furniture.append(node)
        for node in furniture:
            erase(node)


def _lineage(node: HtmlElement, spine: list[HtmlElement]) -> Iterator[HtmlElement]:
    yield node
    while node not in spine:
        yield (node := node.getparent())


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
    parent = node.getparent()
    return node.tag, node.get("class"), parent.tag, parent.get("class")


def _names(node: HtmlElement) -> str:
    names = " ".join(node.get(name, "") for name in ("class", "id", "data-component", "data-testid"))
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", "-", _INCIDENTAL.sub("", names)).lower()


def _key(text: str) -> str:
    return "".join(bare_words(unicodedata.normalize("NFC", text)))  # the form that trafilatura gives
