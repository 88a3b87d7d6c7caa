"""Synthetic headlines: denials of published ones, and clauses of a body cut down to a headline's size."""

import re
from random import Random

from ...checking.article import Article
from ...checking.facts.numbers.mentions import read_numbers
from ...lang.en.opposites import OPPOSITES
from ...types import Quantity
from ...words import stem


def deny(headline: str, article: Article, rng: Random) -> str | None:
    """The headline with one word turned to its opposite, where the article uses only that word."""
    if "?" in headline:
        return None
    choices = []
    for word in re.finditer(r"[\w'’]+", headline):
        key = word[0].lower().replace("’", "'")
        for opposite in OPPOSITES.get(key, ()):
            negation = "n't" in key + opposite
            if negation or (
                article.passage_frequency[stem(key)] and not article.passage_frequency[stem(opposite)]
            ):
                choices.append(headline[: word.start()] + opposite + headline[word.end() :])
    return rng.choice(choices) if choices else None


def clip(article: Article, quantity: Quantity, rng: Random) -> str | None:
    """The words around a quantity, thinned out and sometimes turned round, as a headline about it."""
    passage = article.passages[article.passage_of(quantity)]
    before = article.body[passage.start : quantity.start].split()[-rng.randint(3, 10) :]
    after = article.body[quantity.end : passage.end].split()[: rng.randint(2, 7)]
    left, right = (
        [word.strip('.,"“”()') for word in words if rng.random() < _keep(word)] for words in (before, after)
    )
    parts = [*left, quantity.text, *right] if rng.random() < 0.6 else [quantity.text, *right, *left]
    headline = " ".join(parts)
    return (
        headline
        if len(parts) > 3 and any(claim.low == quantity.low for claim in read_numbers(headline))
        else None
    )


def thin(headline: str, rng: Random) -> str:
    """The headline less a few plain words, so that it is not learned by heart."""
    words = headline.split()
    kept = " ".join(word for word in words if not word.isalpha() or rng.random() > 0.12)
    same = [claim.text for claim in read_numbers(kept)] == [claim.text for claim in read_numbers(headline)]
    return kept if same and len(words) > 5 and kept else headline


def _keep(word: str) -> float:
    if any(character.isdigit() for character in word):
        return 0.0
    return 0.75 if stem(word.strip('.,"“”()')) else 0.3
