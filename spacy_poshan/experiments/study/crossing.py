"""Crossed numbers: two values, each in the headline and each in the body. The labels are synthetic.

Every headline and every body is once on the sound side and once on the wrong one, so neither tells alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from ...checking.facts.numbers.mentions import read_numbers
from ...quantities.compare import CLOSE, compare
from ...quantities.reader import read_quantities
from ...sentences import split_sentences
from ...types import Quantity
from .pairs import LABELS, Pair

_REACH = 35  # words into its sentence; the paper's network stops at 45 tokens
_TRIES = 20


@dataclass(frozen=True)
class _Stated:
    """An article whose body states `claim`, a number of its headline, at each of `statements`."""

    article: Pair
    claim: Quantity
    statements: list[Quantity]
    numbers: list[Quantity]  # of the headline and the body


def cross(articles: Sequence[Pair], rng: Random, sentences: int = 0) -> Iterator[list[Pair]]:
    """Four pairs for each article that states a number of its headline; another such lends the second value.

    `sentences` cuts a body to so many around the statement.
    """
    stated = [found for article in articles if (found := _find(article, rng, sentences))]
    by_unit = defaultdict(list)
    for one in stated:
        by_unit[one.claim.unit].append(one)
    for host in stated:
        donors = [*rng.choices(by_unit[host.claim.unit], k=_TRIES), *rng.choices(stated, k=_TRIES)]
        if donor := next((other for other in donors if _is_new(other.claim, host)), None):
            own = host.article
            headline = _rewritten(own.headline, [host.claim], _value(donor.article.headline, donor.claim))
            body = _rewritten(own.body, host.statements, _value(donor.article.body, donor.statements[0]))
            lent = replace(own, donor=donor.article.group)
            yield [
                replace(own, label=LABELS[0], edit="published"),
                replace(lent, label=LABELS[1], edit="headline", headline=headline),
                replace(lent, label=LABELS[1], edit="body", body=body),
                replace(lent, label=LABELS[0], edit="both", headline=headline, body=body),
            ]


def _find(article: Pair, rng: Random, sentences: int) -> _Stated | None:
    claims = [one for one in read_numbers(article.headline) if _is_plain(one)]
    spans = list(split_sentences(article.body)) if claims else []
    for place, (start, end) in enumerate(spans):
        sentence = article.body[start:end]
        for said in read_quantities(sentence, everything=True):
            claim = next((one for one in claims if _states(said, one)), None)
            if claim and len(sentence[: said.start].split()) < _REACH:
                size = sentences or len(spans)
                first = max(0, min(place - rng.randrange(size), len(spans) - size))
                kept = spans[first : first + size]
                body = article.body[kept[0][0] : kept[-1][1]]
                numbers = read_quantities(body, everything=True)
                statements = [one for one in numbers if _is_plain(one) and one.low == claim.low]
                if statements:
                    return _Stated(replace(article, body=body), claim, statements, [*claims, *numbers])
    return None


def _is_plain(number: Quantity) -> bool:
    """One value, and not 1, which would have its noun in the singular."""
    return number.form == "number" and number.low == number.high and number.low not in (0, 1)


def _states(said: Quantity, claim: Quantity) -> bool:
    return _is_plain(said) and said.low == claim.low and compare(claim, said) in CLOSE


def _is_new(value: Quantity, host: _Stated) -> bool:
    """Whether a value is far from every number of the host, so that it is no rounding of one."""
    return all(not 0.8 * one.low <= value.low <= 1.25 * one.high for one in host.numbers)


def _value(text: str, number: Quantity) -> str:
    return text[number.value_start : number.value_end]


def _rewritten(text: str, numbers: Sequence[Quantity], value: str) -> str:
    for number in reversed(numbers):
        opens = text[: number.value_start].rstrip()[-1:] in ("", ".", "?", "!", ":")
        cased = value[0].upper() if opens else value[0].lower()
        text = text[: number.value_start] + cased + value[1:] + text[number.value_end :]
    return text
