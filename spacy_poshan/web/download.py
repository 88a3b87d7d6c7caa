"""The desk as a spreadsheet of labels: a row for each headline, with what the editor decided."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from ..render.rows import COLUMNS, WHOLE_STORY
from ..render.spreadsheet import write_csv
from ..render.workbook import write_workbook
from ..types import Failure, Label, RecordId, Verdict

_LABELS: dict[str, Label] = {"dismissed": "congruent", "flagged": "incongruent"}
#: What a download has beside the columns of `poshan check`.
_ADDED = ("decision", "original_headline", "corrected_from", "source", "body")


class _Headline(BaseModel):
    text: str
    #: As the file had it.
    original: str = ""
    #: An earlier wording that was flagged.
    wrong: str = ""
    decision: Literal["", "dismissed", "flagged"] = ""
    #: Its line of JSONL, if it has been checked as it stands.
    result: dict[str, Any] = {"error": "not checked yet"}


class _Story(BaseModel):
    headlines: list[_Headline]
    body: str
    id: RecordId = None
    source: str = ""
    meta: dict[str, Any] = {}
    display: dict[str, str] = {}


class Desk(BaseModel):
    stories: list[_Story]
    format: Literal["csv", "xlsx"]


def spreadsheet(desk: Desk) -> bytes:
    results = (result for story in desk.stories for result in _results(story))
    with io.BytesIO() as data, io.TextIOWrapper(data, "utf-8", "backslashreplace", newline="") as text:
        if desk.format == "csv":
            write_csv(results, text, longest=None, whole_story=True)  # labels need their whole article
            text.flush()
        else:
            write_workbook(results, data, whole_story=True)
        return data.getvalue()


def own_columns(meta: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """A row's own columns, and, if the file is a download, the review of its headline."""
    if not {"decision", "original_headline", "corrected_from"} <= meta.keys():
        return dict(meta), {}
    review = {
        "decision": meta["decision"] if str(meta["decision"]) in _LABELS else "",
        "original": meta["original_headline"],
        "wrong": meta["corrected_from"],
    }
    ours = (*COLUMNS, *_ADDED, *WHOLE_STORY * (meta.keys() >= set(WHOLE_STORY)))
    own = {name.removeprefix("meta."): meta[name] for name in meta if name not in ours}
    return own, {name: str(value) for name, value in review.items() if value}


def _results(story: _Story) -> Iterator[Verdict | Failure]:
    """What was not checked gets no label."""
    own = {f"meta.{name}" if name.lower() in _ADDED else name: value for name, value in story.meta.items()}
    own |= {name if name in own else f"display.{name}": text for name, text in story.display.items()}
    for headline in story.headlines:
        line = headline.result
        problem = line.get("error") or line.get("notice")
        is_mended = not problem and line["label"] == "congruent" and headline.decision != "flagged"
        original = headline.original if headline.original != headline.text else ""
        wrong = headline.wrong if is_mended and headline.wrong != headline.text else ""
        added = (headline.decision, original, wrong, story.source, story.body)
        meta = dict(zip(_ADDED, added, strict=True)) | own
        if problem:
            yield Failure(story.id, problem, headline.text, candidate=line.get("candidate"), meta=meta)
        else:
            label = _LABELS.get(headline.decision, line["label"])
            yield replace(Verdict.from_dict(line), id=story.id, label=label, meta=meta)
