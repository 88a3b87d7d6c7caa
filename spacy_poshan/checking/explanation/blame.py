"""From the verifiers' scores for tokens to the words at fault, and the article's words for them."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from statistics import fmean

from ...types import Span, Stretch
from ...words import bare_words, stems
from ..features import Reading

WORD = re.compile(r"[$£€]?\w+(?:[.,'’]\w+)*%?")
_CLAUSE_BREAK = re.compile(r"""[,;:.!?]+["”’']?(?:\s+|\Z)|["“”()]|\s[-–—]\s""")
_CLAUSE_WORDS = 18
_REACH = 60  # characters; no word is longer
_MOST_WORDS = 4
_PHRASE_WORDS = 3
_NEARLY = 1.0  # in logits: a neighbouring word that is this close to the worst is at fault too
_LIKELY = 0.3  # the least probability at which the article's words are named
#: For each word of the article that was read, the probability that it belongs in the fault's place.
Shares = Mapping[Span, float]


def words_at_fault(reading: Reading, least: float = -math.inf) -> Span | None:
    """The words that the verifiers blame most, if any word's logit reaches `least`."""
    logits = {}
    for word in WORD.finditer(reading.claim.text):
        found = (entailment.fault_in(*word.span()) for entailment in reading.entailments)
        if known := [logit for logit in found if logit is not None]:
            logits[word.span()] = fmean(known)
    if not logits or (worst := max(logits.values())) < least:
        return None
    return _around_best(reading.claim.text, logits, worst - _NEARLY)


def missing_phrase(reading: Reading) -> Span | None:
    """Several content words in a row that the article has none of."""
    words = [(word.span(), keys) for word in WORD.finditer(reading.claim.text) if (keys := stems(word[0]))]
    known = reading.article.passage_frequency.keys() | {
        k for _, keys in words for k in keys if k[0].isdigit()
    }
    for is_missing, group in groupby(words, lambda word: known.isdisjoint(word[1])):
        spans = [span for span, _ in group]
        if is_missing and len(spans) >= _PHRASE_WORDS:
            return spans[0][0], spans[-1][1]
    return None


def correction(reading: Reading, fault: Span, shares: Shares) -> Span | None:
    """The words of the article that belong in the fault's place, if the verifiers find any."""
    body = reading.article.body
    if not shares:
        return None
    start, end = _around_best(body, shares, max(shares.values()) / 4)
    is_likely = sum(share for (a, b), share in shares.items() if start <= a and b <= end) >= _LIKELY
    words, wrong = body[start:end], reading.claim.text[slice(*fault)]
    keys = set(stems(words))
    is_same = bare_words(words) == bare_words(wrong) or (keys and keys <= set(stems(wrong)))
    return (start, end) if is_likely and not is_same else None


def clause_around(reading: Reading, words: Stretch) -> Span | None:
    """The clause of the article that holds some words, unless it is too long to quote."""
    article = reading.article
    passage = article.passages[article.passage_of(words)]
    breaks = [found.span() for found in _CLAUSE_BREAK.finditer(article.body, passage.start, passage.end)]
    start = max((end for _, end in breaks if end <= words.start), default=passage.start)
    end = min((start for start, _ in breaks if start >= words.end), default=passage.end)
    return (start, end) if len(article.body[start:end].split()) <= _CLAUSE_WORDS else None


def correcting_words(reading: Reading) -> Shares:
    tables = [entailment.corrections for entailment in reading.entailments if entailment.corrections]
    shares: dict[Span, float] = defaultdict(float)
    for (start, end), share in (item for table in tables for item in table.items()):
        for word in WORD.finditer(reading.article.body, max(0, start - _REACH), end + _REACH):
            if word.start() < end and start < word.end():
                shares[word.span()] += share / len(tables)
    return shares


def closest_passage(reading: Reading, shares: Shares) -> int:
    """The passage that has most of the claim, and of the words that would mend it."""
    keys, passages = set(stems(reading.claim.text)), reading.article.passages

    def closeness(index: int) -> float:
        passage = passages[index]
        mending = sum(share for (at, _), share in shares.items() if passage.start <= at < passage.end)
        return len(keys.intersection(passage.stems)) / max(len(keys), 1) + mending / 2

    read = reading.entailments[0].passages if reading.entailments else range(len(passages))
    return max(read, key=closeness)


def _around_best(text: str, scores: Mapping[Span, float], least: float) -> Span:
    """The best word, with those of its neighbours that score at least `least`."""
    spans = sorted(scores)
    first = last = spans.index(max(spans, key=scores.__getitem__))

    def joins(left: int, right: int, new: int) -> bool:
        if not (0 <= new < len(spans)) or last - first + 1 >= _MOST_WORDS:
            return False
        return scores[spans[new]] >= least and text[spans[left][1] : spans[right][0]] in (" ", "-")

    while joins(last, last + 1, last + 1):
        last += 1
    while joins(first - 1, first, first - 1):
        first -= 1
    return spans[first][0], spans[last][1]
