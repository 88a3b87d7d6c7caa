"""A page's headline. An <h1> can be the site's name, and a title can differ from what the page shows."""

import re
from itertools import islice, pairwise

from lxml.html import HtmlElement

from ...lang.en.pages import PAPERS
from ...types import MAX_HEADLINE
from ...words import bare_words, stems
from .declared import Declared
from .markup import erase, prose_length, text_of

_SEPARATOR = re.compile(r"( (?:[-–—·•»/~]|::) | ?\| ?)")
_SMALL_WORDS = ("the", "and", "of", "for", "on", "in", "de")
_NAMED = "contains(@class, 'headline') or contains(@class, 'title') or @itemprop='headline'"
_HEADINGS = f"//body//*[self::h1 or self::h2 or self::h3 or {_NAMED}][not(ancestor::nav or ancestor::footer)]"
_HOME = re.compile(r"(?:https?://[^/]+/?|/)(?:index\.\w+)?")
_MASTHEAD = re.compile(r"masthead|logo|brand|(?:site|blog)[-_]?(?:title|name)", re.IGNORECASE)
_POST_TITLE = re.compile(r"(?:entry|post|article|story)[-_]*(?:title|headline)", re.IGNORECASE)
_KICKER = re.compile(r"kicker|eyebrow|overline|badge", re.IGNORECASE)
_MAIN = "*[self::main or @role='main']"
_OUTSIDE_MAIN = f"not(ancestor::{_MAIN} or .//{_MAIN}) and following::{_MAIN}//h1"
_PROSE_ABOVE = "preceding::p[string-length() > 80][1]"
_MAX_HEADINGS = 500
_NO_SIGN = 99


def find_headline(page: HtmlElement, declared: Declared) -> tuple[str, HtmlElement | None]:
    """Its text, which is empty if there is none, and the element that shows it."""
    kickers = [part for part in page.xpath("//h1/*[@class]") if _KICKER.search(part.get("class"))]
    erase(page, {x for x in kickers if 2 * len(text_of(x)) < len(text_of(x.getparent()))}.__contains__)
    texts = ((heading, text_of(heading)) for heading in islice(page.xpath(_HEADINGS), _MAX_HEADINGS))
    headings = {h: text for h, text in texts if text and (h.tag == "h1" or len(text) <= MAX_HEADLINE)}
    topic = set(stems(" ".join(p.text_content() for p in islice(page.iter("p"), 100))[:20_000]))
    sites = {_key(name) for name in declared.site_names}
    sites |= {_key(headings[top]) for top, below in pairwise([*headings, None]) if _is_masthead(top, below)}
    given = [title for title in (declared.headline, *declared.titles) if title]
    titles = [_without_site(title, sites, topic) for title in given]
    echoes = {_key(title) for title in (*titles, *given)} - sites
    parts = {_key(part) for title in given for part in _SEPARATOR.split(title)}

    title = next((title for title in titles if _key(title) in echoes), "")
    least = min(400, prose_length(page) / 2)  # an <article> with less prose is a teaser

    def rank(heading: HtmlElement) -> tuple[int, int]:
        """The place of the first sign that it shows, and a tie-break. An echo is a title that repeats it."""
        key, h1 = _key(headings[heading]), heading.tag == "h1"
        around = {parent.get("role") or parent.tag for parent in heading.iterancestors()}
        on_topic = len(topic.intersection(stems(headings[heading])))
        own = key not in sites and not heading.xpath("ancestor::aside")
        full = own and h1 and len(key.split()) > 2
        fits = full and key not in parts and (on_topic or not declared.headline)
        cards = heading.xpath("ancestor::article[1]")
        is_teaser = any(prose_length(card) < least or card.xpath(_OUTSIDE_MAIN) for card in cards)
        leads = full and not is_teaser
        signs = [
            key in echoes and h1,
            leads and (cards or heading.get("itemprop") == "headline"),
            key in echoes,
            fits and leads and "main" in around,
            fits and leads,
            own and not h1 and _POST_TITLE.search(heading.get("class", "")),
            fits or (full and not leads),
        ]
        if not title:
            signs += [own and h1, own and cards and not heading.xpath(_PROSE_ABOVE)]
        first = next((place for place, sign in enumerate(signs) if sign), _NO_SIGN)
        return first, -on_topic if h1 and first > 2 else 0

    best = min(headings, key=rank, default=None)
    if best is not None and rank(best)[0] < _NO_SIGN:
        return headings[best], best
    return title or "".join(titles[:1]), None


def _without_site(title: str, sites: set[str], topic: set[str]) -> str:
    """Without the names of the site and its section. A dash may also be the headline's own."""
    name, _, rest = title.partition(": ")
    is_site = _key(name) in sites or (_is_paper(name) and not _SEPARATOR.search(title))
    pieces = _SEPARATOR.split(rest if rest and is_site else title)
    parts = pieces[::2]
    known = any(_key(part) in sites for part in parts)

    def merit(index: int) -> tuple[bool, bool, int, int]:
        part = parts[index]
        return _key(part) not in sites, not _is_name(part), len(topic.intersection(stems(part))), len(part)

    def belongs(index: int, separator: str) -> bool:
        outermost = index in (0, len(parts) - 1)
        is_name = _is_name(parts[index]) and ((outermost and not known) or len(parts[index].split()) <= 2)
        return separator.strip() in "-–—/" and _key(parts[index]) not in sites and not is_name

    first = last = max(range(len(parts)), key=merit)
    while first > 0 and belongs(first - 1, pieces[2 * first - 1]):
        first -= 1
    while last < len(parts) - 1 and belongs(last + 1, pieces[2 * last + 1]):
        last += 1
    return "".join(pieces[2 * first : 2 * last + 1])


def _is_name(part: str) -> bool:
    words = [word for word in part.split() if word not in _SMALL_WORDS]
    return len(words) == 1 or (len(words) <= 6 and not any(word.islower() for word in words))


def _is_paper(name: str) -> bool:
    return " " in name and _is_name(name) and name.split()[-1].lower() in PAPERS


def _is_masthead(heading: HtmlElement, following: HtmlElement | None) -> bool:
    """A name outside the article that links home, is marked as a logo, or stands over a story's title."""
    if heading.xpath("ancestor::article | ancestor::main") or not _is_name(text_of(heading)):
        return False
    links = [*heading.iter("a"), *heading.iterancestors("a")]
    names = (f"{node.get('class', '')} {node.get('id', '')}" for node in (heading, heading.getparent()))
    if any(map(_MASTHEAD.search, names)) or any(_HOME.fullmatch(link.get("href", "")) for link in links):
        return True
    if following is None or following.xpath(_PROSE_ABOVE):
        return False
    is_post, over_post = (_POST_TITLE.search(node.get("class", "")) for node in (heading, following))
    over_article = _is_paper(text_of(heading)) and following.xpath("ancestor::article")
    return bool((over_post and not is_post) or over_article)


def _key(text: str) -> str:
    return " ".join(bare_words(text))
