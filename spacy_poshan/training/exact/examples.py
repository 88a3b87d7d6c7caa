"""Training examples from one published article. Every wrong headline among them is synthetic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from hf_poshan.batching import Example

from ...checking.article import Article
from ...checking.facts.numbers.alignment import Alignment, align, derivations
from ...checking.facts.numbers.inputs import InputMaker
from ...checking.facts.numbers.mentions import read_numbers
from ...quantities.compare import CLASHES, CLOSE, compare
from ...types import Quantity
from ..data.corpora import NUMHG_STAMP, News
from ..data.number_edits import falsify, loosen
from .config import SamplingConfig, TrainConfig
from .word_edits import clip, deny, thin

JUDGE_ROUNDS = 2
_STANCES = {"agree": (0, 0), "discuss": (0, 0), "disagree": (0, 1), "unrelated": (1, -1)}


@dataclass(frozen=True)
class Source:
    """An article, the other headlines that its corpus pairs with it, and headlines of other stories."""

    news: News
    paired: list[News]
    other_headlines: list[str]


@dataclass(frozen=True)
class TextExample:
    headline: str
    kind: str
    faults: tuple[int, int] = (0, 0)  # unrelated, contradiction; -1 is unknown
    truth: str | None = None  # the headline whose numbers the pointer should find, if they are known
    wrong: int = -1  # which number was made wrong
    skip: int = -1  # a passage that the model may not read


@dataclass(frozen=True)
class EncodedExample:
    arrays: Example
    patterns: list[str]
    corpus: str
    kind: str


def article_examples(
    source: Source, inputs: InputMaker, config: TrainConfig, *, augment: bool
) -> list[EncodedExample]:
    """With `augment`, examples for the network; without, headlines as the judge will meet them."""
    news, words = source.news, config.data.words
    rng = Random(f"{config.schedule.seed} {news.group} {news.headline} {augment}")
    # NumHG's opening date would give away every "ten years later", and users' articles have none.
    original = Article(NUMHG_STAMP.sub("", news.body) or news.body)
    examples, alignments = [], []
    for turn in range(config.data.rounds if augment else JUDGE_ROUNDS):
        article = _varied(news.body, original, rng) if augment and news.corpus == "numhg" else original
        if news.corpus == "fnc1":
            found = _stances(source, rng, 2 if augment else 4 * (turn == 0))
        else:
            found = _edits(source, article, rng, turn, augment)
        for example in (*found, *(_clauses(article, rng) if augment else ())):
            budget = inputs.budget(article)
            if augment:
                if rng.random() >= _sampling_rate(example, config.sampling):
                    continue
                budget = round((words or budget) * rng.uniform(0.7, 1.3))
            examples.append(example)
            alignments.append(align(example.headline, article, budget, example.skip))
    return [
        EncodedExample(
            {**prepared.arrays, **_targets(example, alignment)}, prepared.patterns, news.corpus, example.kind
        )
        for example, alignment, prepared in zip(
            examples, alignments, inputs.from_alignments(alignments), strict=True
        )
    ]


def _sampling_rate(example: TextExample, rates: SamplingConfig) -> float:
    if example.kind == "published":
        return 1.0 if read_numbers(example.headline) else rates.plain
    if example.kind in _STANCES:
        return rates.stance
    return float(getattr(rates, example.kind, rates.edited))


def _varied(body: str, plain: Article, rng: Random) -> Article:
    """NumHG's bodies all open with a date and tell the main figure first; other outlets' do not."""
    draw = rng.random()
    if draw < 0.35:
        return Article(body)
    if draw < 0.7:
        return plain
    sentences = [plain.body[start:end] for start, end in dict.fromkeys(p.sentence for p in plain.passages)]
    return Article("\n\n".join(rng.sample(sentences, len(sentences))))


def _stances(source: Source, rng: Random, count: int) -> Iterator[TextExample]:
    weights = [{"disagree": 4.0, "unrelated": 0.03}.get(pair.stance, 1.0) for pair in source.paired]
    for pair in rng.choices(source.paired, weights, k=count):
        yield TextExample(
            pair.headline,
            pair.stance,
            _STANCES[pair.stance],
            pair.headline if pair.stance == "agree" else None,
        )


def _edits(source: Source, article: Article, rng: Random, turn: int, augment: bool) -> Iterator[TextExample]:
    headline = source.news.headline
    if augment and turn:
        headline = thin(headline, rng)
    if augment or turn == 0:
        yield TextExample(headline, "published", truth=headline)
    if numbers := read_numbers(headline):
        # Only a number that the article bears out is made wrong: of the others, nobody could tell.
        quantities = _all(article)
        known = [place for place, number in enumerate(numbers) if _is_borne_out(number, article, quantities)]
        if known and (edit := falsify(headline, rng.choice(known), quantities, rng)):
            yield TextExample(
                edit.headline, edit.kind, (0, -1 if edit.kind == "direction" else 0), headline, edit.place
            )
        if known and not augment and turn == 0 and (edit := loosen(headline, rng.choice(known), rng)):
            yield TextExample(edit.headline, edit.kind, truth=headline)
    if turn < len(source.other_headlines) and (augment or turn == 0):
        yield TextExample(source.other_headlines[turn], "mismatched", (1, -1))
    if turn % 2 == 0 and (denial := deny(headline, article, rng)):
        yield TextExample(denial, "negated", (0, 1))


def _clauses(article: Article, rng: Random) -> Iterator[TextExample]:
    """A clause as a headline: over the other passages where they repeat its figure, else mostly over all."""
    amounts = [quantity for quantity in _all(article) if quantity.form == "number"]
    repeated = [
        quantity for quantity in amounts if article.value_counts[quantity.low] > 1 and quantity.low > 10
    ]
    for pool, chance, apart in ((repeated, 0.3 * len(repeated), 1.0), (amounts, 0.12 * len(amounts), 0.3)):
        if pool and rng.random() < min(chance, 0.8):
            quantity = rng.choice(pool)
            if headline := clip(article, quantity, rng):
                skip = (
                    article.passage_of(quantity) if rng.random() < apart and len(article.passages) > 1 else -1
                )
                example = TextExample(headline, "clause", (-1, -1), headline, skip=skip)
                edit = falsify(headline, 0, amounts, rng, "borrowed") if rng.random() < 0.5 else None
                yield replace(example, headline=edit.headline, wrong=0) if edit else example


def _all(article: Article) -> list[Quantity]:
    return [quantity for found in article.quantities.values() for quantity in found]


def _is_borne_out(number: Quantity, article: Article, quantities: Sequence[Quantity]) -> bool:
    if any(compare(number, quantity) in CLOSE for quantity in quantities):
        return True
    found = derivations(article, number, quantities[:12])
    return any(
        derivation.exact and derivation.operation in ("sum", "ratio", "change") for derivation in found
    )


def _targets(example: TextExample, alignment: Alignment) -> Example:
    targets = np.zeros((len(alignment.numbers), 2, 1 + len(alignment.quantities)), np.int8)
    labels = np.full(len(alignment.numbers), -1, np.int8)
    if example.truth is not None:
        for row, number in enumerate(read_numbers(example.truth)):
            labels[row] = row == example.wrong
            for group, columns in enumerate(_answers(number, alignment)):
                targets[row, group, [column + 1 for column in columns]] = 1
    return {
        "pointer_targets": targets,
        "number_labels": labels,
        "fault_labels": np.array(example.faults, np.int8),
    }


def _answers(number: Quantity, alignment: Alignment) -> list[list[int]]:
    """Groups of quantities that a published number is about; -1 is "none"."""
    relations = [compare(number, quantity) for quantity in alignment.quantities]
    for wanted in (("same",), CLOSE, (*CLASHES, "coincident")):
        if columns := [column for column, relation in enumerate(relations) if relation in wanted]:
            return [[column for column in columns if not alignment.replaced[column]] or columns]
    found = derivations(alignment.article, number, alignment.quantities)
    if operands := {column for derivation in found if derivation.exact for column in derivation.operands}:
        return [[-1], sorted(operands)]
    open_ones = ("near", "loose", "allowed")
    return [[-1, *(column for column, relation in enumerate(relations) if relation in open_ones)]]
