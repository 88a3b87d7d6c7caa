"""Synthetic claims, made from held-out pairs, for the faults and the inputs that no labelled set has."""

import re
from calendar import day_name
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from ...checking.article import Article, read_article
from ...checking.facts.names import NameCause, compare_names
from ...checking.facts.numbers.mentions import read_numbers
from ...checking.facts.quotes import UNSPOKEN, QuoteCause, compare_quotes
from ...checking.screening import coverage, is_teaser
from ...words import stems
from ..data.number_edits import falsify
from ..data.pairs import HeadlinePair
from ..verifier.examples import differences
from .sets import Row

_NUMBER_KINDS = ("value", "scale", "unit", "bound")


def additions(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A sound headline that ends with words of another story's. It is unsupported, not wrong."""
    words = " ".join(other.sound.split()[-rng.randint(3, 5) :])
    if (
        words.islower()
        and not any(map(str.isdigit, words))
        and coverage(words, read_article(pair.body)) < 0.4
    ):
        yield Row(
            f"{pair.sound.rstrip('.')}, {rng.choice(('as', 'after', 'amid'))} {words}",
            pair.body,
            False,
            False,
        )


def wrong_additions(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """The same after a wrong number, which is no less wrong for that."""
    if pair.kind in _NUMBER_KINDS:
        spans = tuple(span for span, _ in differences(pair.wrong, pair.sound))
        for row in additions(replace(pair, sound=pair.wrong), other, rng):
            yield replace(row, wrong=True, spans=spans)


def misspellings(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A name with a letter dropped, doubled or changed, or a person with another first name."""
    for name in compare_names(pair.sound, read_article(pair.body)):
        start, end, words = name.claimed.start, name.claimed.end, name.claimed.text.split()
        if name.cause is NameCause.NAMED and words[-1].isalpha() and len(words[-1]) > 4:
            at = rng.randrange(end - len(words[-1]) + 2, end - 1)
            slip = rng.choice(("", 2 * pair.sound[at], rng.choice("aeiou".replace(pair.sound[at], ""))))
            claim = pair.sound[:at] + slip + pair.sound[at + 1 :]
            if len(words) == 2 and rng.random() < 0.6:
                first = rng.choice(("Peter", "Susan", "Brian", "Laura"))
                claim = f"{pair.sound[:start]}{first} {words[1]}{pair.sound[end:]}"
            if claim[start:].split()[len(words) - 1] not in pair.body or len(words) == 2:
                yield Row(claim, pair.body, True, False, ((start, end),))
            return


def wrong_days(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A sound headline given a weekday that its article lacks, where its best sentence has another."""
    sentence = _closest_sentence(pair.sound, read_article(pair.body))
    unused = [day for day in day_name if day not in pair.body]
    if unused and re.search(rf"\bon ({'|'.join(day_name)})", sentence) and "day" not in pair.sound:
        claim = f"{pair.sound.rstrip('.')} on {rng.choice(unused)}"
        yield Row(claim, pair.body, True, False, ((claim.rindex(" ") + 1, len(claim)),))


def misquotes(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A speaker's quotation that ends with another story's word, or is embellished and only unsupported."""
    words = [word for word in other.sound.split() if word.isalpha() and word.islower() and len(word) > 4]
    for quote in compare_quotes(pair.sound, read_article(pair.body)):
        start, end = quote.claimed.start, quote.claimed.end
        kept = quote.claimed.text.split()[:-1]
        if quote.cause is QuoteCause.ATTRIBUTED and len(kept) > 1 and words:
            claim = pair.sound[:start] + " ".join([*kept, rng.choice(words)]) + pair.sound[end:]
            yield Row(claim, pair.body, True, False, ((start, end),))
        if quote.cause in (QuoteCause.ATTRIBUTED, QuoteCause.VERBATIM) and kept:
            said = f"{rng.choice(('really', 'just', 'simply', 'truly', 'quite'))} {quote.claimed.text}"
            claim = pair.sound[:start] + said + pair.sound[end:]
            if any(found.cause in UNSPOKEN for found in compare_quotes(claim, read_article(pair.body))):
                yield Row(claim, pair.body, None, False)


def clashes(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A right value with the wrong currency, direction, period or kind of percentage."""
    for place, number in enumerate(read_numbers(pair.sound)):
        edits = (
            falsify(pair.sound, place, [], rng, kind)
            for kind in ("period", "points", "direction", "currency")
        )
        for edit in islice(filter(None, edits), 2):
            yield Row(edit.headline, pair.body, True, False, ((number.start, number.end),))


def teasers(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A sound headline over one stray sentence, and a wrong number over the sentence that shows it."""
    article = read_article(rng.choice((pair, pair, other)).body)
    passage = rng.choice(article.passages)
    if is_teaser(pair.sound, Article(body := article.body[passage.start : passage.end])):
        yield Row(pair.sound, body, False, False)
    changes = list(differences(pair.wrong, pair.sound))
    body = _closest_sentence(pair.sound, read_article(pair.body))
    if (
        pair.kind in _NUMBER_KINDS
        and changes
        and changes[0][1] in body
        and is_teaser(pair.wrong, Article(body))
    ):
        yield Row(pair.wrong, body, True, False, (changes[0][0],))


def silent_sources(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A claim with a number, checked against a source document on another subject."""
    if any(map(str.isdigit, pair.sound)) and pair.body[:80] != other.body[:80]:
        yield Row(pair.sound, other.body, False, False, is_source=True)


def copies(pair: HeadlinePair, other: HeadlinePair, rng: Random) -> Iterator[Row]:
    """A sentence of a source document, word for word."""
    if not pair.inserted and (sentence := _closest_sentence(pair.sound, read_article(pair.body)))[-1] == ".":
        yield Row(sentence, pair.body, False, True, is_source=True)


SYNTHETIC: dict[str, Callable[[HeadlinePair, HeadlinePair, Random], Iterator[Row]]] = {
    make.__name__.replace("_", "-"): make
    for make in (
        additions,
        wrong_additions,
        misspellings,
        wrong_days,
        misquotes,
        clashes,
        teasers,
        silent_sources,
        copies,
    )
}


def synthetic_rows(name: str, pairs: list[HeadlinePair]) -> Iterator[Row]:
    rng = Random(name)
    for pair in rng.sample(pairs, len(pairs)):
        yield from SYNTHETIC[name](pair, rng.choice(pairs), rng)


def _closest_sentence(claim: str, article: Article) -> str:
    keys = set(stems(claim))
    return article.body[slice(*max(article.passages, key=lambda p: len(keys.intersection(p.stems))).sentence)]
