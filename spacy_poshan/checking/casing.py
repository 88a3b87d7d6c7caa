"""Casing a Title Case or ALL CAPS claim as its article does, so that capitals mark names again."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from unicodedata import normalize

from ..cardinals.casing import is_headline_case
from ..lang.en.grammar import FUNCTION_WORDS
from .article import Article, per_article

COMMON_WORDS = Path(__file__).parents[1] / "lang" / "en" / "common_words.txt"
_WORD = re.compile(r"(?<![^\W_])[^\W\d_]+(?![^\W_])")
_INNER_WORD = re.compile(r"(?<=[a-z0-9,;][ \n-])[^\W\d_]+")  # not the first of a sentence or quotation
_PAIR = re.compile(r"(?<![^\W_])(?=([^\W\d_]+ [^\W\d_]+))")
_ACRONYM = 4  # letters, at most, of an unknown word that stays in capitals


@cache
def common_words() -> frozenset[str]:
    """Words that NumHG and AllSides write in lower case in 2 or more articles, and 35% or more of uses."""
    return frozenset(COMMON_WORDS.read_text(encoding="utf-8").split())


def inner_words(text: str) -> list[str]:
    return _INNER_WORD.findall(text)


def truecase(claim: str, article: Article) -> str:
    """The claim in sentence case, with every offset unchanged. One that is so already stays as typed."""
    if (composed := normalize("NFC", claim)) != claim and normalize("NFD", claim) == claim:
        return normalize("NFD", truecase(composed, article))
    words = _WORD.findall(claim)
    if not is_headline_case(words):
        return claim
    all_caps = claim.isupper()
    spellings = _article_spellings(article)
    first = _WORD.search(claim)
    phrased = {}  # by its offset, each word of a name that the article has too: "Fenwick Park"
    for pair in _PAIR.finditer(claim):
        one, _, other = spellings.get(pair[1].lower(), "").partition(" ")
        if other[:1].isupper() and not common_words().issuperset(pair[1].lower().split()):
            phrased[pair.end(1) - len(other)] = other
            if one[0].isupper() and one.lower() not in FUNCTION_WORDS:
                phrased[pair.start()] = one

    def recase(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        before, after = claim[match.start() - 1 : match.start()], claim[match.end() : match.end() + 1]
        if before in ("'", "’") and claim[match.start() - 2 : match.start() - 1].isalpha() and len(word) < 3:
            cased = lower
        elif len(word) == 1 and match.start() not in phrased:
            cased = lower if word in "AV" and "." not in (before, after) else word
        elif not all_caps and not word.istitle():
            cased = word
        elif match.start() in phrased:
            cased = phrased[match.start()]
        elif lower in spellings:
            cased = spellings[lower]
        elif lower in common_words():
            cased = lower
        else:
            cased = word.title() if len(word) > _ACRONYM else word
        if first and match.start() == first.start() and not claim[: match.start()].strip("'\"‘“ "):
            cased = cased[0].upper() + cased[1:]
        return cased if len(cased) == len(word) else word

    return _WORD.sub(recase, claim)


@per_article
def _article_spellings(article: Article) -> dict[str, str]:
    """The most frequent spelling of each word inside a sentence, and of each pair of words."""
    body = normalize("NFC", article.body)
    counts = Counter(inner_words(body) + _PAIR.findall(body)).most_common()
    return {word.lower(): word for word, _ in reversed(counts)}
