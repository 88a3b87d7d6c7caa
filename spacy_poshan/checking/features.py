"""All that the readers found about one claim, and the same as the named features that the decision weighs.

Fitted weights depend on what a name means, so a feature that changes its meaning needs a new name.
"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from ..quantities.compare import CLASHES
from ..types import Claim, Comparison, Mention, Outcome, Span, Stretch
from ..words import bare_words, stems
from .article import Article
from .decision import ClaimFeatures, Fault, Features
from .facts.names import NameCause
from .facts.numbers.reader import ExactResult
from .facts.numbers.result import NumberResult
from .facts.quotes import UNSPOKEN
from .screening import coverage, is_teaser
from .verifier.inference import Entailment

_QUESTION = re.compile(r"\?\W*\Z")
_SHARED_WORDS = 2  # the fewest that a sentence has in common with a claim that it covers


@dataclass(frozen=True)
class Reading:
    claim: Claim
    article: Article
    exact: ExactResult
    #: Of its names, dates and quotations.
    comparisons: list[Comparison]
    #: One for each verifier that has read it.
    entailments: list[Entailment]


def extract(reading: Reading) -> ClaimFeatures:
    text, article, exact = reading.claim.text, reading.article, reading.exact
    shared = {"bias": 1.0, "teaser": is_teaser(text, article)}
    for place, entailment in enumerate(reading.entailments, 1):
        shared[f"entailed_{place}"] = _clip(entailment.entailed)
        shared[f"contradicted_{place}"] = _clip(entailment.contradicted)
    whole = shared | _claim_features(reading)
    faults = [fault for number in exact.numbers for fault in _number_faults(reading, number, shared)]
    faults += [fault for found in reading.comparisons for fault in _fact_faults(reading, found, shared)]
    if not article.is_source:  # which need not be about the claim at all
        # The paper's network has one logit, which only says that the two do not fit.
        logit = exact.logit if exact.unrelated is None else exact.unrelated
        own = {"exact": logit, "teaser_exact": logit * shared["teaser"]}
        faults.append(Fault("unrelated", shared | own | {k: whole[k] for k in ("coverage", "question")}))
    if exact.contradiction is not None or reading.entailments:
        faults.append(Fault("statement", whole))
    has_number = any(number.backing or number.newer for number in exact.numbers)
    return ClaimFeatures(faults, whole, is_too_short=bool(shared["teaser"]) and not has_number)


def is_settled(comparison: Comparison) -> bool:
    """Whether the article has a name or date, and nothing hints that it has another role."""
    is_doubtful = comparison.cause in (NameCause.RIVALLED, NameCause.ASIDE)
    return comparison.outcome is Outcome.SUPPORTS and not is_doubtful


def _number_faults(reading: Reading, number: NumberResult, shared: Features) -> Iterator[Fault]:
    rival, logit = number.rival, number.logit
    features = shared | _at(reading, number.mention, rival and rival.comparison)
    features |= {"exact": logit, "exact_above_even": _clip(logit, 0), "backed": bool(number.backing)}
    features["outdated"] = bool(number.newer)
    features |= {f"cause_{rival.comparison.cause}": 1.0} if rival else {}
    is_clash = rival is not None and rival.comparison.cause in CLASHES
    features["teaser"] = shared["teaser"] and not is_clash  # a scrap of an article is enough to show one
    if rival or not reading.entailments:
        yield Fault("number", features, span_of(number.mention))
    if is_clash:
        yield Fault("clash", features, span_of(number.mention))


def _fact_faults(reading: Reading, comparison: Comparison, shared: Features) -> Iterator[Fault]:
    claimed = comparison.claimed
    features = shared | _at(reading, claimed, comparison) | {f"cause_{comparison.cause}": 1.0}
    if comparison.outcome is Outcome.CONFLICTS:
        yield Fault("conflict", features, span_of(claimed))
    elif reading.entailments and comparison.stated and not is_settled(comparison):
        yield Fault(claimed.kind, features, span_of(claimed))


def _at(reading: Reading, mention: Mention, against: Comparison | None) -> Features:
    """How far the verifiers blame a fact's words, and whether the sentence against it is off the subject."""
    passages = [reading.article.passage_of(stated) for stated in against.stated] if against else []
    logits = (entailment.fault_in(mention.start, mention.end) for entailment in reading.entailments)
    words = zip(("word", "word_2"), logits, strict=False)
    found = {name: _clip(logit) for name, logit in words if logit is not None}
    return found | {"uncovered": _is_uncovered(reading, passages)}


def _claim_features(reading: Reading) -> Features:
    text, article, exact = reading.claim.text, reading.article, reading.exact
    keys = list(dict.fromkeys(stems(text)))
    runs = [
        len(list(run)) for found, run in groupby(keys, article.passage_frequency.__contains__) if not found
    ]
    facts = [found for found in reading.comparisons if found.claimed.kind != "quote"]
    features = {
        "exact": exact.contradiction or 0.0,
        "coverage": coverage(text, article),
        "missing_words": math.log1p(sum(runs)),
        "missing_phrase": _clip(max(runs, default=0) - 1, 0, 3),
        "length": math.log1p(len(keys)),
        **({"heading": 1.0} if reading.claim.is_headline else {}),
        "question": bool(_QUESTION.search(text)),
        "unrelated": _clip((exact.unrelated or 0.0) + 6, 0, 8),
        "doubtful_number": _clip(max((number.logit for number in exact.numbers), default=-3) + 3, 0, 6),
        "unstated_numbers": min(2, sum(not number.backing for number in exact.numbers)),
        "outdated": any(number.newer for number in exact.numbers),
        "unstated_names": min(2, sum(found.outcome is Outcome.SILENT for found in facts)),
        "displaced_names": any(found.cause in (NameCause.DISPLACED, NameCause.RIVALLED) for found in facts),
        "uncovered": _is_uncovered(reading, range(len(article.passages))),
        "unspoken": any(found.cause in UNSPOKEN for found in reading.comparisons),
        **{f"quote_{found.cause}": 1.0 for found in reading.comparisons if found.claimed.kind == "quote"},
    }
    if not reading.entailments:
        return features | {"verbatim": _is_verbatim(text, article)}
    for name, entailment in zip(("worst_word", "worst_word_2"), reading.entailments, strict=False):
        if entailment.faults:
            features[name] = _clip(max(entailment.faults.values()))
    if faults := reading.entailments[0].faults:
        start, end = max(faults, key=faults.__getitem__)
        blamed = (n for n in exact.numbers if n.mention.start < end and start < n.mention.end)
        features["worst_word_is_backed"] = any(number.backing for number in blamed)
    return features


def _is_uncovered(reading: Reading, passages: Iterable[int]) -> bool:
    """Whether the body is a source document, and none of these passages is on the claim's subject."""
    if not reading.article.is_source:
        return False
    keys = {key for key in stems(reading.claim.text) if not key[0].isdigit()}
    shared = (len(keys.intersection(reading.article.passages[index].stems)) for index in passages)
    return max(shared, default=0) < min(_SHARED_WORDS, len(keys))


def _is_verbatim(claim: str, article: Article) -> bool:
    """Whether a whole sentence of the article, and no question or quotation, is the claim word for word."""
    keys, words = stems(claim), bare_words(claim)
    sentences = (article.body[slice(*p.sentence)] for p in article.passages if p.stems == keys)
    return any(bare_words(text) == words and text[-1] not in "?\"”'’" for text in sentences)


def span_of(words: Stretch) -> Span:
    return words.start, words.end


def _clip(value: float, low: float = -8.0, high: float = 8.0) -> float:
    return min(max(value, low), high)
