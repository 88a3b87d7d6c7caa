"""Setting each person, body or place of a claim against the article's."""

import re
from collections.abc import Sequence
from enum import StrEnum

from ....lang.en.grammar import FUNCTION_WORDS
from ....lang.en.titles import CITY_LEADS, TITLES
from ....types import Comparison, Mention, Outcome
from ...article import Article
from ...casing import common_words
from ..focus import Focus
from . import matching
from .claimed import ClaimedNames
from .index import article_index, role_of
from .lexicon import fold, proper_words
from .reading import Name, Word, make_name, mention_of, word_before

IN_PLACE = 0.3  # the least fit at which another name is taken to stand in the claim's place
BESIDE = 0.15  # and the least closeness
MARGIN = 0.35  # by how much another name must fit better than the claim's own to displace it
NARROW = 0.15  # the same, to rival it
ASIDE = 0.12  # the fit below which a name's sentences are about something else
_NEXT = re.compile(r" ([^\W\d_]+)")


class NameCause(StrEnum):
    NAMED = "named"
    VARIANT = "variant"  # an alias, acronym, adjective, nickname or fuller form
    SYMBOL = "symbol"  # a capital for its government, or the reverse
    ASIDE = "aside"  # named, but only in sentences that have little of the claim
    RIVALLED = "rivalled"  # named once or twice, and another name fits the claim somewhat better
    DISPLACED = "displaced"  # named, but the sentence most like the claim has another name in its place
    IMPLIED = "implied"  # the article names a place within it
    SCATTERED = "scattered"  # its words are all there, but not together
    PARTLY = "partly"  # some of its words are missing, such as the first name
    MISSPELT = "misspelt"
    OTHER_FIRST_NAME = "other_first_name"
    REPLACED_IN_KIND = "replaced_in_kind"  # missing, with a country for a country, say, in its place
    REPLACED = "replaced"  # missing, with some other name in its place
    ABSENT = "absent"


VERDICTS = {
    NameCause.NAMED: (Outcome.SUPPORTS, "the article says {0}"),
    NameCause.VARIANT: (Outcome.SUPPORTS, "the article says {0}"),
    NameCause.SYMBOL: (Outcome.SUPPORTS, "the article says {0}"),
    NameCause.ASIDE: (Outcome.SUPPORTS, "the article mentions {0}"),
    NameCause.RIVALLED: (Outcome.SUPPORTS, "the article mentions {0}"),
    NameCause.DISPLACED: (Outcome.ALLOWS, "the article says {0} here, and {1} elsewhere"),
    NameCause.IMPLIED: (Outcome.ALLOWS, "the article says {0}"),
    NameCause.SCATTERED: (Outcome.ALLOWS, "the article has these words only apart, as in {0}"),
    NameCause.PARTLY: (Outcome.SILENT, "the article says only {0}"),
    NameCause.MISSPELT: (Outcome.CONFLICTS, "the article says {0}"),
    NameCause.OTHER_FIRST_NAME: (Outcome.CONFLICTS, "the article says {0}"),
    NameCause.REPLACED_IN_KIND: (Outcome.SILENT, "the article never mentions this name; it says {0}"),
    NameCause.REPLACED: (Outcome.SILENT, "the article never mentions this name; it says {0}"),
    NameCause.ABSENT: (Outcome.SILENT, "the article never mentions this name"),
}


def compare_names(claim: str, article: Article) -> list[Comparison]:
    """One comparison for each name in the claim, in order."""
    read = ClaimedNames(claim, article)
    comparisons = (_Search(name, read, article).compare() for name in read.names)
    return [found for found in comparisons if found and not _is_plain_word(found)]


def _is_plain_word(found: Comparison) -> bool:
    """A word whose capital only opened the claim: the article has it in lower case."""
    is_first = found.claimed.start == 0 and found.outcome is Outcome.SUPPORTS
    return is_first and (text := found.stated[-1].text).islower() and fold(text) == fold(found.claimed.text)


def suggest(comparison: Comparison) -> str | None:
    """The article's spelling of a misspelt name, or its name for a person given another first name."""
    text = " ".join(comparison.stated[0].text.split())
    slip_in_article = fold(comparison.claimed.text) in proper_words() and fold(text) not in proper_words()
    return None if slip_in_article else text


