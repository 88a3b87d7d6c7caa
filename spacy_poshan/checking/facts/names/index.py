"""An article's names, arranged for looking up."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from ....lang.en.grammar import FUNCTION_WORDS
from ....lang.en.titles import LINKS, PLACE_LEADS, TITLES
from ....types import Mention
from ....words import ACCENTS
from ...article import Article, per_article
from ...casing import common_words
from .lexicon import Entity, is_first_name, transliterate
from .reading import Name, Word, mention_of, read_names, read_words, word_before

_GAP = re.compile(r"(?:['’]s)?[\s.&‐‑-]{0,3}|, ")


class Index:
    def __init__(self, body: str) -> None:
        self.body = body
        self.words = read_words(body)
        self.names = list(read_names(self.words, body))
        #: Where each folded word is in `words`.
        self.positions: dict[str, list[int]] = defaultdict(list)
        for at, word in enumerate(self.words):
            self.positions[word.key].append(at)
        self.by_entity: dict[Entity, list[Mention]] = defaultdict(list)
        self.by_word: dict[str, list[Name]] = defaultdict(list)
        for name in self.names:
            for entity in name.entities:
                self.by_entity[entity].append(name.mention)
            for key in dict.fromkeys(name.keys):
                self.by_word[key].append(name)
        self._roles: dict[str, str] = {}

    def role(self, key: str) -> str:
        """What the names that end in this word are: "person", "city" for any place, or "" if unknown."""
        if key not in self._roles:
            roles = {role_of(name, self.body) for name in self.by_word.get(key, ()) if name.keys[-1] == key}
            self._roles[key] = max(roles, default="")
        return self._roles[key]

    def is_person(self, key: str) -> bool:
        return self.role(key) == "person"

    def respelt(self, word: Word) -> Word:
        """A claim's word, with the key of the article's if the two are transliterations of one name."""
        if word.key in self.positions:
            return word
        return word._replace(key=self._transliterated.get(transliterate(word.text), word.key))

    def phrase(self, keys: Sequence[str]) -> list[Mention]:
        """Wherever a name has these letters, however they are spaced: "Wal-Mart" for "Walmart"."""
        letters, found = "".join(keys), []
        for size in range(1, len(letters) + 1):
            for first in self.positions.get(letters[:size], ()):
                last, rest = first, letters[size:]
                while rest and self._goes_on(last) and rest.startswith(self.words[last + 1].key):
                    last += 1
                    rest = rest[len(self.words[last].key) :]
                if not rest:
                    found.append(mention_of(self.words[first : last + 1], self.body))
        return [mention for mention in found if not mention.text.islower()]

    def in_lower_case(self, text: str) -> list[Mention]:
        """Wherever the article has these words with no capital, whatever their accents."""
        letters = re.sub(f"[{ACCENTS}]", "", _unaccented(text.lower()))
        pattern = "".join(f"{re.escape(letter)}[{ACCENTS}]*+" for letter in letters)
        found = re.finditer(rf"(?<![^\W_])(?<![{ACCENTS}]){pattern}(?![^\W_])", self._unaccented)
        return [Mention("name", self.body[slice(*match.span())], *match.span()) for match in found]

    def expansions(self, acronym: str) -> list[Mention]:
        """Wherever capitalised words have these initials, small words aside."""
        found = []
        for first in self._by_initial.get(acronym[0], ()):
            rest, last = acronym[1:], first
            while rest and self._goes_on(last):
                last += 1
                if self.words[last].key.startswith(rest[0]):
                    rest = rest[1:]
                elif self.words[last].key not in LINKS:
                    break
            if not rest and not self.words[last].text.islower():
                found.append(mention_of(self.words[first : last + 1], self.body))
        return found

    def _goes_on(self, at: int) -> bool:
        words = self.words
        return at + 1 < len(words) and bool(_GAP.fullmatch(self.body, words[at].end, words[at + 1].start))

    @cached_property
    def _unaccented(self) -> str:
        return _unaccented(self.body)

    @cached_property
    def _transliterated(self) -> dict[str, str]:
        return {transliterate(text): key for key, text, _, _ in self.words}

    @cached_property
    def _by_initial(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, word in enumerate(self.words):
            if word.text[0].isupper() and word.key not in FUNCTION_WORDS:
                found[word.key[:1]].append(at)
        return found


def _unaccented(text: str) -> str:
    """One character for each, so that offsets hold."""
    return text.translate({ord(char): unicodedata.normalize("NFD", char)[0] for char in set(text)})


def role_of(name: Name, text: str) -> str:
    """What one mention shows of a name that the lexicon lacks."""
    before = word_before(name.mention.start, text)
    if before in TITLES or (len(name.keys) > 1 and is_first_name(name.keys[-2]) and before != "the"):
        return "person"
    if before in PLACE_LEADS:
        return "city"
    rare = len(name.keys) > 1 and common_words().isdisjoint(name.keys[-2:]) and name.words[-1].text.istitle()
    return "person" if rare and before != "the" and not name.entities else ""


@per_article
def article_index(article: Article) -> Index:
    return Index(article.body)
