"""Where the public corpora come from: pinned addresses, with SHA-256 sums where they are known."""

from dataclasses import dataclass
from pathlib import Path

_CHECKOUT = Path(__file__).parents[3]
#: An installed copy has no assets of its own, and finds them in the project that it is run from.
SAMPLE = (_CHECKOUT if (_CHECKOUT / "project.yml").exists() else Path()) / "assets" / "sample.jsonl"

_RAW = "https://raw.githubusercontent.com"
_NUMHG = f"{_RAW}/ArrowHuang/NumHG/8af1da4f92bfc62bc7edf937f6546d2633d383c7/Dataset"
_ALLSIDES = "https://codeload.github.com/ramybaly/Article-Bias-Prediction/tar.gz"
_FNC1 = f"{_RAW}/FakeNewsChallenge/fnc-1/29d473af2d15278f0464d5e41e4cbe7eb58231f2"
_CLEF = "https://codeload.github.com/apepa/clef2019-factchecking-task1/tar.gz"
_CLAIMBUSTER = "https://zenodo.org/record/3609356/files"


@dataclass(frozen=True)
class Upstream:
    url: str
    sha256: str | None = None

    @property
    def place(self) -> str:
        return self.url.removeprefix("https://")

    @property
    def asset(self) -> str:
        """Where project.yml has `spacy project assets` put it, under the corpora's folder."""
        return f"upstream/{self.place}"


UPSTREAM = {
    "numhg": [
        Upstream(f"{_NUMHG}/fold-{fold}/{part}.csv")
        for fold in range(1, 6)
        for part in ("train", "val", "test")
    ],
    "allsides": [Upstream(f"{_ALLSIDES}/ced8111a720948e6a410e52031ace99c4e53f096")],
    "fnc1": [
        Upstream(f"{_FNC1}/{name}.csv", sha256)
        for name, sha256 in {
            "train_bodies": "f1960cf7aa6972a9308aedbd3b393ab773893604d7d323378b75f66112f0c27a",
            "train_stances": "89d2e76db8ddb3a68d9dc7e572bc84c3cba7fb61827b3ee10925885245d7d167",
            "competition_test_bodies": "60c9eeb15b904764d2e6512eaea31c6edf148206867284a281e11c29c9919046",
            "competition_test_stances": "39d5c2572e61d2f65116fdd20183aeff533abaf26134078966c337e6a8ec3329",
        }.items()
    ],
    "clef2019": [Upstream(f"{_CLEF}/7d463336897ad1f870cb6a481953b94550c788a7")],
    "claimbuster": [Upstream(f"{_CLAIMBUSTER}/{name}.csv") for name in ("crowdsourced", "groundtruth")],
}
