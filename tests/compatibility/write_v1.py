"""Writes v1.tar.xz. It runs only against release 0.1.0, from the root of that checkout:

    PYTHONPATH=. python PATH/TO/write_v1.py

The archive is a record of what that release stored. Add to it if need be, but never with later code.
"""

import csv
import json
import os
import re
import shutil
import tarfile
import tempfile
from dataclasses import asdict
from pathlib import Path

import spacy
import torch
from hf_poshan.adapters import trained_weights
from hf_poshan.storage import load_model, new_model, save_compact
from safetensors.torch import save_file
from spacy.tokens import DocBin
from spacy_poshan.cli.loading import ModelChoice
from spacy_poshan.cli.ray_engine.run import result_settings
from spacy_poshan.io.options import ReadOptions
from spacy_poshan.io.results import Format
from spacy_poshan.io.shards import ResultFolder, plan_shards
from tokenizers import BertWordPieceTokenizer
from transformers import AutoModel, BertConfig, BertModel, BertTokenizer
from typer.testing import CliRunner

from spacy_poshan.cli.app import app
from spacy_poshan.pipeline import PoshanProcessor

RELEASE = Path.cwd()
BODY = "The Halden mill will cut 150 jobs in March. Its owner blamed the price of timber."
STORIES = [
    {"id": "sound", "headline": "Halden mill to cut 150 jobs", "body": BODY},
    {"id": "wrong", "headline": "Halden mill to cut 900 jobs", "body": BODY},
]
TRAIN = """[model]
encoder_name = "encoder"
adapter_rank = 2
hidden_size = 4
pattern_size = 4
[lessons]
corpora = ["numhg"]
rounds = 2
held_out = 0.3
[shares]
stray = 0.5
denied = 0.9
[schedule]
epochs = 3
batch_size = 8
learning_rate = 3e-3
workers = 0
[judging]
number = 0.9
"""
STUDY = """[corpus]
dev = 0.2
test = 0.2
pairs = 20
[models]
encoder = "encoder"
hidden_size = 4
[schedule]
epochs = 1
clip = 5
"""


def poshan(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def write_encoder(sample):
    text = " ".join(f"{story['headline']} {story['body']}" for story in STORIES + sample[:8])
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(re.findall(r"\w+", text.lower())))]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained("encoder")
    vocabulary = {piece: index for index, piece in enumerate(pieces)}
    BertTokenizer(vocabulary).save_pretrained("encoder")
    BertWordPieceTokenizer(vocabulary).save("encoder/tokenizer.json")


def write_models(sample):
    Path("numhg").mkdir()
    with Path("numhg/train.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("summary", "text"), *((s["headline"], s["body"]) for s in sample)])
    Path("train.toml").write_text(TRAIN)
    poshan("train --config train.toml --data . -o compact")
    poshan("export export --model compact")
    for name, settings in (("paper", {"preset": "paper"}), ("cohesion", {"fit_size": 3, "adapter_rank": 0})):
        model = new_model(encoder_name="encoder", hidden_size=4, pattern_size=4, **settings)
        model.config.encoder_name = "encoder"
        save_compact(model.config, trained_weights(model), Path(name))
    for name in ("compact", "paper", "cohesion"):
        inputs = dict(PoshanProcessor.from_pretrained(name)([s["headline"] for s in STORIES], [BODY] * 2))
        if name == "cohesion":
            inputs["paragraph_fits"] = torch.rand(2, 4, 3)
        save_file({**inputs, "logits": load_model(name)(**inputs).logits.detach()}, f"{name}.safetensors")
    AutoModel.from_pretrained("export").save_pretrained("saved-by-transformers")


def write_results():
    Path("archive").mkdir()
    source = Path("archive/stories.jsonl")
    source.write_text("".join(json.dumps(story) + "\n" for story in STORIES))
    os.utime(source, (10**9, 10**9))  # a receipt holds this time, and whole seconds survive the archive
    poshan(f"check {source} -o default.jsonl")
    for name in ("compact", "paper"):
        poshan(f"check {source} --model {name} --reference -o {name}.jsonl")
    choice, options, output = ModelChoice("compact"), ReadOptions(), Path("ray-results")
    folder = ResultFolder(output, Format.JSONL, result_settings(choice, options))
    folder.prepare()
    for shard in plan_shards([source.parent], [source], output, Format.JSONL):
        folder.write(shard, choice.load().check(shard.stories(options)))


def write_pipeline():
    nlp = spacy.blank("en")
    for name in ("cardinal_quantities", "cardinal_patterns", "headline_check", "check_worthiness"):
        nlp.add_pipe(name, config={"model": "compact"} if name == "headline_check" else {})
    nlp.to_disk("pipeline")
    docs = list(nlp.pipe(f"{story['headline']}\n\n{BODY}" for story in STORIES))
    DocBin(docs=docs, store_user_data=True).to_disk("docs.spacy")
    views = [
        {
            "verdict": doc._.verdict.to_dict(),
            "quantities": [asdict(span._.quantity) for span in doc.spans["quantities"]],
            "triplets": doc._.cardinal_triplets,
            "claims": [[span.text, span._.check_worthiness] for span in doc._.claims],
        }
        for doc in docs
    ]
    Path("docs.json").write_text(json.dumps(views))


def write_study():
    Path("study.toml").write_text(STUDY)
    poshan("derive sample --config study.toml -o corpus")
    poshan("study train corpus paper default --config study.toml --runs runs")
    poshan("study evaluate corpus --config study.toml --runs runs -o study-results")
    shutil.rmtree("runs/cache")


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    torch.manual_seed(0)
    stories = [json.loads(line) for line in (RELEASE / "assets/sample.jsonl").read_text().splitlines()]
    write_encoder(stories)
    write_models(stories)
    write_results()
    write_pipeline()
    write_study()
    with tarfile.open(Path(__file__).with_name("v1.tar.xz"), "w:xz") as archive:
        archive.add(".", filter=lambda member: member.replace(uid=0, gid=0, uname="", gname="", deep=False))
