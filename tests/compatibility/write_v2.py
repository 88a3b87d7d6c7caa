"""Writes v2.tar.xz. It runs only against commit 4b67367, from the root of that checkout, and needs Chromium:

    PYTHONPATH=. python PATH/TO/write_v2.py

The archive is a record of what that commit stored. Add to it if need be, but never with later code.
"""

import csv
import json
import os
import re
import shutil
import tarfile
import tempfile
import threading
from dataclasses import asdict, replace
from pathlib import Path

import spacy
import torch
import transformers
from playwright.sync_api import expect, sync_playwright
from safetensors.torch import load, save, save_file
from spacy.tokens import DocBin
from spacy_poshan.checking.fusion import Fusion
from tokenizers import BertWordPieceTokenizer
from typer.testing import CliRunner

from hf_poshan.runtime.adapters import trained_weights
from hf_poshan.runtime.folders import fusion_file
from hf_poshan.runtime.storage import load_model, save_compact
from hf_poshan.runtime.verifier_storage import load_verifier, new_verifier
from spacy_poshan.checking.checker import Checker
from spacy_poshan.checkworthy.model import Weights
from spacy_poshan.checkworthy.ranker import Ranker
from spacy_poshan.cli.app import app
from spacy_poshan.pipeline import PoshanProcessor
from spacy_poshan.training.exact import calibration
from spacy_poshan.training.verifier import student
from spacy_poshan.web.app import create_app
from spacy_poshan.web.models import Models
from spacy_poshan.web.server import address, listen, make_server
from spacy_poshan.web.turns import Turns

RELEASE = Path.cwd()
BODY = "The Halden mill will cut 150 jobs in March, its owner Edda Quill said. She blamed timber prices."
HEADLINES = [
    "Halden mill to cut 150 jobs in March",
    "Halden mill to cut 900 jobs",
    "Halden mill to cut jobs in June, says Edda Quil",
]
DEBATE = "MARSH: Thank you. Fares rose by 12 percent.\nVANE: We built 300 homes last year."
SIZES = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8, "initializer_range": 0.3}
DEBERTA = {
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "position_buckets": 8,
    "max_relative_positions": 32,
    "pos_att_type": ["p2c", "c2p"],
    "norm_rel_ebd": "layer_norm",
    "id2label": dict(enumerate(("entailment", "neutral", "contradiction"))),
}
TRAIN = """[model]
encoder_name = "encoder"
adapter_rank = 2
hidden_size = 4
pattern_size = 4
guides = ["phrase", "headline"]
[data]
corpora = ["numhg"]
rounds = 1
held_out = 0.3
[schedule]
epochs = 2
batch_size = 8
workers = 0
"""
STUDY = """[corpus]
dev = 0.2
test = 0.2
pairs = 20
[models]
encoder = "encoder"
hidden_size = 4
mean_guides = true
[schedule]
epochs = 1
updates = 2
"""
RECORDS = """async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("poshan"));
    return JSON.stringify(await done(database.transaction("desk").objectStore("desk").getAll()));
}"""


