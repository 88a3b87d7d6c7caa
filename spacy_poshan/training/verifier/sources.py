"""Where the verifier's labelled claims come from. Each source gives twins in a seeded order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from ...checking.article import Article
from ...checking.casing import inner_words
from ...checking.numbers.mentions import read_numbers
from ...quantities.compare import CLOSE, compare
from ...words import stems
from ..notices import notice
from ..number_edits import falsify
from .desk import published_stories, read_desk, read_jsonl
from .examples import CONTRADICTED, NOT_CONTRADICTED, NOT_SUPPORTED, SUPPORTED, UNSTATED, Labelled, Twins


def desk(data: Path, rng: Random, *, held_out: bool = False) -> Iterator[Twins]:
    pairs = [pair for pair in read_desk(data) if pair.held_out == held_out]
    for pair in rng.sample(pairs, len(pairs)):
        classes = UNSTATED if pair.kind == "invented" else CONTRADICTED
        yield Labelled(pair.sound, pair.body, SUPPORTED), Labelled(pair.wrong, pair.body, classes, pair.sound)


def published(data: Path, rng: Random) -> Iterator[Twins]:
    """Headlines as printed, leaning to those with a number, which raise most false alarms."""
    news = [item for item in _news(data) if rng.random() < (0.5 if read_numbers(item.claim) else 0.4)]
    rng.shuffle(news)
    return zip(news[::2], news[1::2], strict=False)


def number_edits(data: Path, rng: Random) -> Iterator[Twins]:
    """A published headline, and a synthetic twin whose number is another of the article's."""
    news = _news(data)
    for item in rng.sample(news, len(news)):
        if numbers := read_numbers(item.claim):
            quantities = [quantity for found in Article(item.body).quantities.values() for quantity in found]
            place = rng.randrange(len(numbers))
            if any(compare(numbers[place], quantity) in CLOSE for quantity in quantities) and (
                edit := falsify(
                    item.claim, place, quantities, rng, "borrowed" if rng.random() < 0.75 else None
                )
            ):
                yield item, Labelled(edit.headline, item.body, CONTRADICTED, item.claim)


def omissions(data: Path, rng: Random) -> Iterator[Twins]:
    """A published headline, and a synthetic twin whose article has lost all mention of one of its facts."""
    news = _news(data)
    for item in rng.sample(news, len(news)):
        passages = Article(item.body).passages
        facts = stems(" ".join(word for word in inner_words(item.body) if word.istitle()))
        keys = [key for key in stems(item.claim) if key[0].isdigit() or key in facts]
        keys = [key for key in keys if 1 <= sum(key in passage.stems for passage in passages) <= 2]
        if keys and len(passages) > 5:
            key = rng.choice(keys)
            body = " ".join(item.body[p.start : p.end] for p in passages if key not in p.stems)
            yield item, Labelled(item.claim, body, UNSTATED)


def additions(data: Path, rng: Random) -> Iterator[Twins]:
    """Summaries whose only fault, as people found, is to say more than the article."""
    for row in _judgements(data, "defacto", rng):
        if row.get("corrected") and row.get("kind") == "extrinsic":
            yield (
                Labelled(row["corrected"], row["body"], SUPPORTED),
                Labelled(row["claim"], row["body"], UNSTATED, row["corrected"]),
            )


def corrections(name: str) -> Callable[[Path, Random], Iterator[Twins]]:
    """Summaries that people found at fault, each with their correction."""

    def read(data: Path, rng: Random) -> Iterator[Twins]:
        rows = [row for row in _judgements(data, name, rng) if row.get("corrected")]
        for row in sorted(rows, key=lambda row: "intrinsic" not in row.get("kind", "")):
            yield (
                Labelled(row["corrected"], row["body"], SUPPORTED),
                Labelled(row["claim"], row["body"], NOT_SUPPORTED, row["corrected"]),
            )

    return read


def contrasts(name: str) -> Callable[[Path, Random], Iterator[Twins]]:
    """Two machine-written sentences on one article, one that people found supported and one not."""

    def read(data: Path, rng: Random) -> Iterator[Twins]:
        articles: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
        for row in _judgements(data, name, rng):
            if not row["id"].endswith(("-reference", "-non_factual_gold")):
                articles[row["article_key"]][row["label"]] = row
        for found in articles.values():
            if len(found) == 2:
                sound, wrong = found["supported"], found["unsupported"]
                yield (
                    Labelled(sound["claim"], sound["body"], SUPPORTED),
                    Labelled(wrong["claim"], wrong["body"], NOT_SUPPORTED),
                )

    return read


SOURCES: dict[str, Callable[[Path, Random], Iterator[Twins]]] = {
    "desk": desk,
    "published": published,
    "number_edits": number_edits,
    "omissions": omissions,
    "defacto_additions": additions,
    "defacto": corrections("defacto"),
    "fib_corrections": corrections("fib"),
    "fib": contrasts("fib"),
    "qags": contrasts("qags-cnndm"),
}


def check_sources(names: Iterable[str]) -> None:
    if unknown := set(names) - set(SOURCES):
        raise ValueError(f"there is no source {min(unknown)!r}: choose from {', '.join(SOURCES)}")


def _judgements(data: Path, name: str, rng: Random) -> list[dict[str, Any]]:
    path = data / "faithfulness" / f"{name}-train.jsonl.gz"
    if not path.is_file():
        notice(f"training without {path}, which is missing")
        return []
    rows = read_jsonl(path)
    return rng.sample(rows, len(rows))


def _news(data: Path) -> list[Labelled]:
    return [Labelled(headline, body, NOT_CONTRADICTED) for headline, body in published_stories(data)]
