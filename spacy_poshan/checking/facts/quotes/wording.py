"""Aligning a quotation with the article's nearest words."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from typing import NamedTuple

from ....lang.en.speech import HEDGES
from ....types import Mention
from ...article import Article, per_article
from .reading import NEGATION, Token, read_tokens
from .speakers import article_speakers

_BRACKET = re.compile(r"\[[^\[\]]*\]")
_OMISSION = re.compile(r"…|\. ?\. ?\.|\[")
_BREAK = re.compile(r"""[.,;:!?"“”—–(]|\n\n| - | ['‘]|['’] """)
_OPENING = re.compile(r"""[.!?]\s+["“‘']\w""")
_PLACES = 12  # of the article, at which a quotation is tried
_SLACK, _OMITTED = 6, 40  # words either side of such a place that are read, without an ellipsis and with one
_SKIPPED = 3  # content words that a quotation may leave out without an ellipsis


class Match(NamedTuple):
    stated: Mention
    is_verbatim: bool
    #: Whether these are the quotation's words, but for endings, small words and harmless omissions.
    is_faithful: bool
    #: The share of the quotation's words that are here in order, a content word counting double.
    share: float
    #: Whether the article has other content words in place of some, which it has nowhere near.
    is_swapped: bool
    #: Whether a negation, in the one or the other, is all that differs.
    is_negated: bool
    follows_negation: bool


@per_article
def _index(article: Article) -> tuple[list[Token], dict[str, list[int]]]:
    tokens, postings = list(read_tokens(article.body)), defaultdict(list)
    for at, token in enumerate(tokens):
        postings[token.key].append(at)
    return tokens, dict(postings)


def quoted_tokens(quotation: str) -> list[Token]:
    """The words that are given as someone's own, so none in an editor's brackets."""
    return list(read_tokens(_BRACKET.sub("", quotation)))


def share_present(quotation: str, article: Article) -> float:
    """The share of a quotation's content words that the article has anywhere."""
    present = [token.key in _index(article)[1] for token in quoted_tokens(quotation) if token.is_content]
    return sum(present) / max(1, len(present))


def find_matches(quotation: str, article: Article) -> list[Match]:
    """The places where the article comes nearest to a quotation, the best first."""
    ours, (tokens, postings) = quoted_tokens(quotation), _index(article)
    votes: dict[int, float] = defaultdict(float)  # for where the quotation would start
    for at, token in {token.key: (at, token) for at, token in enumerate(ours)}.values():
        for place in postings.get(token.key, ()):
            votes[place - at] += 1 + 2 * token.is_content + (tokens[place].word == token.word) / 100
    slack = _OMITTED if _OMISSION.search(quotation) else _SLACK
    places = (at for at, _ in Counter(votes).most_common(_PLACES))
    windows = (tokens[max(0, at - slack) : at + len(ours) + slack] for at in places)
    matches = filter(None, (_align(ours, window, article, slack == _OMITTED) for window in windows))
    return sorted(matches, key=lambda m: (m.is_verbatim, m.is_faithful, m.share, m.is_swapped), reverse=True)


def _align(ours: list[Token], window: list[Token], article: Article, has_ellipsis: bool) -> Match | None:
    body = article.body
    keys, nearby = [token.key for token in ours], [token.key for token in window]
    if not (pairs := _pair(ours, window, article)):
        return None
    first = _widen(window, min(pairs.values()), -1, ours[: min(pairs)], body)
    last = _widen(window, max(pairs.values()), 1, ours[max(pairs) + 1 :], body)
    theirs, start, end = window[first : last + 1], window[first].start, window[last].end
    stated = nearby[first : last + 1]
    added = [token.key for token in ours if token.is_content and token.key not in stated]
    dropped = [token.word for token in theirs if token.is_content and token.key not in keys]
    is_flipped = (NEGATION in keys) != (NEGATION in stated)
    is_shortened = (has_ellipsis or len(dropped) <= _SKIPPED) and HEDGES.isdisjoint(dropped)
    is_anchored = len(pairs) > 1 or len(ours) == len(theirs)
    is_same = len(pairs) > 2 and not added and len(dropped) <= _SKIPPED * has_ellipsis
    clause = [token.key for token in read_tokens(_BREAK.split(body[window[0].start : start])[-1])]
    return Match(
        Mention("quote", body[start:end], start, end),
        is_verbatim=[token.word for token in ours] == [token.word for token in theirs],
        is_faithful=not added and not is_flipped and is_shortened,
        share=sum(1 + ours[at].is_content for at in pairs) / sum(1 + token.is_content for token in ours),
        is_swapped=bool(added and dropped) and is_anchored and set(added).isdisjoint(nearby),
        is_negated=is_flipped and is_same and not (NEGATION in keys and NEGATION in clause),
        follows_negation=clause[-1:] == [NEGATION],
    )


def _pair(ours: list[Token], window: list[Token], article: Article) -> dict[int, int]:
    """For each of a quotation's words that is in a window, in order, its place there."""
    nearby = [token.key for token in window]
    matcher = SequenceMatcher(None, [token.key for token in ours], nearby, autojunk=False)
    pairs = {a + step: b + step for a, b, size in matcher.get_matching_blocks() for step in range(size)}
    if not (firm := [at for at in pairs if ours[at].is_content]):
        return pairs if len(pairs) == len(ours) else {}
    pairs = {at: place for at, place in pairs.items() if firm[0] <= at <= firm[-1]}
    # Beyond the content words, a small word counts only about where the quotation has it.
    for edge, step, stop in ((firm[0], -1, -1), (firm[-1], 1, len(ours))):
        for at in range(edge + step, stop, step):
            places = (pairs[edge] + step * gap for gap in range(1, abs(at - edge) + 2))
            same = [place for place in places if 0 <= place < len(nearby) and nearby[place] == ours[at].key]
            if same and not _is_before_speech(window[same[0]], window[pairs[edge]], article):
                pairs[at], edge = same[0], at
    return pairs


def _is_before_speech(word: Token, later: Token, article: Article) -> bool:
    """Whether a word is the reporter's, in a sentence that ends before the speech with `later` opens."""
    is_parted = _OPENING.search(article.body, word.end, later.start + 1) is not None
    return is_parted and not article_speakers(article).is_quoted(Mention("quote", "", word.start, word.end))


def _widen(window: list[Token], edge: int, step: int, unmatched: list[Token], body: str) -> int:
    """A match's edge, moved within its clause over the phrase that stands for some unmatched words."""
    wanted = sum(token.is_content for token in unmatched)
    for at in range(edge + step, len(window) if step > 0 else -1, step) if wanted else ():
        left, right = sorted((window[at - step], window[at]), key=lambda token: token.start)
        if _BREAK.search(body, left.end, right.start) or (wanted <= 0 and not window[at].is_content):
            break
        if window[at].is_content:
            edge, wanted = at, wanted - 1
    return edge
