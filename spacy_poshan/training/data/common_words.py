"""Rebuilding `lang/en/common_words.txt` and `proper_words.txt` from the corpora: run it with `python -m`."""

from collections import Counter
from itertools import chain, islice
from pathlib import Path

import typer

from ...checking.casing import COMMON_WORDS, inner_words
from ...checking.facts.names.lexicon import PROPER_WORDS
from .corpora import data_folder, read_allsides, read_numhg

ARTICLES = 6_000  # of AllSides, whose articles are long
LEAST_COUNT = 2
LEAST_SHARE = 0.35  # names ("House", "Bill") make a word look rarer in lower case than it is
PROPER_COUNT = 4  # articles that capitalise a word, for it to count as a name
PROPER_SHARE = 0.05  # the most that it may be written in lower case


def write_common_words(data: Path | None = None) -> None:
    folder = data_folder(data)
    counts: Counter[str] = Counter()
    for news in chain(read_numhg(folder), islice(read_allsides(folder), ARTICLES)):
        counts.update(set(inner_words(news.body)))
    words = [
        word
        for word, count in counts.items()
        if word.islower()
        and word.isascii()
        and count >= LEAST_COUNT
        and count >= LEAST_SHARE * (count + counts[word.title()] + counts[word.upper()])
    ]
    COMMON_WORDS.write_text("\n".join(sorted(words)) + "\n", encoding="utf-8")
    names = [
        word.lower()
        for word, count in counts.items()
        if word.istitle()
        and word.isascii()
        and len(word) > 3
        and count >= PROPER_COUNT
        and counts[word.lower()] <= PROPER_SHARE * count
    ]
    PROPER_WORDS.write_text("\n".join(sorted(names)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(write_common_words)
