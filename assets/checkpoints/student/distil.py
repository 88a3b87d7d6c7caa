"""One pass of distilling the base verifier into half of its layers: distil.py DATA WORK STUDENT TWINS.

STUDENT holds student.json, which names the kept `layers`, and the adapter so far. WORK gets a verifier
that a decision can name.
"""

import json
import shutil
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, kl_div

from hf_poshan.runtime.adapters import merge, trained_weights
from hf_poshan.runtime.storage import save_compact
from hf_poshan.runtime.verifier_storage import base_folder, new_verifier, reopen_verifier
from hf_poshan.training.deberta_int8 import in_8_bits
from hf_poshan.training.loop import Schedule, fit
from spacy_poshan.checking.verifier.encoding import PairEncoder
from spacy_poshan.training.verifier.examples import collate_rows, make_example
from spacy_poshan.training.verifier.sources import PARTS, SOURCES, written
from spacy_poshan.training.verifier.train import _next_twins, held_out_scores

TEACHER = Path("hf_poshan/weights/default/verifier")
SHARES = {"stories": 0.36, "summaries": 0.16, "openings": 0.05, "desk": 0.08, "recent": 0.15}
SHARES |= {"published": 0.1, "number_edits": 0.05, "omissions": 0.02, "defacto": 0.03}
MATCHED = ((-1, -1), (-2, -3), (-3, -5))  # a state of the student's, and the teacher's that it learns


def write_kept_layers(teacher, layers, folder):
    source = base_folder(teacher.config)
    whole = {f"base.{name}": weight for name, weight in load_file(source / "model.safetensors").items()}
    kept = {}
    for name, weight in merge(whole, trained_weights(teacher)).items():
        parts = name.split(".")[1:]
        if "layer" in parts:
            if int(parts[3]) not in layers:
                continue
            parts[3] = str(layers.index(int(parts[3])))
        if name.startswith("base."):
            kept[".".join(parts)] = weight.contiguous()
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("model.*"), dirs_exist_ok=True)
    save_file(kept, folder / "model.safetensors")
    config = json.loads((source / "config.json").read_bytes()) | {"num_hidden_layers": len(layers)}
    (folder / "config.json").write_text(json.dumps(config))


class Distillation(torch.nn.Module):
    def __init__(self, student, teacher):
        super().__init__()
        self.student, self.teach, self.states = student, teacher.__call__, {}
        for name, model in (("student", student), ("teacher", teacher)):
            model.base.register_forward_hook(
                lambda _, __, output, name=name: self.states.update({name: output.hidden_states})
            )

    def forward(self, **batch):
        with torch.no_grad():
            theirs = self.teach(batch["input_ids"], batch["attention_mask"])
        ours = self.student(**batch, teacher_logits=theirs.logits)
        tokens, premise = batch["attention_mask"].bool(), batch["premise"].bool()
        claim = tokens & ~premise
        faults = binary_cross_entropy_with_logits(
            ours.word_logits[claim][:, 0], theirs.word_logits[claim][:, 0].sigmoid()
        )
        mends = (x.word_logits[..., 1].masked_fill(~premise, -1e4).log_softmax(-1) for x in (ours, theirs))
        loss = ours.loss + faults + 0.1 * kl_div(*mends, reduction="batchmean", log_target=True)
        for own, other in MATCHED:
            apart = 1 - cosine_similarity(self.states["student"][own], self.states["teacher"][other], -1)
            loss = loss + apart[premise].mean() + apart[claim].mean() + apart[:, 0].mean() / 2
        ours.loss = loss
        return ours


def main(data, work, folder, count):
    record = json.loads((folder / "student.json").read_bytes())
    passes, teacher = record["passes"], reopen_verifier(TEACHER)
    write_kept_layers(teacher, record["layers"], work / "kept")
    student = new_verifier(base_name=str(work / "kept"), adapted_layers=6, word_layers=[1, 2])
    student.words.load_state_dict(teacher.words.state_dict())
    if passes:
        student.load_state_dict(student.state_dict() | load_file(folder / "trained.safetensors"))
    encode, seen = PairEncoder(work / "kept"), sum(earlier["twins"] for earlier in passes)
    examples = [
        make_example(twins, encode)
        for name, share in SHARES.items()
        for twins in _next_twins(SOURCES[name](data, Random(name)), int(seen * share), int(count * share))
    ]
    held_out = (pair for part in PARTS for pair in written(data, Random(0), part, held_out=True))
    dev = [make_example(pair, encode) for pair in islice(held_out, 120)]
    schedule = Schedule(seed=len(passes), epochs=1, batch_size=6, accumulation=3, learning_rate=1e-3)
    began = time.monotonic()
    with in_8_bits(student), in_8_bits(teacher):
        shutil.rmtree(work / "checkpoints", ignore_errors=True)
        fit(Distillation(student, teacher), examples, [], schedule, work / "checkpoints", collate_rows)
        minutes = round((time.monotonic() - began) / 60)
        passes.append({"twins": count, "minutes": minutes, "held_out": held_out_scores(student, dev)})
    save_compact(student.config, trained_weights(student), work / "verifier")
    shutil.copy(work / "verifier" / "trained.safetensors", folder)
    (folder / "student.json").write_text(json.dumps(record, indent=2) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]), int(sys.argv[4]))
