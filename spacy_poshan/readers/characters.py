"""Characters that parsers refuse or that fonts stand in for, and XML that is safe to parse."""

import re

import lxml.etree

from ..errors import InputError

SUPERSCRIPTS = str.maketrans("0123456789−-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_GREEK = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
#: The signs of the Symbol font, by the private codes under which Word keeps them.
SYMBOLS = dict(enumerate(f" !∀#∃%&∋()*+,−./0123456789:;<=>?≅{_GREEK}", 0xF020))
SYMBOLS |= dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xF0A0)) | dict(enumerate("®©™∏√⋅", 0xF0D2))
CDATA = r"(<!\[CDATA\[.*?(?:\]\]>|\Z))"
_BARE_AMPERSAND = re.compile(rf"{CDATA}|&(?!#?\w{{1,32}};)", re.DOTALL)
_LONG_ENTITY = re.compile(r"""<!ENTITY\s+[^\s>]+\s+(?:"[^"]{30}|'[^']{30})""")
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCES = re.compile(r"(?:&#(?:[xX][0-9a-fA-F]+|[0-9]+);?)+")


def mend_xml(text: str) -> str:
    """XML without the slips that programs often make. Raises an `InputError` if it could swell."""
    if _LONG_ENTITY.search(text):
        raise InputError("the file defines long XML entities, which could unpack without limit")
    return mend_characters(_BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text))


def parse_xml(data: bytes, encoding: str | None = None) -> lxml.etree._Element:
    """The tree, whose tags have no namespaces. No entity is expanded, and nothing else is opened."""
    options = {"resolve_entities": False, "remove_comments": True, "remove_pis": True}
    root = lxml.etree.fromstring(data, lxml.etree.XMLParser(encoding=encoding, **options))
    for element in root.iter("*"):
        element.tag = element.tag.rpartition("}")[2]
    return root


def mend_characters(markup: str) -> str:
    """HTML or XML with only the characters that XML allows, whether typed or given by number."""
    return _CONTROL.sub(" ", _REFERENCES.sub(_mend_references, markup))


def _mend_references(found: re.Match[str]) -> str:
    """Many programs write an emoji as the two halves of its UTF-16 form."""
    numbers = (number.lstrip("0")[:9] or "0" for number in re.findall(r"#(\w+)", found[0].lower()))
    codes = (int(number[1:], 16) if number[0] == "x" else int(number) for number in numbers)
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return "".join(f"&#{ord(character)};" for character in _CONTROL.sub(" ", text))
