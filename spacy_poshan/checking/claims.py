"""A story as the claims to check, and the article that they are checked against."""

import re
from dataclasses import replace

from ..sentences import split_sentences
from ..types import Claim
from ..words import bare_words
from .page_top import FULL_STOP, blanked

_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_REFERS = re.compile(
    r"\A\W*(?:the|this|that|these|those|both)\b|\b(?:he|she|they|it|his|her|their|its)\b", re.I
)
_FINAL_STOP = re.compile(r"(?<!\.[^\W\d])(?<!\.)\.\Z")


def split_claims(text: str, *, summary: bool) -> list[Claim]:
    """A headline as one claim, or a summary's sentences, each with the last as context if it refers back."""
    if not summary:
        return [Claim(without_full_stop(text), 0)]
    claims: list[Claim] = []
    for line in _LINE.finditer(text):
        for start, end in split_sentences(line[0]):
            sentence = line[0][start:end]
            if claims and (sentence[0].islower() and not FULL_STOP.search(claims[-1].text)):
                first = claims.pop()  # a wrapped line
                claims.append(Claim(text[first.start : line.start() + end], first.start, first.context))
            elif bare_words(sentence):
                context = claims[-1].text if claims and _REFERS.search(sentence) else ""
                claims.append(Claim(sentence, line.start() + start, context))
    return [replace(claim, text=without_full_stop(claim.text)) for claim in claims or [Claim(text, 0)]]


def without_full_stop(claim: str) -> str:
    """The claim without a final full stop, other than that of "U.S."."""
    return _FINAL_STOP.sub("", claim.rstrip()) or claim


def without_headline(body: str, headline: str) -> str:
    """The body with any line that repeats the headline blanked out. Offsets do not move."""
    words, longest = bare_words(headline), 2 * len(headline) + 40
    lines = (line for line in _LINE.finditer(body) if len(line[0]) <= longest)
    return blanked(body, (line.span() for line in lines if bare_words(line[0]) == words))
