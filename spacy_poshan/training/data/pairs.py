"""Our own pairs of a sound headline and a wrong twin. They are model-written and model-labelled.

The file holds no article: each row names its story by a hash. Places in a story are counted in words, so
they hold in a copy with other white space.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..notices import notice
from .corpora import NUMHG_STAMP, existing, read_allsides, read_jsonl, read_numhg, text_hash
from .download_sources import SAMPLE

PAIRS = SAMPLE.with_name("headline-pairs.jsonl")
_OTHER_STORIES = (
    "recent/articles",
    "wikinews/articles",
    "reuters/articles",
    *(f"faithfulness/{name}-train" for name in ("defacto", "qags-cnndm", "cliff-cnndm")),
)
_FIGURATIVE = ("opinion", "pun", "question")


@dataclass(frozen=True)
class HeadlinePair:
    body: str
    kind: str
    sound: str
    wrong: str
    held_out: bool
    #: What it was written on: whole recent "stories", their "openings", or older openings ("desk").
    part: str
    #: Whether the sound line is an opinion, a pun or a question, which the story need not state.
    figurative: bool
    #: Offsets in the body of sentences that tell the twins apart, the most decisive first.
    evidence: tuple[int, ...]
    #: The span of the sentences that were put in to update or take back the story.
    inserted: tuple[int, int] | None
    #: The story without them, if it bears the wrong twin out.
    earlier_body: str | None


def story_key(body: str) -> str:
    return text_hash(re.sub("[^a-z]", "", body[:2_000].lower())[:300])


@cache
def read_pairs(data: Path) -> list[HeadlinePair]:
    """The pairs whose stories are in the corpora's folder."""
    lines = existing(PAIRS, "run this in the project's folder").read_text("utf-8").splitlines()
    bodies = [*(body for _, body in published_stories(data)), *_other_stories(data)]
    stories = {story_key(body): body for body in reversed(bodies)}
    pairs = [_pair(row, stories[row["story"]]) for row in map(json.loads, lines) if row["story"] in stories]
    if len(pairs) < len(lines):
        notice(f"{len(lines) - len(pairs):,} headline pairs are left out: their stories are not in {data}")
    return pairs


@cache
def published_stories(data: Path) -> list[tuple[str, str]]:
    """The headlines and bodies of NumHG and AllSides."""
    return [
        (news.headline, body)
        for news in (*read_numhg(data), *read_allsides(data))
        if news.headline.strip() and (body := NUMHG_STAMP.sub("", news.body).strip())
    ]


def _other_stories(data: Path) -> Iterator[str]:
    for name in _OTHER_STORIES:
        with suppress(InputError):
            yield from (row["body"].strip() for row in read_jsonl(data / f"{name}.jsonl.gz"))


def _pair(row: dict[str, Any], story: str) -> HeadlinePair:
    words = list(re.finditer(r"\S+", story))[: row.get("words")]
    body = story = story[: words[-1].end()]
    evidence = [words[place].start() for place in row.get("evidence", ()) if place < len(words)]
    inserted = None
    if "insert" in row:
        at = words[: row["at"]][-1].end()
        added = ("\n\n" if story.startswith("\n", at) else " ") + row["insert"]
        body, inserted = (
            story[:at] + added + story[at:],
            (at + len(added) - len(row["insert"]), at + len(added)),
        )
        evidence = [start + len(added) * (start >= at) for start in evidence]
    return HeadlinePair(
        body,
        row["kind"],
        row["sound"],
        row["wrong"],
        row["held_out"],
        "desk" if row["source"] != "recent" else "openings" if "words" in row else "stories",
        row.get("style") in _FIGURATIVE,
        tuple(evidence),
        inserted,
        story if row.get("stood") else None,
    )
