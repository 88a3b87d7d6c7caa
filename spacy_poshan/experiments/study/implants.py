"""Paragraph implants, as Yoon et al. made NELA17's labels. The labels are synthetic."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from .pairs import LABELS, Pair, paragraphs

KINDS = ("single", "block", "slots", "scattered")


def implant(articles: Sequence[Pair], rng: Random, *, keep_length: bool) -> Iterator[list[Pair]]:
    """Of each three articles one stays, one receives paragraphs, and their donor is dropped.

    As published, paragraphs are added. With `keep_length`, each takes the place of one of the host's.
    """
    for turn, (sound, host, donor) in enumerate(zip(*[iter(articles)] * 3, strict=False)):
        kind = KINDS[turn % len(KINDS)]
        own, foreign = paragraphs(host.body), paragraphs(donor.body)
        count = 1 if kind == "single" else rng.randint(1, min(math.ceil(len(own) / 2), len(foreign)))
        size = len(own) + (0 if keep_length else count)
        if kind in ("single", "block"):
            first, start = rng.randint(0, len(foreign) - count), rng.randint(0, size - count)
            chosen, places = foreign[first : first + count], list(range(start, start + count))
        elif kind == "slots":  # in the donor's order
            chosen = [foreign[index] for index in sorted(rng.sample(range(len(foreign)), count))]
            places = sorted(rng.sample(range(size), count))
        else:  # each before a random paragraph, or in its place
            chosen = rng.sample(foreign, count)
            before = sorted((rng.sample if keep_length else rng.choices)(range(len(own)), k=count))
            places = before if keep_length else [place + earlier for earlier, place in enumerate(before)]
        for place, paragraph in zip(places, chosen, strict=True):
            own[place : place + keep_length] = [paragraph]
        edited = replace(host, body="\n\n".join(own), edit=kind, donor=donor.group, implanted=places)
        yield [replace(sound, label=LABELS[0], edit="published"), replace(edited, label=LABELS[1])]
