"""What is timed in this process: the checker, its peers, its stages, the components and the ranker."""

import io
import platform
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from importlib.util import find_spec
from statistics import mean, median
from typing import Any

import spacy
import torch
from sklearn.metrics import f1_score
from threadpoolctl import threadpool_limits

from hf_poshan.runtime.compiled import gains_from_int8
from hf_poshan.runtime.pretrained import fetch_encoder
from hf_poshan.runtime.storage import new_model

from ...checking.article import forget_articles
from ...checking.checker import GROUP_STORIES, Checker
from ...checking.facts.numbers.inputs import InputMaker
from ...checking.facts.numbers.reader import ExactReader, model_errors
from ...checking.verifier.inference import Verifier
from ...checkworthy.ranker import Ranker
from ...components.cardinal_patterns import CardinalPatterns
from ...components.cardinal_quantities import CardinalQuantities
from ...english import load_english
from ...readers.transcripts.read import parse_transcript
from ...render.ranking import RankingFormat, write_ranking
from ...training.evaluation.labelled import Labelled
from ...training.evaluation.peer import NliPeer
from ...training.ranker.corpora import TRAIN_2018, Transcript
from ...types import Story, Verdict
from .processes import WARM_UP, timed

#: What checks some stories, and the size of the sample that it is timed on. None is all.
System = tuple[Callable[[Sequence[Story]], object], int | None]
_ROUNDS = 4  # the systems take turns, so that a change in the machine's pace falls on all of them
_EDITED = 9
_PACKAGES = ("spacy-poshan", "spacy", "torch", "transformers", "onnxruntime")


def distinct(stories: Sequence[Story]) -> list[Story]:
    """Each body once. Where bodies have several headlines they take turns, so that every kind is timed."""
    by_body: dict[str, list[Story]] = {}
    for story in stories:
        by_body.setdefault(story.body, []).append(story)
    return [found[place % len(found)] for place, found in enumerate(by_body.values())]


