"""What is known of names before any article is read: other names of places and bodies, and nicknames."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from nicknames import NickNamer

KNOWN_NAMES = Path(__file__).parents[3] / "lang" / "en" / "known_names.txt"
PROPER_WORDS = KNOWN_NAMES.with_name("proper_words.txt")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "ð": "d"})
_DIGRAPHS = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe", "œ": "oe", "đ": "dj", "þ": "th"}
)
_SLAVIC_ENDING = re.compile(r"(?<=[sczh]k)(?:yy|iy|yi|ii|ij|yj)\Z")
_DIMINUTIVE = re.compile(r"(?:(?<=(.))\1)?(?:ey|ie|[eiy])?\Z")
#: Nicknames in use today that their full name's letters do not show.
_IRREGULAR = {
    "william": ("bill", "billy"),
    "robert": ("bob", "bobby"),
    "richard": ("dick",),
    "edward": ("ted", "teddy", "ned"),
    "john": ("jack",),
    "margaret": ("peggy",),
    "elizabeth": ("libby",),
    "alexander": ("sandy", "sasha"),
    "alexandra": ("sandy", "sasha"),
    "catherine": ("kate", "katie"),
    "geoffrey": ("jeff",),
    "gerald": ("jerry",),
}


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """A name's letters and digits, without case, accents or punctuation."""
    if word.isascii() and word.isalpha():
        return word.lower()
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold()))).translate(_PLAIN)


def transliterate(word: str) -> str:
    """A folded name with "oe" for "ö" and the like, and one spelling of the ending in "Zelenskyy"."""
    return _SLAVIC_ENDING.sub("y", fold(unicodedata.normalize("NFC", word.casefold()).translate(_DIGRAPHS)))


@dataclass(eq=False)
class Entity:
    kind: str
    #: What may stand for it, as a capital does for a government.
    symbols: list["Entity"] = field(default_factory=list)
    #: What it lies within, nearest first.
    wholes: list["Entity"] = field(default_factory=list)


@cache
def _spellings() -> dict[str, list[tuple[str, Entity]]]:
    """Each folded name, with the way that it is written and what it names."""
    spellings: dict[str, list[tuple[str, Entity]]] = {}

    def add(names: list[str], kind: str) -> Entity:
        entity = Entity(kind)
        for name in names:
            spellings.setdefault(fold(name), []).append((name, entity))
        return entity

    def named(listing: str, kind: str) -> list[Entity]:
        groups = [names.strip().split("=") for names in listing.split(",") if names.strip()]
        return [
            spellings[key][0][1] if (key := fold(names[0])) in spellings else add(names, kind)
            for names in groups
        ]

    rows, kind = [], ""
    for line in KNOWN_NAMES.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            names, symbols, parts, *_ = f"{line}||".split("|")
            rows.append((add([name.strip() for name in names.split(",")], kind), symbols, parts))
    for entity, symbols, parts in rows:
        entity.symbols = named(symbols, "city" if entity.kind == "country" else "other")
        for part in named(parts, "city"):
            part.wholes.append(entity)
        if entity.kind == "state":
            entity.wholes += named("United States", "country")
    return spellings


@cache
def beginnings() -> frozenset[str]:
    """Every start of a folded known name or of its plural."""
    return frozenset(f"{key}s"[:size] for key in _spellings() for size in range(1, len(key) + 2))


def entities(key: str, written: str, dotted: bool = False) -> list[Entity]:
    """What a folded name may mean. "US" needs its capitals, and "Mass." the dot that follows it."""
    spellings = _spellings()
    return [
        entity
        for name, entity in spellings.get(key) or spellings.get(key.removesuffix("s"), [])
        if (not name.isupper() or written.replace(".", "").replace(" ", "").startswith(name))
        and (dotted or not name.endswith("."))
        and (len(name) > 3 or fold(name) == key)
    ]


@cache
def proper_words() -> frozenset[str]:
    """In lower case, words that 4 or more articles of NumHG and AllSides capitalise, and few do not."""
    return frozenset(PROPER_WORDS.read_text(encoding="utf-8").split())


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


@lru_cache(maxsize=1 << 12)
def _full_names(key: str) -> frozenset[str]:
    """The name and those that it is short for.

    The library is made for genealogy and pairs "Bill" with "Robert", so the letters must show the link.
    """
    letters = re.compile(".?".join(key[:3]))  # "Tony" is in "Anthony"
    listed = (full for full in _nicknames().canonicals_of(key) if full[0] == key[0] or letters.search(full))
    regular = (full for full in listed if len(key) < len(full) or key.endswith(("y", "ie")))
    return frozenset({key, *regular, *(full for full, short in _IRREGULAR.items() if key in short)})


@cache
def _first_names() -> frozenset[str]:
    return frozenset({*_nicknames().nickname_lookup, *_nicknames().canonical_lookup})


def is_first_name(key: str) -> bool:
    return key in _first_names()


def same_first_name(one: str, other: str) -> bool:
    """Whether two folded first names can be one person's: "bill" and "william", "j" and "john"."""
    short, long = sorted((one, other), key=len)
    if long.startswith(short) and (len(short) == 1 or is_first_name(short) != is_first_name(long)):
        return True
    ours, theirs = _full_names(one), _full_names(other)
    is_diminutive = _DIMINUTIVE.sub("", one) == _DIMINUTIVE.sub("", other)  # "Bob" and "Bobby"
    return one in theirs or other in ours or (is_diminutive and not ours.isdisjoint(theirs))
