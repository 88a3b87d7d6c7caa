"""The tuned path against the plain torch one."""

import json
import os
import subprocess
import sys
from copy import copy
from pathlib import Path

import numpy as np
import pytest

from hf_poshan.runtime import compiled, engines
from hf_poshan.runtime.engines import CLOSE_CALL
from hf_poshan.runtime.folders import locate
from hf_poshan.runtime.graph import quantize_weight
from hf_poshan.runtime.runner import Runner
from spacy_poshan.checking.article import Article, read_article
from spacy_poshan.checking.checker import Checker
from spacy_poshan.checking.decision import Decision, expit
from spacy_poshan.types import CheckOptions, Story

EXAMPLES = Path(__file__).parents[2] / "assets" / "examples.jsonl"
SEVERAL_WINDOWS = ("Serial numbers of 40 lost parts", "It lost xq7zk93w vvq8h2jz kk4x9qpz parts. " * 200)
FORKING = """
import os, signal, spacy_poshan
def label(jobs):
    return spacy_poshan.check(f"Mill cuts {jobs} jobs", "The mill cut 16 jobs on Monday.", model="fast").label
label(16)
is_parent = os.fork()
signal.alarm(300)
assert label(160) == "incongruent"
assert not is_parent or os.wait()[1] == 0
"""


@pytest.fixture(scope="module")
def examples(checker):
    records = map(json.loads, EXAMPLES.read_text("utf-8").splitlines())
    pairs = [*((record["headline"], record["body"]) for record in records), SEVERAL_WINDOWS, ("?", "!")]
    arrays = [item.arrays for item in checker.reader.inputs(pairs)]
    assert len(arrays[-2]["input_ids"]) > 1
    return arrays


@pytest.fixture(scope="module")
def rough():
    """In 8 bits, whatever this processor would choose."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engines, "gains_from_int8", lambda: True)
        return engines.open_reader(locate("fast"), "cpu")


@pytest.fixture(scope="module")
def in_torch(checker, examples):
    runner = Runner(checker.reader.model, reference=True)
    return [runner.read([example])[0] for example in examples]


def column(rows, name):
    return np.array([row[name] for row in rows])


def test_the_graphs_give_all_that_torch_gives(rough, examples, in_torch):
    for found, expected in zip(rough.exact().read(examples), in_torch, strict=True):
        assert found.keys() == expected.keys()
        for name in expected:
            np.testing.assert_allclose(found[name], expected[name], atol=2e-4, err_msg=name, strict=True)


def test_a_model_that_is_in_torch_already_scores_as_its_folder_does(checker, examples):
    found, expected = (
        runner.read(examples) for runner in (Runner(checker.reader.model), checker.reader.runner)
    )
    assert column(found, "logit") == pytest.approx(column(expected, "logit"), abs=2e-4)


@pytest.mark.parametrize("inputs", [7, 384])
def test_no_pair_of_8_bit_products_passes_16_bits(inputs):
    weight = np.random.default_rng(0).normal(size=(inputs, 2_000)).astype(np.float32)
    weight[:, 0], weight[:, 1], weight[:, 2] = 1, -1, 0
    integers, scales = quantize_weight(weight)
    for sign in (1, -1):
        worst = 255 * (sign * integers.astype(int)).clip(min=0)
        assert (worst[:-1:2] + worst[1::2]).max() < 2**15
    assert np.all(np.abs(integers * scales - weight) <= scales * 0.501)


def test_a_score_depends_on_neither_its_batch_nor_the_threads(rough, examples, monkeypatch):
    monkeypatch.setattr(compiled, "thread_count", lambda: 2)
    alone = [rough.read([example])[0] for example in examples]
    assert column(rough.read(examples), "logit") == pytest.approx(column(alone, "logit"), abs=1e-5)


def test_rounding_moves_a_logit_by_less_than_a_close_call(rough, examples, in_torch):
    rows = rough.read(examples)
    assert 1e-4 < np.abs(column(rows, "logit") - column(in_torch, "logit")).max() < CLOSE_CALL


def test_a_close_call_is_settled_at_full_precision(checker, rough):
    reader = copy(checker.reader)
    reader.runner = rough
    story = Story("Council cuts 40 jobs", "The council is to cut 45 jobs. It has 400 staff.")
    unsettled = reader.read([(story.headline, Article(story.body))] * 2)
    kept, settled = reader.refine(unsettled, [1])
    assert kept is unsettled[0] and kept.approximate and not settled.approximate
    assert 1e-4 < abs(settled.logit - kept.logit) < CLOSE_CALL
    steep = Decision({"number": {"exact": 10.0, "bias": -10 * kept.logit}, "support": {}})
    far, close = (Checker(reader, steep).check_valid([story], CheckOptions(at))[0] for at in (0.01, 0.5))
    assert far.score == 0.5 != close.score
    assert close.score == pytest.approx(expit(10 * (settled.logit - kept.logit)), abs=1e-4)


def test_nothing_to_run_gives_nothing(rough):
    assert rough.read([]) == []


def test_onnx_runtime_is_told_to_report_nothing_before_its_import(monkeypatch):
    class Watcher:
        def find_spec(self, name, *_):
            if name == "onnxruntime":
                raise ImportError(f"told: {os.environ.get('ORT_DISABLE_TELEMETRY')}")

    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    monkeypatch.setattr(sys, "meta_path", [Watcher(), *sys.meta_path])
    with pytest.raises(ImportError, match="told: 1"):
        compiled.open_session(b"")
    assert "onnxruntime" not in vars(compiled)


def test_an_article_is_parsed_once_for_its_edited_headlines_unless_it_is_huge():
    body = "The mill cut 150 jobs. "
    assert read_article(body) is read_article(body) is not read_article(body, True)
    assert read_article(body + " " * 60_000) is not read_article(body + " " * 60_000)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_checks_and_ends(checker):
    environment = {**os.environ, "OMP_NUM_THREADS": "2"}
    subprocess.run([sys.executable, "-c", FORKING], env=environment, check=True)