class _Search:
    """The search of an article for one name of a claim."""

    def __init__(self, name: Name, claim: ClaimedNames, article: Article) -> None:
        self.name, self.claim, self.article = name, claim, article
        self.index = article_index(article)
        self.focus = Focus(claim.text, name.mention, article)

    def compare(self) -> Comparison | None:
        """None if the words turn out to be no name."""
        return self._present() or (self._known() if self.name.entities else self._unknown())

    def _present(self) -> Comparison | None:
        name, index, focus = self.name, self.index, self.focus
        same = matching.same(name, index)
        mentions = same + matching.variants(name, index)
        own = focus.best(mentions)
        if own is None:
            return None
        if len(name.keys) > 1 and index.is_person(name.keys[-1]):
            mentions += [other.mention for other in index.by_word[name.keys[-1]] if len(other.keys) == 1]
        fit, first = focus.fit(focus.best(mentions) or own), min(map(focus.passage, mentions))
        count = len({mention.end for mention in mentions})
        if first and count <= 3 and (rival := self._rival()):  # the story's own is in the lead, or all over
            lead = focus.fit(rival.mention) - fit
            earliest = index.by_word[rival.keys[-1]][0].mention
            if first > 1 and lead >= MARGIN and focus.passage(earliest) < first:
                return self._found(NameCause.DISPLACED, rival.mention, own)
            if count <= 2 and lead >= NARROW:
                return self._found(NameCause.RIVALLED, own)
        if first > 1 and fit < ASIDE:
            return self._found(NameCause.ASIDE, own)
        return self._found(NameCause.NAMED if own in same else NameCause.VARIANT, own)

    def _known(self) -> Comparison:
        """A name of the lexicon that the article lacks."""
        focus, rival = self.focus, self._rival()
        symbol = focus.best(matching.symbols(self.name, self.index))
        if symbol and not self._is_city():
            return self._found(NameCause.SYMBOL, symbol)
        if part := focus.best(matching.parts(self.name, self.index)):
            return self._found(NameCause.IMPLIED, part)
        if rival and focus.fit(rival.mention) >= ASIDE and self._kinds(rival) != {"other"}:
            return self._found(NameCause.REPLACED_IN_KIND, rival.mention)
        return self._found(NameCause.ABSENT)

    def _is_city(self) -> bool:
        """Whether a capital is where something happened ("in Kabul", "Kabul blast"), and not who acted."""
        text, mention = self.claim.text, self.name.mention
        if "city" not in self._kinds(self.name):
            return False
        after = _NEXT.match(text, mention.end)
        word = after[1].lower() if after else "and"
        acts = word in FUNCTION_WORDS or word.endswith(("s", "ed"))
        return not acts or word_before(mention.start, text) in CITY_LEADS

    def _unknown(self) -> Comparison | None:
        """Any other name that the article lacks, at least as a whole."""
        name, claim, index, focus = self.name, self.claim, self.index, self.focus
        found = {word: self._mentions(word) for word in name.words if len(word.key) > 1}
        missing = [word for word in found if not found[word]]
        for word in missing:
            doubtful = word.key in common_words() and len(name.words) == 1 and not claim.is_sure(word)
            if not doubtful and (spelt := focus.best(matching.respellings(word, name, index, claim.keys))):
                return self._found(NameCause.MISSPELT, spelt, words=[word])
        if namesake := focus.best(matching.namesakes(name, index)):
            return self._found(NameCause.OTHER_FIRST_NAME, namesake)
        capitalised = [word for word in found if found[word] and word.key in index.positions]
        sure = any(map(claim.is_sure, missing))
        if not missing and len(capitalised) > 1:
            return self._found(NameCause.SCATTERED, focus.best(found[capitalised[-1]]))
        if capitalised and not sure and len(name.words) > 1:
            return _Search(make_name(capitalised[-1:], claim.cased), claim, self.article).compare()
        if not sure:
            return None
        last = name.words[-1]
        if last in capitalised and (last.key not in common_words() or index.is_person(last.key)):
            return self._found(NameCause.PARTLY, focus.best(found[last]))
        rival = self._rival()
        if rival and focus.fit(rival.mention) >= IN_PLACE and focus.closeness(rival.mention) >= BESIDE:
            return self._found(NameCause.REPLACED, rival.mention)
        return self._found(NameCause.ABSENT)

    def _mentions(self, word: Word) -> list[Mention]:
        return self.index.phrase([word.key]) or self.index.in_lower_case(word.text)

    def _kinds(self, name: Name) -> set[str]:
        """What sort of thing a name is; empty if nothing shows it."""
        if name.entities:
            return {entity.kind for entity in name.entities}
        role = self.index.role(name.keys[-1]) or (name is self.name and role_of(name, self.claim.cased))
        return {role} if role else set()

    def _rival(self) -> Name | None:
        """The name of the same sort, and not in the claim, that best fills this one's place."""
        claim, focus, kinds = self.claim, self.focus, self._kinds(self.name)
        rivals = {
            other.mention: other
            for other in self.index.names
            if (focus.share(other.mention) or focus.passage(other.mention) == 0)
            and claim.keys.isdisjoint(other.keys)
            and claim.entities.isdisjoint(other.entities)
            and (other.entities or not common_words().issuperset(other.keys))
            and other.keys[0] not in TITLES
            and (kinds & self._kinds(other) if kinds else not other.entities)
            and not any(
                matching.lies_within(one, two) or matching.lies_within(two, one)
                for one in other.entities
                for two in self.name.entities
            )
        }
        best = focus.best(rivals)
        return rivals[best] if best else None

    def _found(self, cause: NameCause, *stated: Mention | None, words: Sequence[Word] = ()) -> Comparison:
        claimed = mention_of(words or self.name.words, self.claim.text)
        return Comparison(claimed, tuple(filter(None, stated)), VERDICTS[cause][0], cause)
