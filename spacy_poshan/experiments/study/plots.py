"""The study's pictures, drawn from each model's first seed."""

import math
import textwrap
from collections.abc import Callable
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from sklearn.manifold import TSNE
from sklearn.metrics import auc, roc_curve

from hf_poshan.runtime.atomic import whole_file

from ...render.overwrite import protect
from ...training.notices import notice
from .catalogue import MODELS
from .pairs import Corpus
from .published import FIGURE
from .runs import Run

_LINE = 92  # characters in a line of a heat map
Drawing = Callable[[Corpus, dict[str, Run]], Figure | None]


def draw_plots(corpus: Corpus, runs: dict[str, list[Run]], folder: Path) -> list[Path]:
    """Draw what these runs allow, and remove any older picture that they do not."""
    first = {name: found[0] for name, found in runs.items() if MODELS[name].group != "ablations"}
    drawings: dict[str, Drawing] = {
        "roc": _roc,
        "learning": _learning,
        "patterns": _patterns,
        "attention": _attention,
    }
    drawn = []
    for name, draw in drawings.items():
        protect(path := folder / f"{name}.png")
        if (figure := draw(corpus, first)) is None:
            notice(f"{path.name} is not drawn: these runs give too little for it")
            path.unlink(missing_ok=True)
            continue
        caption = textwrap.fill(f"Trained on {corpus.title}", int(14 * figure.get_figwidth()))
        figure.supxlabel(caption, fontsize=8, color="0.35", parse_math=False)
        with whole_file(path) as draft:
            figure.savefig(draft, dpi=100)
        drawn.append(path)
    return drawn


def _roc(corpus: Corpus, runs: dict[str, Run]) -> Figure | None:
    if not runs:
        return None
    figure = Figure((8.5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="0.6")
    labels = [pair.target for pair in corpus.splits["test"]]
    for name, run in reversed(runs.items()):
        false, true, _ = roc_curve(labels[: len(run["test"])], run["test"])
        style = "--" if name.endswith("-only") else "-"
        width = 2.2 if MODELS[name].group == "main" else 1.0
        axes.plot(false, true, style, lw=width, label=f"{MODELS[name].title} ({auc(false, true):.2f})")
    axes.set(
        xlabel="False positive rate", ylabel="True positive rate", title="ROC on the test split", aspect=1
    )
    figure.legend(loc="outside right center", title="Model (AUC)", frameon=False)
    return figure


def _learning(corpus: Corpus, runs: dict[str, Run]) -> Figure | None:
    histories = {name: run["history"] for name, run in runs.items() if run["history"]}
    if not histories:
        return None
    columns = min(4, len(histories))
    rows = math.ceil(len(histories) / columns)
    figure = Figure((max(6, 2.8 * columns), 0.5 + 2.4 * rows), layout="constrained")
    for place, (name, history) in enumerate(histories.items(), 1):
        axes = figure.add_subplot(rows, columns, place, xlabel="Update", ylabel="Loss")
        axes.set_title(MODELS[name].title, fontsize=10)
        for key, label in (("train_loss", "train"), ("dev_loss", "dev")):
            axes.plot(
                [check["step"] for check in history], [check[key] for check in history], ".-", label=label
            )
    figure.axes[0].legend(frameon=False)
    return figure


def _patterns(corpus: Corpus, runs: dict[str, Run]) -> Figure | None:
    patterns = runs["paper"]["extras"]["patterns"] if "paper" in runs else []
    if len(patterns) < 3:
        return None
    names, shares, vectors = zip(*patterns, strict=True)
    # The paper's settings for t-SNE.
    embedding = TSNE(perplexity=min(10, len(names) - 1), learning_rate=0.1, init="random", random_state=0)
    points = embedding.fit_transform(np.array(vectors))
    figure = Figure((9, 6.5), layout="constrained")
    axes = figure.subplots()
    dots = axes.scatter(
        points[:, 0], points[:, 1], c=shares, cmap="coolwarm", vmin=0, vmax=1, s=70, edgecolors="0.3"
    )
    for name, point in zip(names, points, strict=True):
        axes.annotate(
            name, point, (0, 7), textcoords="offset points", ha="center", fontsize=7, parse_math=False
        )
    axes.set(title="t-SNE of the cardinal pattern embeddings", xticks=[], yticks=[])
    axes.margins(0.08)
    figure.colorbar(dots, label="Share of the pattern's training pairs that are incongruent")
    return figure


def _attention(corpus: Corpus, runs: dict[str, Run]) -> Figure | None:
    heats = {name: runs[name]["extras"]["heat"] for name in ("ahde", "paper") if name in runs}
    if not heats:
        return None
    figure = Figure((9, 0.9 + 1.6 * len(heats)), layout="constrained")
    figure.suptitle(f"{FIGURE.headline}\n(the paper's example; darker words weigh more)", fontsize=10)
    shade = Normalize(0, max(weight for heat in heats.values() for unit in heat for _, weight in unit))
    for place, (name, heat) in enumerate(heats.items(), 1):
        axes = figure.add_subplot(len(heats), 1, place)
        axes.set_title(
            MODELS[name].title + (", which weighs whole paragraphs" if name == "ahde" else ""), loc="left"
        )
        _write_words(axes, heat, shade)
    return figure


def _write_words(axes: Axes, heat: list[list[tuple[str, float]]], shade: Normalize) -> None:
    line = 0
    for unit in heat:
        column = 0
        for word, weight in unit:
            if column + len(word) > _LINE:
                column, line = 0, line + 1
            box = {"facecolor": colormaps["Oranges"](0.75 * shade(weight)), "linewidth": 0, "pad": 2}
            axes.text(column, line, word, family="monospace", va="center", bbox=box)
            column += len(word) + 1
        line += 1
    axes.set(xlim=(0, _LINE + 8), ylim=(line - 0.4, -0.6))
    axes.axis("off")
