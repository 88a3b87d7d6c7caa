"""From the verifier's scores for tokens to the words at fault, and the article's words for them."""

import re
from collections.abc import Mapping
from itertools import groupby

from ...lang.en.reversals import REVERSALS
from ...types import Claim
from ...words import bare_words, stems
from ..article import Article
from ..verifier.encoding import Span
from ..verifier.inference import Entailment

_WORD = re.compile(r"[$£€]?\w+(?:[.,'’]\w+)*%?")
_REACH = 60  # characters; no word is longer
_MOST_WORDS = 4
_PHRASE_WORDS = 3
_FOLLOWING = 2  # the passages after a sentence that are searched for a reversal
_NEARLY = 1.0  # in logits: a neighbouring word that is this close to the worst is at fault too
_LIKELY = 0.3  # the least probability at which the article's words are named


def words_at_fault(claim: Claim, entailment: Entailment) -> Span:
    """The whole claim, if the verifier has no word heads."""
    words = [word.span() for word in _WORD.finditer(claim.text)]
    logits = {span: logit for span in words if (logit := entailment.fault_in(*span)) is not None}
    if not logits:
        return 0, len(claim.text)
    return _around_best(claim.text, logits, max(logits.values()) - _NEARLY)


def missing_phrase(claim: Claim, article: Article) -> Span | None:
    """Several content words in a row that the article has none of. The verifier tends to overlook them."""
    words = [(word.span(), keys) for word in _WORD.finditer(claim.text) if (keys := stems(word[0]))]
    for is_found, group in groupby(words, lambda word: any(key in article.spread for key in word[1])):
        spans = [span for span, _ in group]
        if not is_found and len(spans) >= _PHRASE_WORDS:
            return spans[0][0], spans[-1][1]
    return None


def reversal(claim: Claim, article: Article, index: int) -> Span | None:
    """A word such as "hoax" or "overturned" in or just after a passage. The verifier tends to overlook it."""
    if REVERSALS.intersection(bare_words(claim.text)):
        return None
    passages = article.passages[index : index + 1 + _FOLLOWING]
    words = _WORD.finditer(article.body, passages[0].start, passages[-1].end)
    return next((word.span() for word in words if word[0].lower() in REVERSALS), None)


def correction(claim: Claim, fault: Span, entailment: Entailment, article: Article) -> Span | None:
    """The words of the article that belong in the fault's place, if the verifier finds any."""
    shares: dict[Span, float] = {}
    for (start, end), share in entailment.corrections.items():
        for word in _WORD.finditer(article.body, max(0, start - _REACH), end + _REACH):
            if word.start() < end and start < word.end():
                shares[word.span()] = shares.get(word.span(), 0.0) + share
    if not shares:
        return None
    start, end = _around_best(article.body, shares, max(shares.values()) / 4)
    is_likely = sum(share for (a, b), share in shares.items() if start <= a and b <= end) >= _LIKELY
    words, wrong = article.body[start:end], claim.text[slice(*fault)]
    is_other = bare_words(words) != bare_words(wrong) and not (
        stems(words) and set(stems(words)) <= set(stems(wrong))
    )
    return (start, end) if is_likely and is_other else None


def closest_passage(claim: Claim, article: Article, entailment: Entailment | None, *, wrong: bool) -> int:
    """The passage that has most of the claim and, for a wrong one, of what would mend it."""
    keys = set(stems(claim.text))
    corrections = entailment.corrections if entailment and wrong else {}

    def closeness(index: int) -> float:
        passage = article.passages[index]
        mending = sum(share for (at, _), share in corrections.items() if passage.start <= at < passage.end)
        return len(keys.intersection(passage.stems)) / max(len(keys), 1) + mending / 2

    return max(entailment.passages if entailment else range(len(article.passages)), key=closeness)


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
