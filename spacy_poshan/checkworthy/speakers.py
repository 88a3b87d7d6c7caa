"""Recognising one speaker under several labels, with no list of people. In doubt, two labels stay apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import NamedTuple

from ..lang.en.transcripts import FEMALE_TITLES, GENERATIONS, MALE_TITLES, OFFICES, PARTICLES, ROLES, TITLES
from .rules import is_note
from .types import SYSTEM, Utterance

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ASIDE = re.compile(rf"{_BRACKETED.pattern}|,(?! ?[JS][Rr]\b).*|\s[-–—|]\s.*")
_WORD = re.compile(r"\w[\w'’-]*")
_PARTY = re.compile(r"[(\[]([A-Z][^()\[\]]*)[)\]]")
#: More labels than this with one surname are no family, and comparing them all would be slow.
_LARGEST_FAMILY = 50


class _Name(NamedTuple):
    """What a label says of its speaker, besides the surname."""

    given: tuple[str, ...]
    offices: frozenset[str]
    honorifics: frozenset[str]
    generation: frozenset[str]
    #: Or constituency or firm. It is compared only where there is no given name.
    party: str

    @property
    def details(self) -> frozenset[str]:
        return self.offices.union(self.given, self.honorifics, self.generation, filter(None, [self.party]))


def normalise_speakers(utterances: Sequence[Utterance]) -> list[Utterance]:
    """The same utterances with one label for each speaker, and `SYSTEM` for notes."""
    names = canonical_names(u.speaker for u in utterances if u.speaker)
    return [replace(u, speaker=SYSTEM if is_note(u.text) else names.get(u.speaker or "")) for u in utterances]


def canonical_names(labels: Iterable[str]) -> dict[str, str]:
    """Map each label, given in the order spoken, to its speaker's commonest one, less party and role."""
    spoken = list(labels)
    counts = Counter(spoken)
    families: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for position, (label, _) in enumerate(groupby(label for label in spoken if label.upper() != SYSTEM)):
        families[surname(label)].append((position, label))
    names = dict.fromkeys(counts, SYSTEM)
    for turns in families.values():
        people = [(_commonest(person, counts), person) for person in _people(turns)]
        namesakes = Counter(name.casefold() for name, _ in people)
        for name, person in people:
            names |= dict.fromkeys(person, name if namesakes[name.casefold()] == 1 else person[0])
    return names


def surname(label: str) -> str:
    """In lower case. A label that is all title ("THE PRESIDENT") or counts ("Second man") stands whole."""
    words = [word for word in _words(label) if word not in TITLES]
    if not words or words[-1].isdigit() or len(words[-1]) == 1 or words[0] in ("another", "second", "third"):
        return " ".join(word for word in _words(label) if word != "the") or label.casefold()
    return words[-1]


def without_asides(label: str) -> str:
    """Less what stands in brackets or after a comma or a dash."""
    return " ".join(_ASIDE.sub(" ", label).split()) or label


def _people(turns: Sequence[tuple[int, str]]) -> list[list[str]]:
    """The labels of each person with one surname. A label that could be either of two stays on its own."""
    spellings: dict[_Name, list[str]] = defaultdict(list)
    positions: dict[str, set[int]] = defaultdict(set)
    names = {label: _parse(label) for label in dict.fromkeys(label for _, label in turns)}
    for label, name in names.items():
        spellings[name].append(label)
    if len(spellings) > _LARGEST_FAMILY:
        return list(spellings.values())
    for position, label in turns:
        positions[label].add(position)
    people: list[list[_Name]] = []
    for name in sorted(spellings, key=lambda name: (not name.given, -len(name.details))):
        matches = [person for person in people if not any(_differ(other, name) for other in person)]
        labels = [label for person in matches for other in person for label in spellings[other]]
        pairs = product(labels[:_LARGEST_FAMILY], spellings[name][:_LARGEST_FAMILY])
        if len(matches) == 1 and not any(_converse(positions[a], positions[b]) for a, b in pairs):
            matches[0].append(name)
        else:
            people.append([name])
    return [[label for name in person for label in spellings[name]] for person in people]


def _differ(one: _Name, other: _Name) -> bool:
    """Whether the labels themselves tell two people apart."""
    for a, b in zip(one.given, other.given, strict=False):
        if a != b and a != b[0] and b != a[0]:
            return True
    if (
        one.offices
        and other.offices
        and (one.offices.isdisjoint(other.offices) or (one.offices ^ other.offices) & {"vice", "deputy"})
    ):
        return True
    if one.party and other.party and one.party != other.party:
        return True
    honorifics = one.honorifics | other.honorifics
    if honorifics & MALE_TITLES and honorifics & FEMALE_TITLES:
        return True
    return any(
        # "Mrs. Marsh" is not "Marsh" or "Senator Marsh". "Leo Marsh Jr." is not "Leo Marsh".
        ("mrs" in a.honorifics and not a.given and not (b.given or b.honorifics))
        or (bool(a.generation - b.generation) and bool(b.details or not a.given))
        for a, b in ((one, other), (other, one))
    )


def _converse(one: set[int], other: set[int]) -> bool:
    """Whether a turn under one label stands between two under the other."""
    return any({turn - 1, turn + 1} <= b for a, b in ((one, other), (other, one)) for turn in a)


def _parse(label: str) -> _Name:
    words = _words(label)
    given = [word for word in words if word not in TITLES and (len(word) == 1 or word not in PARTICLES)][:-1]
    given = _inverted_given(label).casefold().split() or given
    parties = [] if given else [x for x in _PARTY.findall(label) if not is_note(f"({x.lower()})")]
    return _Name(
        tuple(given),
        frozenset(OFFICES[word] for word in words if word in OFFICES),
        (MALE_TITLES | FEMALE_TITLES).intersection(words),
        GENERATIONS.intersection(words),
        " ".join(parties).casefold(),
    )


def _inverted_given(label: str) -> str:
    """The "Amara" of "Okafor, Amara", as company directories write it."""
    family, _, given = _BRACKETED.sub("", label).partition(",")
    words = _WORD.findall(given.casefold())
    one_surname = sum(word not in PARTICLES for word in family.casefold().split()) == 1
    is_name = 0 < len(words) < 3 and given.istitle() and (TITLES | ROLES).isdisjoint(words)
    return given.strip() if one_surname and is_name else ""


def _commonest(labels: Sequence[str], counts: Counter[str]) -> str:
    spellings: Counter[str] = Counter()
    for label in labels:
        spellings[", ".join(filter(None, [without_asides(label), _inverted_given(label)]))] += counts[label]
    return max(spellings, key=lambda spelling: (spellings[spelling], len(spelling)))


def _words(label: str) -> list[str]:
    return _WORD.findall(without_asides(label).casefold().replace("’", "'"))
