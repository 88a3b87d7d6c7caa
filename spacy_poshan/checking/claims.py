"""A story as the claims to check, and the article that they are checked against."""

import re
from dataclasses import replace

from ..sentences import split_sentences
from ..types import Claim
from ..words import bare_words, stems

_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_REFERS = re.compile(
    r"\A\W*(?:the|this|that|these|those|both)\b|\b(?:he|she|they|it|his|her|their|its)\b", re.I
)
_FULL_STOP = re.compile(r"[.!…,;:]['\"’”)]*\s*\Z")
_FINAL_STOP = re.compile(r"(?<!\.[^\W\d])(?<!\.)\.\Z")
_TITLE_WORDS = 30
_ALIKE = 0.4  # the share of content words that two wordings of one headline have in common


def split_claims(text: str, *, summary: bool) -> list[Claim]:
    """A headline is one claim. In a summary each sentence is, with the last as context if it refers back."""
    if not summary:
        return [Claim(without_full_stop(text), 0)]
    claims: list[Claim] = []
    for line in _LINE.finditer(text):
        for start, end in split_sentences(line[0]):
            sentence = line[0][start:end]
            if claims and (sentence[0].islower() and not _FULL_STOP.search(claims[-1].text)):
                first = claims.pop()  # a wrapped line
                claims.append(Claim(text[first.start : line.start() + end], first.start, first.context))
            elif bare_words(sentence):
                context = claims[-1].text if claims and _REFERS.search(sentence) else ""
                claims.append(Claim(sentence, line.start() + start, context))
    return [replace(claim, text=without_full_stop(claim.text)) for claim in claims or [Claim(text, 0)]]


def without_full_stop(claim: str) -> str:
    """Headlines have none and sentences do, so no reader sees it. That of "U.S." stays."""
    return _FINAL_STOP.sub("", claim.rstrip()) or claim


def without_headline(body: str, headline: str) -> str:
    """The body with any copy of its headline blanked out, so that no headline is its own evidence.

    A pasted article often opens with its headline, perhaps in an earlier wording. Offsets do not move.
    """
    words = bare_words(headline)

    def blank(line: re.Match[str]) -> str:
        if len(line[0]) <= 2 * len(headline) + 40:
            is_first = line.start() < 200 and not body[: line.start()].strip()
            if bare_words(line[0]) == words or (is_first and _is_title(line, headline)):
                return " " * len(line[0])
        return line[0]

    return _LINE.sub(blank, body)


def _is_title(line: re.Match[str], headline: str) -> bool:
    """Whether a line has a headline's shape and much of this one's words, and is no wrapped sentence."""
    after = line.string[line.end() : line.end() + 400]
    following = _LINE.search(after)
    if following is None or _FULL_STOP.search(line[0]) or len(line[0].split()) > _TITLE_WORDS:
        return False
    is_apart = after[: following.start()].count("\n") > 1
    if not is_apart and (following[0].lstrip()[0].islower() or len(following[0]) < 1.3 * len(line[0])):
        return False
    ours, theirs = set(stems(headline)), set(stems(line[0]))
    return len(ours & theirs) >= _ALIKE * max(len(ours), len(theirs), 3)
