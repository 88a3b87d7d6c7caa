"""One pass of distilling the base verifier into fewer layers: distil.py DATA WORK STUDENT TWINS LAYERS.

STUDENT holds student.json and the adapter so far. LAYERS, as in 0,1,3, are those to keep: the last pass's, or
fewer. WORK gets a verifier that a decision can name. Under torchrun, its processes share the pass.
"""

import json
import shutil
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random

import torch
from accelerate import PartialState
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


def kept_layers(weights, had, layers):
    """Of the weights of a model with the layers `had`, those that remain, numbered afresh."""
    kept = {}
    for name, weight in weights.items():
        before, found, after = name.partition(".layer.")
        place, _, rest = after.partition(".")
        if not found:
            kept[name] = weight
        elif had[int(place)] in layers:
            kept[f"{before}{found}{layers.index(had[int(place)])}.{rest}"] = weight
    return kept


def write_kept_layers(teacher, layers, folder):
    source = base_folder(teacher.config)
    whole = {f"base.{name}": weight for name, weight in load_file(source / "model.safetensors").items()}
    kept = kept_layers(merge(whole, trained_weights(teacher)), range(12), layers)
    kept = {name[5:]: weight.contiguous() for name, weight in kept.items() if name.startswith("base.")}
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


def main(data, work, folder, count, layers):
    record = json.loads((folder / "student.json").read_bytes())
    passes, teacher = record["passes"], reopen_verifier(TEACHER)
    state = PartialState(cpu=True)
    if state.is_main_process:
        write_kept_layers(teacher, layers, work / "kept")
        shutil.rmtree(work / "checkpoints", ignore_errors=True)
    state.wait_for_everyone()
    student = new_verifier(base_name=str(work / "kept"), adapted_layers=len(layers), word_layers=[1, 2])
    student.words.load_state_dict(teacher.words.state_dict())
    if passes:
        trained = kept_layers(load_file(folder / "trained.safetensors"), passes[-1]["layers"], layers)
        student.load_state_dict(student.state_dict() | trained)
    encode, seen = PairEncoder(work / "kept"), sum(earlier["twins"] for earlier in passes)
    examples = [
        make_example(twins, encode)
        for name, share in SHARES.items()
        for twins in _next_twins(SOURCES[name](data, Random(name)), int(seen * share), int(count * share))
    ]
    held_out = (pair for part in PARTS for pair in written(data, Random(0), part, held_out=True))
    dev = [make_example(pair, encode) for pair in islice(held_out, 120)]
    schedule = Schedule(seed=len(passes), epochs=1, batch_size=8, accumulation=2, learning_rate=7e-4)
    began = time.process_time()
    with in_8_bits(student), in_8_bits(teacher):
        fit(Distillation(student, teacher), examples, [], schedule, work / "checkpoints", collate_rows)
        if not state.is_main_process:
            return
        minutes = round(state.num_processes * (time.process_time() - began) / 60)
        spent = {"layers": layers, "twins": count, "core_minutes": minutes}
        passes.append(spent | {"held_out": held_out_scores(student, dev)})
    save_compact(student.config, trained_weights(student), work / "verifier")
    shutil.copy(work / "verifier" / "trained.safetensors", folder)
    (folder / "student.json").write_text(json.dumps(record, indent=2) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]), int(sys.argv[4]), json.loads(f"[{sys.argv[5]}]"))
