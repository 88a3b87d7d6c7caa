"""Each model's speed as a ratio to the NLI peer's, its cold start and its peak memory.

Every system has a process of its own, so that none gains from another's caches or counts another's memory.
They take turns, and each has all the cores.
"""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from functools import cache
from multiprocessing import current_process, get_context
from statistics import mean
from typing import Any

from hf_poshan.runtime.compiled import SOLE, thread_count

from ..checking.loading import ModelChoice
from ..errors import SetupError
from ..training.notices import notice
from ..types import Story

#: Like most published headlines these are in doubt, so that every verifier is opened and reads them.
WARM_UPS = [
    Story(f"Bicycle maker to cut {jobs} jobs soon", f"Halden Cycles will cut {jobs} jobs, it said on Monday.")
    for jobs in range(150, 160)
]
_ROUNDS = 4  # the systems take turns, so that a change in the machine's pace falls on all of them


def measure_speed(
    sets: Mapping[str, Sequence[Story]], models: Sequence[str], peer: str | None, sample: int
) -> dict[str, Any]:
    """Time each body once. The peer is slow, so it checks `sample` articles of each set."""
    sets = {size: distinct(stories) for size, stories in sets.items()}
    # The first start may compile the model, which is then in neither its time nor its peak memory.
    starts = [min(_cold_start(model) for _ in range(3)) for model in models]
    systems = [*((model, False) for model in models), (peer, True)]
    rows: list[dict[str, Any]] = [{"per_second": {}} for _ in systems]
    with ExitStack() as stack:
        pools = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in systems]

        def run(place: int, stories: Sequence[Story]) -> float:
            try:
                seconds, rows[place]["peak_mb"] = (
                    pools[place].submit(_time, *systems[place], stories).result()
                )
            except BrokenProcessPool:
                raise SetupError("a timed process died: if memory is short, name fewer models") from None
            return seconds

        for size, stories in sets.items():
            notice(f"timing {len(stories):,} {size} articles")
            shares = [by_length(stories, sample) if is_peer else stories for _, is_peer in systems]
            turns = [
                [run(at, own[turn::_ROUNDS]) for at, own in enumerate(shares)] for turn in range(_ROUNDS)
            ]
            for row, own, seconds in zip(rows, shares, zip(*turns, strict=True), strict=True):
                row["per_second"][size] = len(own) / sum(seconds)
        processor, cores = pools[-1].submit(_processor).result(), pools[0].submit(thread_count).result()
    for row, start in zip(rows, starts, strict=False):
        row["times_peer"] = {size: row["per_second"][size] / rows[-1]["per_second"][size] for size in sets}
        row["cold_start_seconds"] = start
    sizes = {
        size: {"articles": len(stories), "mean_words": mean(len(story.body.split()) for story in stories)}
        for size, stories in sets.items()
    }
    figures = {"models": dict(zip(models, rows, strict=False)), "peer": rows[-1]}
    return {"processor": processor, "cores": cores, "sets": sizes, **figures}


def describe_speed(result: dict[str, Any]) -> Iterator[str]:
    """The lines of a Markdown table: articles a second, with the ratio to the peer in brackets."""
    sets = [
        f"{n['articles']:,} {size}, of {n['mean_words']:,.0f} words" for size, n in result["sets"].items()
    ]
    yield f"Articles a second (times the peer) on {result['cores']} core(s) of {result['processor']}"
    yield from (
        "",
        f"| Model | {' | '.join(sets)} | Cold start | Peak memory |",
        "|---" * (3 + len(sets)) + "|",
    )
    for name, row in (*result["models"].items(), ("The NLI peer", result["peer"])):
        cells = [
            f"{rate:,.2f}" + (f" ({row['times_peer'][size]:,.1f})" if "times_peer" in row else "")
            for size, rate in row["per_second"].items()
        ]
        start = f"{row['cold_start_seconds']:.1f} s" if "cold_start_seconds" in row else ""
        yield f"| {name} | {' | '.join(cells)} | {start} | {row['peak_mb']:,.0f} MB |"


def distinct(stories: Sequence[Story]) -> list[Story]:
    """Each body once. Where bodies have several headlines they take turns, so that every kind is timed."""
    by_body: dict[str, list[Story]] = {}
    for story in stories:
        by_body.setdefault(story.body, []).append(story)
    chosen = (found[place % len(found)] for place, found in enumerate(by_body.values()))
    return [Story(story.headline, story.body) for story in chosen]


def by_length(stories: Sequence[Story], count: int) -> list[Story]:
    """A sample whose lengths are spread like the whole's: the middle story of each of `count` bands."""
    ordered = sorted(stories, key=lambda story: len(story.body))
    count = min(count, len(ordered))
    return [ordered[(2 * band + 1) * len(ordered) // (2 * count)] for band in range(count)]


def _time(name: str | None, is_peer: bool, stories: Sequence[Story]) -> tuple[float, float]:
    """Seconds from raw text to verdicts, and this process's peak memory so far in MB."""
    check = _load(name, is_peer)
    start = time.perf_counter()
    check(stories)
    seconds, unit = time.perf_counter() - start, 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


@cache
def _load(name: str | None, is_peer: bool) -> Callable[[Sequence[Story]], object]:
    current_process().name = SOLE
    if is_peer:
        from ..training.evaluation.peer import PEER, NliPeer

        peer = NliPeer(name or PEER)
    else:
        checker = ModelChoice(name).load()

    def check(stories: Sequence[Story]) -> object:
        return [peer.score(s.headline, s.body) for s in stories] if is_peer else list(checker.check(stories))

    check(WARM_UPS[:1])  # a lone story and a batch run on different sessions
    check(WARM_UPS[1:])
    return check


def _processor() -> str:
    import torch

    return f"{torch.cpu.get_capabilities().get('cpu_name')} ({torch.backends.cpu.get_cpu_capability()})"


def _cold_start(model: str) -> float:
    """Seconds from the launch of `poshan check` on one story to its exit."""
    story = json.dumps({"headline": WARM_UPS[0].headline, "body": WARM_UPS[0].body})
    command, start = (
        [sys.executable, "-m", "spacy_poshan", "check", "-", "--model", model],
        time.perf_counter(),
    )
    process = subprocess.run(command, input=story, capture_output=True, encoding="utf-8")
    if process.returncode:
        raise SetupError(
            f"--model {model} cannot be timed: {process.stderr.strip().removeprefix('poshan: ')}"
        )
    return time.perf_counter() - start