def by_length(stories: Sequence[Story], count: int) -> list[Story]:
    """A sample whose lengths are spread like the whole's: the middle story of each of `count` bands."""
    ordered = sorted(stories, key=lambda story: len(story.body))
    count = min(count, len(ordered))
    return [ordered[(2 * band + 1) * len(ordered) // (2 * count)] for band in range(count)]


def describe_machine() -> dict[str, Any]:
    """spacy-transformers is noted because it makes `spacy.load` import transformers."""
    return {
        "processor": torch.cpu.get_capabilities().get("cpu_name") or platform.machine(),
        "instructions": torch.backends.cpu.get_cpu_capability(),
        "threads": torch.get_num_threads(),
        "encoder_precision": "int8" if gains_from_int8() else "float32",
        "spacy_transformers": find_spec("spacy_transformers") is not None,
        "versions": {"python": platform.python_version(), **{name: version(name) for name in _PACKAGES}},
    }


def load_systems(checker: Checker, reference: Checker, peer_name: str, sample: int) -> dict[str, System]:
    """The paper preset has untrained weights above its encoder, which take as long as trained ones."""
    peer = NliPeer(peer_name)
    with model_errors():
        model = new_model("paper")
        paper = Checker(
            ExactReader(model, InputMaker(model.config, fetch_encoder(model.config.encoder_name)))
        )
    systems = {"default": _system(checker)}
    if checker.verifiers:
        systems["fast"] = _system(Checker.load("fast"))
    if checker.fusion.cascade:
        fresh = [Verifier(verifier.folder, "cpu") for verifier in checker.verifiers]  # they remember no pair
        whole = Checker(checker.reader, replace(checker.fusion, cascade=None), fresh)
        systems["no_cascade"] = _system(whole)
    return systems | {
        "reference": _system(reference, sample if checker.verifiers else 3 * sample),
        "paper": _system(paper, 2 * sample),
        "nli": (lambda stories: [peer.score(story.headline, story.body) for story in stories], sample),
    }


def _system(checker: Checker, sample: int | None = None) -> System:
    return lambda stories: list(checker.check(stories)), sample


def measure_throughput(systems: dict[str, System], stories: Sequence[Story]) -> dict[str, Any]:
    """Articles a second from raw text to verdict."""
    samples = {name: by_length(stories, size) if size else stories for name, (_, size) in systems.items()}
    for check, _ in systems.values():
        check([WARM_UP])
    seconds = dict.fromkeys(systems, 0.0)
    for turn in range(_ROUNDS):
        # The first to meet a word looks it up for the others, so the order changes.
        for name in reversed(systems) if turn % 2 else systems:
            forget_articles()
            seconds[name] += timed(systems[name][0], samples[name][turn::_ROUNDS])
    return {
        name: {
            "articles": len(sample),
            "mean_words": mean(len(story.body.split()) for story in sample),
            "per_second": len(sample) / seconds[name],
        }
        for name, sample in samples.items()
    }


def measure_latency(checker: Checker, stories: Sequence[Story]) -> dict[str, float]:
    """One article at a time, with the model loaded."""
    forget_articles()
    seconds = [timed(list, checker.check([story])) for story in by_length(stories, 25)]
    return {"articles": len(seconds), "median_ms": 1000 * median(seconds), "slowest_ms": 1000 * max(seconds)}


def measure_editing(checker: Checker, peer: System, stories: Sequence[Story]) -> dict[str, float]:
    """A headline checked again with its last word deleted, as a share of the peer's time for that story."""
    shares = []
    for story in by_length(stories, min(_EDITED, peer[1] or _EDITED)):
        list(checker.check([story]))
        edited = replace(story, headline=story.headline.rsplit(maxsplit=1)[0])
        shares.append(timed(list, checker.check([edited])) / timed(peer[0], [edited]))
    return {"articles": len(shares), "median_share_of_peer": median(shares)}


def measure_stages(checker: Checker, stories: Sequence[Story]) -> dict[str, Any]:
    """Processor time, over all threads, of the exact reader's two stages and of the whole check."""
    stories, reader = by_length(stories, GROUP_STORIES), checker.reader
    pairs = [(story.headline, story.body) for story in stories]
    checker.check_valid([WARM_UP])
    forget_articles()
    examples = [item.arrays for item in reader.inputs(pairs)]
    seconds = {
        "inputs": timed(reader.inputs, pairs, clock=time.process_time),
        "network": timed(reader.runner.read, examples, clock=time.process_time),
        "whole": timed(list, checker.check(stories), clock=time.process_time),
    }
    return {"articles": len(stories), "ms_per_article": _per_article(seconds, len(stories))}


def measure_accuracy(checker: Checker, reference: Checker, items: Sequence[Labelled]) -> dict[str, Any]:
    """What reduced precision costs."""
    tuned, exact = (
        [result for result in system.check(item.story for item in items) if isinstance(result, Verdict)]
        for system in (checker, reference)
    )
    truth = ["incongruent" if item.incongruent else "congruent" for item in items]
    pairs = list(zip(tuned, exact, strict=True))
    return {
        "stories": len(items),
        "macro_f1": {
            name: float(f1_score(truth, [verdict.label for verdict in verdicts], average="macro"))
            for name, verdicts in (("default", tuned), ("reference", exact))
        },
        "changed_labels": sum(ours.label != theirs.label for ours, theirs in pairs),
        "largest_score_change": max(abs(ours.score - theirs.score) for ours, theirs in pairs),
    }


def measure_components(stories: Sequence[Story], count: int) -> dict[str, dict[str, float]]:
    """`cardinal_quantities` against quantulum3, and `cardinal_patterns` against the pipeline it joins."""
    from quantulum3 import classifier, parser

    classifier.USE_CLF = False  # its unit classifier is a pickle

    def parse(text: str) -> None:
        with suppress(Exception), warnings.catch_warnings(action="ignore"):  # giving up counts in its favour
            parser.parse(text)

    blank, nlp, quantities, patterns = (
        spacy.blank("en"),
        load_english(),
        CardinalQuantities(),
        CardinalPatterns(),
    )
    (warm_up,), few, many = (
        [f"{story.headline}\n\n{story.body}" for story in sample]
        for sample in ([WARM_UP], by_length(stories, count), by_length(stories, 3 * count))
    )
    parse(warm_up)
    patterns(quantities(nlp(warm_up.title())))
    tokenized: list[Any] = []
    tagged: list[Any] = []
    reading = {
        "tokenizer_ms": timed(tokenized.extend, map(blank.make_doc, few)),
        "component_ms": timed(list, map(quantities, tokenized)),
        "quantulum3_ms": timed(list, map(parse, few)),
    }
    tagging = {
        "pipeline_ms": timed(tagged.extend, nlp.pipe(many, batch_size=32)),
        "component_ms": timed(list, patterns.pipe(tagged)),
    }
    return {"quantities": _per_article(reading, len(few)), "patterns": _per_article(tagging, len(many))}


def measure_ranker(clef: Mapping[str, Transcript]) -> dict[str, float]:
    """Median CPU seconds on one thread, with both models loaded. Ours include reading and writing."""
    debate = [utterance for name in TRAIN_2018 for utterance in clef[name].utterances][:1500]
    table = "".join(f"{number}\t{u.speaker}\t{u.text}\n" for number, u in enumerate(debate, 1))
    nlp, ranker = load_english(), Ranker.load()
    ranker.rank(debate[:20])
    list(nlp.pipe(u.text for u in debate[:20]))
    systems = (
        lambda: list(nlp.pipe(u.text for u in debate)),
        lambda: write_ranking(ranker.assess(parse_transcript(table)), io.StringIO(), RankingFormat.JSONL, ""),
    )
    with threadpool_limits(1):
        rounds = [[timed(system, clock=time.process_time) for system in systems] for _ in range(3)]
    theirs, ours = map(median, zip(*rounds, strict=True))
    return {"sentences": len(debate), "spacy_seconds": theirs, "ranker_seconds": ours, "ratio": theirs / ours}


def _per_article(seconds: dict[str, float], count: int) -> dict[str, float]:
    return {name: 1000 * total / count for name, total in seconds.items()}