def poshan(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def write_table(name, *rows):
    Path(name).parent.mkdir(exist_ok=True)
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def write_inputs(sample):
    """The stories, and two tiny pretrained models."""
    rows = ((f"story-{at}", text, BODY, "city") for at, text in enumerate(HEADLINES))
    write_table("stories.csv", ("id", "headline", "body", "desk"), *rows)
    write_table("numhg/train.csv", ("summary", "text"), *((s["headline"], s["body"]) for s in sample))
    twins = ((f"{'No ' * n}{s['headline']}", s["body"], n) for s in sample[:12] for n in (0, 1))
    write_table("labelled.csv", ("headline", "body", "label"), *twins)
    words = sorted(set(re.findall(r"\w+", f"{HEADLINES} {BODY} {sample[:4]}".lower())))
    pieces = {piece: at for at, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    encoder = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **SIZES)
    base = transformers.DebertaV2Config(vocab_size=len(pieces), num_hidden_layers=2, **SIZES, **DEBERTA)
    transformers.BertModel(encoder).save_pretrained("encoder")
    transformers.DebertaV2ForSequenceClassification(base).save_pretrained("base")
    for folder in ("encoder", "base"):
        transformers.BertTokenizer(pieces).save_pretrained(folder)
        BertWordPieceTokenizer(pieces).save(f"{folder}/tokenizer.json")


def write_models():
    """`cascade` is laid out as the default model was, and `two` as `accurate`, with their fusions."""
    Path("train.toml").write_text(TRAIN)
    calibration.ITERATIONS, student._WIDTH = 20, 2
    poshan("train --config train.toml --data . -o cascade")
    tuned = new_verifier(base_name="base", adapter_rank=2, adapted_layers=1, word_layers=[1])
    weights = {name: weight + torch.randn_like(weight) / 8 for name, weight in trained_weights(tuned).items()}
    save_compact(tuned.config, weights, Path("cascade/verifier"))
    shutil.copytree("cascade", "two")
    skimmer = student._Network(SIZES["hidden_size"]).weights
    save_file({name: w.detach() for name, w in skimmer.items()}, "cascade/verifier/student.safetensors")
    Fusion.load(fusion_file("default")).save(Path("cascade/fusion.json"))
    Path("two/large-verifier").mkdir()
    untuned = new_verifier(base_name="base", adapted_layers=0, word_layers=[])
    untuned.config.to_json_file("two/large-verifier/config.json")
    replace(Fusion.load(fusion_file("accurate")), doubt=(0.0, 1.0)).save(Path("two/fusion.json"))
    poshan("finetune labelled.csv --model cascade --verifier -o tuned")
    poshan("export export --model cascade")


def write_logits():
    """Beside each network's folder, its inputs and its logits."""
    for name in ("cascade", "two", "tuned", "export"):
        inputs = dict(PoshanProcessor.from_pretrained(name)(HEADLINES, [BODY] * 3))
        save_file({**inputs, "logits": load_model(name)(**inputs).logits.detach()}, f"{name}.safetensors")
        for part in Fusion.load(Path(name, "fusion.json")).verifiers:
            tokenizer = transformers.AutoTokenizer.from_pretrained("base")
            inputs = dict(tokenizer([BODY] * 3, HEADLINES, padding=True, return_tensors="pt"))
            output = load_verifier(Path(name, part))[0].float()(**inputs)
            save_file(inputs | {k: v.detach() for k, v in output.items()}, f"{name}-{part}.safetensors")


def write_results():
    columns = "--keep desk --model cascade --reference"
    for ending in ("jsonl", "parquet"):
        poshan(f"check stories.csv {columns} -o results.{ending}")
    rows = [{"headlines": HEADLINES[:2], "body": BODY}, {"headline": "Fermeture de l'usine", "body": "Oui."}]
    Path("candidates.json").write_text(json.dumps(rows))
    poshan("check candidates.json --model cascade --reference --strict -o candidates.jsonl")


def write_pipeline():
    """The ranker is the shipped one with its adapter cut to rank 1, so that it packs small."""
    ranker = Weights.load()
    adapter = load(ranker.adapter)
    for name, weight in adapter.items():
        if name.endswith((".up", ".down")):
            (weight.T if name.endswith(".up") else weight)[1:] = 0
    replace(ranker, adapter=save(adapter)).save(Path("ranker"))
    nlp = spacy.blank("en")
    nlp.add_pipe("cardinal_quantities")
    nlp.add_pipe("headline_check", config={"model": "cascade", "threshold": 0.6})
    nlp.add_pipe("check_worthiness", config={"model": "ranker"})
    nlp.to_disk("pipeline")
    docs = list(nlp.pipe(f"{headline}\n\n{BODY}" for headline in HEADLINES))
    DocBin(docs=docs, store_user_data=True).to_disk("docs.spacy")
    views = [
        {
            "verdict": doc._.verdict.to_dict(),
            "quantities": [asdict(span._.quantity) for span in doc.spans["quantities"]],
            "claims": [[span.text, span._.check_worthiness] for span in doc._.claims],
        }
        for doc in docs
    ]
    Path("docs.json").write_text(json.dumps(views))


def write_desk(page):
    """One story is mended, one dismissed, and one left as it came. A debate is ranked."""
    page.locator("#check [type=file]").set_input_files("stories.csv")
    expect(page.locator(".row")).to_have_count(3)
    expect(page.locator(".row .about b", has_text="Waiting")).to_have_count(0)
    page.locator(".row", has_text="Quil").click()
    page.get_by_role("button", name="Dismiss the flag").click()
    page.locator(".row", has_text="900").click()
    page.fill("#headline", "Halden mill will cut 150 jobs")
    expect(page.locator(".card .headline")).to_have_text("Halden mill will cut 150 jobs")
    for format in ("CSV", "XLSX"):
        with page.expect_download() as event:
            page.get_by_role("button", name=f"Download {format}").click()
        event.value.save_as(f"desk.{format.lower()}")
    page.get_by_role("tab", name="Rank claims").click()
    page.fill("#transcript", DEBATE)
    page.press("#transcript", "Control+Enter")
    expect(page.locator(".claim")).to_have_count(3)
    page.get_by_role("tab").first.click()
    Path("desk.json").write_text(page.evaluate(RECORDS))


def in_browser(work):
    models = Models(Checker.load("cascade"), Ranker.load("ranker"), "cascade")
    server = make_server(create_app(models, Turns(), None))
    with listen("127.0.0.1", 0) as listener, sync_playwright() as playwright:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address(listener))
        work(page)
        server.should_exit = True
        thread.join()


def write_study():
    Path("study.toml").write_text(STUDY)
    poshan("derive sample --config study.toml -o corpus")
    poshan("study train corpus svm default default-no-cohesion --seeds 3 --config study.toml --runs runs")
    poshan("study evaluate corpus --config study.toml --runs runs -o study-results")
    for folder in ("runs/cache", "runs/models"):
        shutil.rmtree(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        torch.manual_seed(0)
        expect.set_options(timeout=60_000)
        write_inputs(list(map(json.loads, (RELEASE / "assets/sample.jsonl").read_text().splitlines())))
        write_models()
        write_logits()
        write_results()
        write_pipeline()
        in_browser(write_desk)
        write_study()
        with tarfile.open(Path(__file__).with_name("v2.tar.xz"), "w:xz") as archive:
            archive.add(".", filter=lambda item: item.replace(uid=0, gid=0, uname="", gname="", deep=False))
