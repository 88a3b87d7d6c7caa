"""A summary's lines as plain text, with how deep each stands in its Markdown."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

from ..words import bare_words

STOP = re.compile(r"[.!?:…]['\"’”)]*\Z")
_MARKDOWN = MarkdownIt("zero").enable(["heading", "list", "blockquote", "emphasis", "link", "escape"])
_LINE = re.compile(r"(?P<indent>[^\S\n]*+)(?P<text>\S.*)")
#: Those that Markdown lacks. A table's row is read as a list's item.
_BULLET = re.compile(r"\A(?:[•◦▪‣●·|]|\d\ufe0f?\u20e3|(?:[–—]|\(\d\d?\)|\(?[a-z]\))(?= ))")
#: "300. That is the toll", a linked citation, and ">150 jobs".
_NOT_MARKUP = re.compile(r"(?<=\d{3})\.|\[(?=\d+\]\()|>(?=[$£€]?\d)")
_WRAPPED = 60  # characters; a shorter line was broken on purpose


class Line(NamedTuple):
    text: str
    #: Where each character stands in the summary.
    offsets: list[int]
    #: -1 for a heading, 0 for prose, and more for what is in a list the further it is indented.
    depth: int


def plain_lines(summary: str, hidden: set[int]) -> list[Line]:
    """The lines without their markup and the `hidden` characters. Wrapped lines are joined."""
    lines: list[Line] = []
    for found in _LINE.finditer(summary):
        tokens = _MARKDOWN.parse(_NOT_MARKUP.sub(r"\\\g<0>", _BULLET.sub("- ", found["text"])))
        offsets: list[int] = []
        at = found.start()
        for piece in (child.content for token in tokens for child in token.children or ()):
            if (start := summary.find(piece, at, found.end())) < 0:
                offsets = []
                break
            offsets += range(start, at := start + len(piece))
        offsets = [at for at in offsets or range(*found.span("text")) if at not in hidden]
        text = "".join(summary[at] for at in offsets).rstrip().rstrip("| ")
        if not bare_words(text):
            continue
        last = lines[-1] if lines else Line("", [], -1)
        is_heading, is_item = tokens[0].type == "heading_open", "list" in tokens[0].type
        is_open = last.depth >= 0 and not (is_heading or is_item or STOP.search(last.text))
        is_next = is_open and summary.count("\n", last.offsets[-1], found.start()) == 1
        if is_next and (text[:1].islower() or len(last.text) >= _WRAPPED):
            joined = [*last.offsets, found.start() - 1, *offsets[: len(text)]]
            lines[-1] = Line(f"{last.text} {text}", joined, last.depth)
        else:
            is_inside = last.depth > 0 and (is_next or found["indent"])  # a paragraph of the item above
            depth = 1 + len(found["indent"]) if is_item else last.depth + is_next if is_inside else 0
            lines.append(Line(text, offsets[: len(text)], -1 if is_heading else depth))
    return lines
