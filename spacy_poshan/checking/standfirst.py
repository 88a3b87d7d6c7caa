"""A standfirst is evidence only where the article's own text does not speak against it."""

import re

from ..lang.en.inflection import parse_verb
from ..types import Comparison, Outcome, Span
from ..words import bare_words
from .article import Article, per_article
from .casing import common_words
from .facts.comparers import compare_facts
from .facts.focus import Focus
from .facts.names import NameCause
from .facts.numbers.alignment import align
from .facts.numbers.roles import measure_the_same
from .page_top import blanked

_BUDGET = 200  # words of the text whose figures are compared with a sentence's
_IN_PLACE = 0.5  # the least fit at which a figure with other words is taken to be of the same thing
_OTHER_TIME = re.compile(
    r"\b(?:(?:last|previous|next) (?:year|quarter|season|time)|ago|previously|in (?:19|20)\d\d)\b",
    re.IGNORECASE,
)
_REPLACED = (NameCause.REPLACED, NameCause.REPLACED_IN_KIND)


def disputed_sentences(article: Article) -> list[Span]:
    """The sentences of the standfirst that have a figure, name or date for which the text has another."""
    sentences = sorted({passage.sentence for passage in article.standfirst})
    return [span for span in sentences if _is_disputed(article.body[slice(*span)], text_alone(article))]


@per_article
def text_alone(article: Article) -> Article:
    return Article(blanked(article.body, ((passage.start, passage.end) for passage in article.standfirst)))


def _is_disputed(sentence: str, text: Article) -> bool:
    facts = compare_facts(sentence, text)
    if any(fact.outcome is Outcome.CONFLICTS or fact.cause in _REPLACED for fact in facts):
        return True
    words = bare_words(sentence)
    verbs = filter(None, (parse_verb(word, common_words()) for word in words))
    is_past = "will" not in words and any(form == "past" for _, form in verbs)
    rows = align(sentence, text, _BUDGET).comparisons
    return any(_is_opposed(row, sentence, text, is_past) for row in rows if row)


def _is_opposed(row: list[Comparison], sentence: str, text: Article, is_past: bool) -> bool:
    """Whether, of the figures that may be of the same thing as a number, the likeliest conflicts with it."""
    focus = Focus(sentence, row[0].claimed, text)

    def likeness(found: Comparison) -> float:
        number, quantity = found.claimed.quantity, found.stated[-1].quantity
        assert number and quantity
        is_named = measure_the_same(number, sentence, quantity, text.body)
        fit = focus.fit(found.stated[-1]) + _IN_PLACE * (is_named + (found.outcome is Outcome.SUPPORTS))
        return fit if number.unit == quantity.unit else 0.0

    def is_comparable(found: Comparison) -> bool:
        times = _OTHER_TIME.findall(text.quote(found.stated[-1]).lower())
        is_same_time = is_past or all(time in sentence.lower() for time in times)
        return found.outcome is not Outcome.SILENT and is_same_time

    best = max(filter(is_comparable, row), key=likeness, default=None)
    return best is not None and best.outcome is Outcome.CONFLICTS and likeness(best) >= _IN_PLACE
