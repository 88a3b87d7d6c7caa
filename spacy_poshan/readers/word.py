"""The text of a Word document (.docx), with tracked changes as accepted."""

import email
import email.policy
import html
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

import lxml.etree
from lxml.builder import E
from lxml.etree import _Element

from ..errors import InputError
from .archive import check_archive
from .characters import SUPERSCRIPTS, SYMBOLS, parse_xml
from .encoding import decode
from .stories.markup import blocks, parse_fragment

_MAX_PART = 64_000_000
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
#: Deleted, moved away, formatting as it was before a change, and the second copy of each text box.
_GONE = ("del", "moveFrom", "rPrChange", "pPrChange", "Fallback")
#: What stands before and after each part of an equation, when it is written on one line.
_EQUATION = {"num": (" ", ""), "den": ("/", ""), "d": ("(", ")"), "rad": (" √", ""), "mr": (" ", " ")}
_SETTINGS = lxml.etree.XPath("name | basedOn | pPr/* | rPr/* | rPrDefault/rPr/*")
_Settings = dict[str, str]
_Styles = dict[str, _Settings]


class Paragraph(NamedTuple):
    """`style` is a name such as "heading 1". `size` is in half points, and a little more if bold."""

    text: str
    style: str = ""
    size: float = 0


def paragraphs(data: bytes) -> list[str]:
    """Line breaks and tabs stay. A table's row is one paragraph, with tabs between its cells."""
    return [paragraph.text for paragraph in styled_paragraphs(data)]


