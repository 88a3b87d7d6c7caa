"""What a check of the whole story adds to a verdict: its display text, and notes on its article."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ..errors import InputError
from ..lang.en.documents import NO_CLAIM
from ..types import DisplayText, Story, Verdict
from ..words import bare_words
from .article import Article, read_article
from .claims import without_headline
from .consistency import find_inconsistencies
from .decision import not_checked
from .explanation.verdicts import make_verdict
from .page_top import blanked
from .standfirst import text_alone

MOST_PIECES = 100  # of one story; any more are "not_checked"
_NO_CLAIM = re.compile(NO_CLAIM, re.VERBOSE)
_CAPTION = re.compile("caption|cutline", re.IGNORECASE)
_STANDFIRST = re.compile("standfirst|dek|subtitle", re.IGNORECASE)
_Claim = tuple[Story, Article]


def with_whole_story(
    stories: list[Story],
    verdicts: list[Verdict],
    check: Callable[[list[Story], list[list[Article]]], list[Verdict]],
) -> list[Verdict]:
    """`check` gives a verdict for each text of one or more sentences. Candidates share what they can."""
    read = cache(read_article)
    parts = [_parts(story, read) for story in stories]
    claims = list(dict.fromkeys(claim for _, pieces in parts for *_, claim in pieces if claim))
    checked = dict(zip(claims, check([c[0] for c in claims], [[c[1]] for c in claims]), strict=True))

    def judged(field: str, text: str, claim: _Claim | None) -> DisplayText:
        found = checked[claim] if claim else make_verdict(Story(text, ""), not_checked())
        return DisplayText(field, text, found.status, found.score, found.support, found.findings)

    return [
        replace(verdict, display=[judged(*p) for p in pieces], inconsistencies=find_inconsistencies(article))
        for verdict, (article, pieces) in zip(verdicts, parts, strict=True)
    ]


def _parts(
    story: Story, read: Callable[..., Article]
) -> tuple[Article, list[tuple[str, str, _Claim | None]]]:
    """The article without its standfirst, and each field's name, text and claim."""
    whole = read(without_headline(story.body, story.headline), story.is_source, story.standfirst)
    top = whole.standfirst
    article = text_alone(whole) if top else whole
    standfirst = story.standfirst or (whole.body[top[0].start : top[-1].end] if top else "")
    display = story.display
    if standfirst not in display.values():
        name = "standfirst in the article" if "standfirst" in display else "standfirst"
        display = {name: standfirst} | display
    pieces: list[tuple[str, str, _Claim | None]] = []
    for field, text in display.items():
        text = text.encode(errors="replace").decode()
        claim = Story(blanked(text, (credit.span() for credit in _NO_CLAIM.finditer(text))), story.body)
        if bare_words(claim.headline):
            is_checked = len(pieces) < MOST_PIECES and _is_valid(claim)
            pair = (claim, _evidence(field, text, article, read)) if is_checked else None
            pieces.append((field, text, pair))
    return article, pieces


def _evidence(field: str, text: str, article: Article, read: Callable[..., Article]) -> Article:
    """Read as a source, an article flags nothing by its silence, and bears out what was copied from it.

    A standfirst that also opens the article is no evidence for itself.
    """
    start = article.body.find(text := text.strip())
    if start == article.text_start and _STANDFIRST.search(field):
        return read(blanked(article.body, [(start, start + len(text))]), True)
    return read(article.body, True) if start >= 0 or _CAPTION.search(field) else article


def _is_valid(claim: Story) -> bool:
    try:
        claim.validate(summary=True)
    except InputError:
        return False
    return True
