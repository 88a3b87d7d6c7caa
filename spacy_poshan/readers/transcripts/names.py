"""What a label's words say for themselves: "Sen. Ada Marsh (D-VT)" is a name, "On Housing" is not."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Literal

from ...checkworthy.speakers import without_asides
from ...lang.en import transcripts as english

# Reported speech, captions, dates, datelines and broken-off sentences.
_NOT_A_NAME = re.compile(
    r"\bsaid\b|(?i:\b(?:s?he|you|they) said\b|\b(?:image|photo)s?\b)"
    rf"|\b(?:19|20)\d\d\b|,.*\s[—–]\s|, \d|\.\.|…|--|\A{english.SOUNDS}\Z"
)
#: Words of speech that are part of a name here: "US Senator", "Her Honour", "Ada I. Marsh", "Man who left".
_LOOKALIKES = re.compile(rf"\b(?:(?:US|IT|WHO|I\.)(?= \w)|(?i:{english.STYLES}|(?<=[a-z] )who \w+))")
_DESCRIPTION = re.compile(english.DESCRIPTION, re.IGNORECASE)
_SUBJECTS = english.HEADINGS | english.TOPICS
#: Meeting apps name a caller by number.
PHONE = r"\+\d[\d ()*-]{5,20}\d|\d[\d*]{8,14}\d"
_PREFIXED = re.compile(r"[a-z]{1,3}[-'’][A-Z]")  # al-Amin, d'Arcy
_MOST_WORDS = 9


class Wording(Enum):
    NAME = auto()  # Ada van der Meer
    ROLE = auto()  # Audience member
    UNUSUAL = auto()  # amarsh, Young farmer
    PHRASE = auto()  # The truth is


@lru_cache(maxsize=1024)
def wording(name: str) -> Wording:
    if re.fullmatch(PHONE, name):
        return Wording.ROLE
    written = without_asides(name).split()
    words = folded_words(name)
    if not 0 < len(words) <= _MOST_WORDS or _is_speech(name):
        return Wording.PHRASE
    if _holds_stop(written) or all(word in _SUBJECTS or word.isdigit() for word in words):
        return Wording.PHRASE
    if _describes_person(name):
        return Wording.ROLE
    if words[0] in english.PHRASE_STARTS and name != "A" and written[0] != "A.":
        # "The Mayor", "The Minister for Health" and "A voter", but not "The High Court".
        titled = english.ROLES.intersection(words[1:2]) or english.TITLES & {*words[1:2], *words[1:][-1:]}
        if not (words[0] in ("the", "a") and titled):
            return Wording.PHRASE
    if "," in name and len(written) == 1 and not written[0].isupper():
        written = name.split()  # "Well, here is the thing", unlike "Okafor, Amara"
    fits = all(not x[0].islower() or x in english.PARTICLES or _PREFIXED.match(x) for x in written)
    if fits and not name.islower() and not written[-1].islower():
        return Wording.ROLE if english.ROLES.intersection(words) else Wording.NAME
    if len(written) > 4 or "," in name:
        return Wording.PHRASE
    is_role = {words[0], words[-1]} & english.ROLES and (not name.islower() or words[-1].isdigit())
    return Wording.ROLE if is_role else Wording.UNUSUAL


def could_name_someone(name: str) -> bool:
    """Whether a phrase has no sign of being speech or a heading: "Retired docker with a placard"."""
    words = folded_words(name)
    if not 0 < len(words) <= _MOST_WORDS or _is_speech(re.sub(r", \d\d\b", "", name)):
        return False
    head = folded_words(_DESCRIPTION.split(name)[0])
    is_subject = _SUBJECTS & {*head[-1:]} or english.ANNOUNCED & {*head} or _holds_stop(name.split())
    return not is_subject and words[0] not in english.PHRASE_STARTS - english.ARTICLES


def _is_speech(name: str) -> bool:
    words = folded_words(_LOOKALIKES.sub("", name))
    return bool(_NOT_A_NAME.search(name) or english.PHRASE_WORDS.intersection(words))


def _describes_person(name: str) -> bool:
    """As do "Woman in the front row", "Another audience member" and "Janet, a nurse from Leeds"."""
    head, *rest = (part.split() for part in _DESCRIPTION.split(name))
    if not head or len(head) > 4 or name.islower() or not could_name_someone(name):
        return False
    if head[-1].lower() in english.PEOPLE and not name.istitle():
        return bool(rest) or head[0].lower() in english.ARTICLES
    is_named = len(head) == 1 and head[0].istitle() and bool(rest) and not name.istitle()
    return is_named and (" from " in name or not english.PEOPLE.isdisjoint(rest[0]))


def letter_case(name: str) -> Literal["upper", "lower", "title"]:
    """By its last letters, so that "DeLUCA" and "Mr. McCAIN" count as upper case."""
    letters = "".join(filter(str.isalpha, without_asides(name)))
    return "upper" if letters[-3:].isupper() else "lower" if name.islower() else "title"


def folded_words(name: str) -> list[str]:
    text = without_asides(name).casefold().replace("’", "'").replace("_", " ")
    return [word.strip('."“”') for word in text.split()]


def _holds_stop(written: list[str]) -> bool:
    """Whether a sentence ends in it, as in "Absolutely. VANE" and not in "Atty. J. Vane Jr."."""
    for position, word in enumerate(written, 1):
        stem = word.removesuffix(".").lower()
        if not word.endswith(".") or len(stem) < 2 or "." in stem or stem in english.TITLES:
            continue
        if position == len(written) or word.islower() or len(stem) > 4 or stem in english.HEADINGS:
            return True
    return False