def styled_paragraphs(data: bytes) -> list[Paragraph]:
    """Without comments, notes, page headers and text that is hidden or struck out."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_archive(archive)
            (main,) = _targets(archive, "", "officeDocument").values()
            (body,) = parse_xml(_part(archive, main)).iterchildren("body")
            if chunks := list(body.iter("altChunk")):
                targets = _targets(archive, main, "aFChunk")
                for chunk in chunks:
                    chunk.extend(_imported(archive, targets.pop(_value(chunk, "id"))))
            has_styles = "word/styles.xml" in archive.namelist()
            styles = _styles(parse_xml(_part(archive, "word/styles.xml")) if has_styles else E.styles())
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and lxml each have their own
        advice = "if it has a password or an older format, save it again as .docx"
        raise InputError(f"not a readable Word document; {advice}") from error
    _accept_changes(body)
    for part in list(body.iter(*_EQUATION)):
        part[:] = [E.r(E.t(_EQUATION[part.tag][0])), *part, E.r(E.t(_EQUATION[part.tag][1]))]
    return [paragraph for paragraph in _blocks(body, styles) if paragraph.text.strip()]


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > _MAX_PART:
        raise InputError(f"the document unpacks to more than the limit of {_MAX_PART:,} bytes")
    return archive.read(name)


def _targets(archive: zipfile.ZipFile, part: str, kind: str) -> dict[str, str]:
    """The names of the parts of one kind that a part refers to, by id."""
    folder, name = posixpath.split(part)
    links = parse_xml(_part(archive, posixpath.join(folder, f"_rels/{name}.rels")))
    wanted = (link for link in links if link.get("Type").endswith(f"/{kind}"))
    return {link.get("Id"): posixpath.join(folder, link.get("Target")).lstrip("/") for link in wanted}


def _imported(archive: zipfile.ZipFile, name: str) -> Iterator[_Element]:
    """The paragraphs of a page or text file that Word merges in when it opens the document."""
    data = _part(archive, name)
    if data.startswith((b"PK\3\4", b"{\\rtf")) or "/media/" in name:
        raise InputError("it holds another document: open it in Word and save it again")
    mail = name.endswith((".mht", ".mhtml")) and email.message_from_bytes(data, policy=email.policy.default)
    text = part.get_content() if mail and (part := mail.get_body(("html",))) else decode(data)
    page = parse_fragment(html.escape(text).replace("\n", "<br>") if name.endswith(".txt") else text)
    for holder, line in blocks(page):
        yield E.p(E.pPr(E.name(val=holder.tag.replace("h", "heading "))), E.r(E.t(line)))


def _styles(root: _Element) -> _Styles:
    """Each style's settings, with those that it inherits. The document's own defaults are under ""."""
    own = {_value(style, "styleId"): _settings(style) for style in root.iter("style")}
    styles = own
    for _ in range(10):
        styles = {key: styles.get(style.get("basedOn", ""), {}) | style for key, style in own.items()}
    return styles | {"": _settings(next(root.iter("docDefaults"), root)) | styles.get("Normal", {})}


def _accept_changes(body: _Element) -> None:
    for mark in list(body.iter("del", "moveFrom")):
        settings = mark.getparent()
        owner = settings.getparent()
        if settings.tag == "trPr" and owner is not body:
            owner.tag = "del"  # the whole row
        elif settings.tag == "rPr" and owner.tag == "pPr":
            owner.append(E.joined())  # the paragraph's end is deleted: the next one runs on
    lxml.etree.strip_elements(body, *_GONE)


def _blocks(parent: _Element, styles: _Styles) -> Iterator[Paragraph]:
    carried: list[str] = []
    for child in parent:
        if child.tag == "tr":
            cells = ("\n".join(p.text for p in _blocks(cell, styles)) for cell in child)
            yield Paragraph("\t".join(filter(str.strip, cells)), "table row")
        elif child.tag == "p":
            own = _settings(child)
            style = styles[""] | styles.get(key := own.get("pStyle", ""), {"name": key}) | own
            runs = list(_runs(child, style, styles))
            carried += (text for _, text, _ in runs)
            if "joined" not in own and style.get("framePr") not in ("drop", "margin"):  # nor a drop cap
                size = min((size for _, text, size in runs if text.strip()), default=0)
                yield Paragraph("".join(carried), style.get("name", "").lower(), size)
                carried = []
            for run, _, _ in runs:  # text boxes
                yield from _blocks(run, styles)
        else:
            yield from _blocks(child, styles)
    if carried:
        yield Paragraph("".join(carried))


def _runs(parent: _Element, base: _Settings, styles: _Styles) -> Iterator[tuple[_Element, str, float]]:
    """Each run that shows, with its text and size."""
    for run in parent:
        if run.tag != "r":
            yield from _runs(run, base | {"vertAlign": "superscript"} if run.tag == "sup" else base, styles)
            continue
        own = _settings(run)
        style = base | styles.get(own.get("rStyle", "none"), {}) | own
        on = {name for name, value in style.items() if value not in ("0", "false", "off")}
        if on.isdisjoint(("vanish", "strike", "dstrike")):
            text = "".join(_text(item, style.get("rFonts", "")) for item in run)
            size = int(style["sz"]) if style.get("sz", "").isdecimal() else 20
            is_raised = style.get("vertAlign") == "superscript"
            yield run, text.translate(SUPERSCRIPTS) if is_raised else text, size + 0.5 * ("b" in on)


def _text(item: _Element, font: str) -> str:
    text = (item.text or "") if item.tag == "t" else _CHARACTERS.get(item.tag, "")
    if item.tag == "sym" and re.fullmatch("[0-9A-Fa-f]{2,4}", code := _value(item, "char")):
        text, font = chr(int(code, 16)), _value(item, "font")
    if font == "Symbol":
        text = re.sub("[ -ÿ]", lambda sign: chr(0xF000 + ord(sign[0])), text).translate(SYMBOLS)
    return re.sub("[\uf000-\uf0ff]", " ", text).replace("\xad", "")  # a picture, as in Wingdings


def _settings(element: _Element) -> _Settings:
    return {setting.tag: _value(setting, "val", "ascii", "dropCap") for setting in _SETTINGS(element)}


def _value(element: _Element, *names: str) -> str:
    """An attribute's, whatever its namespace: strict and transitional documents differ in it."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] in names), "")
