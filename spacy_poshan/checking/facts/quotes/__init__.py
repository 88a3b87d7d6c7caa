"""Setting each quotation of a claim, and who is said to have spoken it, against the article's."""

import re
from enum import StrEnum

from ....cardinals.casing import is_headline_case
from ....lang.en.grammar import FUNCTION_WORDS
from ....types import Comparison, Mention, Outcome
from ....words import stems
from ...article import Article
from ..names.lexicon import fold, is_first_name
from .reading import NEGATION, mask_quotations, read_quotations, read_tokens
from .speakers import article_speakers, claimed_speaker
from .wording import Match, find_matches, quoted_tokens, share_present

CLOSE = 0.4  # the least share of a quotation that the article must have for the rest to count as changed
MOSTLY = 0.6  # the share of a paraphrase's content words that the article has
_WORD = re.compile(r"[^\W\d_]+")
_NEXT = re.compile(r"['’\"”] ([^\W\d_]+)")
_PULLED = re.compile(r"\A\0+(?::| [-–—]) |: \0+\Z")  # a quotation set beside the headline proper


class QuoteCause(StrEnum):
    ATTRIBUTED = "attributed"  # word for word, and from the claim's speaker
    VERBATIM = "verbatim"  # word for word; nothing shows whether the speaker is right
    TRIMMED = "trimmed"  # inflected or shortened
    CLIPPED = "clipped"  # the words are there, but just after a negation that the claim lacks
    SPEAKER_DIFFERS = "speaker_differs"  # given to someone else, who may be the same under another name
    OTHER_SPEAKER = "other_speaker"  # given to one named person, and the claim names another
    NEGATED = "negated"  # a quotation with a negation added or lost
    MISQUOTED = "misquoted"  # a named speaker's quotation with a content word swapped
    ALTERED = "altered"  # any other speech whose words are close to the article's, but changed
    REWORDED = "reworded"  # the same, but not given as speech
    PARAPHRASED = "paraphrased"  # not given as speech, and most of its content words are in the article
    UNSAID = "unsaid"  # given as speech, and not in the article
    LABEL = "label"  # not given as speech, and not in the article


VERDICTS = {
    QuoteCause.ATTRIBUTED: (Outcome.SUPPORTS, "the article says {0}"),
    QuoteCause.VERBATIM: (Outcome.SUPPORTS, "the article says {0}"),
    QuoteCause.TRIMMED: (Outcome.SUPPORTS, "the article says {0}"),
    QuoteCause.CLIPPED: (Outcome.ALLOWS, "the article says {0}, but after a negation"),
    QuoteCause.SPEAKER_DIFFERS: (Outcome.ALLOWS, "the article says {0}, but perhaps from another speaker"),
    QuoteCause.OTHER_SPEAKER: (Outcome.CONFLICTS, "the article gives these words to {0}"),
    QuoteCause.NEGATED: (Outcome.CONFLICTS, "the article says {0}"),
    QuoteCause.MISQUOTED: (Outcome.CONFLICTS, "the article says {0}"),
    QuoteCause.ALTERED: (Outcome.SILENT, "the article does not have these words; it says {0}"),
    QuoteCause.REWORDED: (Outcome.ALLOWS, "the article says {0}"),
    QuoteCause.PARAPHRASED: (Outcome.ALLOWS, "the article does not have these exact words"),
    QuoteCause.UNSAID: (Outcome.SILENT, "the article does not have these words"),
    QuoteCause.LABEL: (Outcome.ALLOWS, "the article does not have these exact words"),
}
#: Speech that the article does not have. It may be true to the sense, so the verifiers would pass it.
UNSPOKEN = (QuoteCause.NEGATED, QuoteCause.MISQUOTED, QuoteCause.ALTERED, QuoteCause.UNSAID)


def compare_quotes(claim: str, article: Article) -> list[Comparison]:
    """One comparison for each quotation of the claim, in order."""
    quotations = (quotation for quotation in read_quotations(claim) if quoted_tokens(quotation.text))
    return [_Search(quotation, claim, article).compare() for quotation in quotations]


def suggest(comparison: Comparison) -> str | None:
    """The real words of a changed quotation, or the real speaker: by surname, if the claim's was."""
    words = comparison.stated[0].text.split()
    is_surname = comparison.cause is QuoteCause.OTHER_SPEAKER and " " not in comparison.claimed.text
    return words[1] if is_surname and len(words) == 2 and is_first_name(fold(words[0])) else " ".join(words)


class _Search:
    """The search of an article for one quotation of a claim."""

    def __init__(self, quotation: Mention, claim: str, article: Article) -> None:
        self.quotation, self.claim, self.article = quotation, claim, article
        self.speakers, self.frame = article_speakers(article), mask_quotations(claim, quotation)
        self.is_denial = any(token.key == NEGATION for token in read_tokens(self.frame))
        self.speaker = None if self._is_title() else claimed_speaker(claim, quotation)
        named = self.speakers.name_in(self.speaker, claim) if self.speaker else None
        self.name: Mention | None = named[0] if named else None
        self.is_person = named is not None and named[1]

    def compare(self) -> Comparison:
        matches = find_matches(self.quotation.text, self.article)
        if faithful := [m for m in matches if m.is_faithful and m.is_verbatim == matches[0].is_verbatim]:
            return self._present(faithful)
        is_speech = self.speaker is not None or _PULLED.search(self.frame) is not None
        stated = [match.stated for match in matches[:1]]
        if matches and (best := matches[0]).share >= CLOSE:
            is_quoted = self.speakers.is_quoted(best.stated)
            if best.is_negated and is_quoted and not self.is_denial:
                return self._found(QuoteCause.NEGATED, *stated)
            if best.is_swapped and is_quoted and self.name:
                return self._found(QuoteCause.MISQUOTED, *stated)
            if best.is_swapped or best.is_negated:
                return self._found(QuoteCause.ALTERED if is_speech else QuoteCause.REWORDED, *stated)
        if is_speech:
            return self._found(QuoteCause.UNSAID, *stated)
        is_present = share_present(self.quotation.text, self.article) > MOSTLY
        return self._found(QuoteCause.PARAPHRASED if is_present else QuoteCause.LABEL, *stated)

    def _present(self, matches: list[Match]) -> Comparison:
        """The words are the article's, at each of these places. Is the speaker?"""
        best = matches[0]
        cause = QuoteCause.VERBATIM if best.is_verbatim else QuoteCause.TRIMMED
        if not self.is_denial and all(match.follows_negation for match in matches):
            return self._found(QuoteCause.CLIPPED, best.stated)
        if self.speaker is None:
            return self._found(cause, best.stated)
        terms = stems(self.speaker.text)
        spoken = [match.stated for match in matches if self.speakers.is_quoted(match.stated)]
        sources = [(words, self.speakers.source(words)) for words in spoken or [m.stated for m in matches]]
        known = [(words, source) for words, source in sources if source]
        for words, source in known:
            if terms[-1] in source.terms:
                return self._found(QuoteCause.ATTRIBUTED if best.is_verbatim else cause, words)
        if not known or any(terms[-1] in source.context for _, source in known):
            return self._found(cause, best.stated)
        words, source = known[0]
        is_sure = len(source.people) == 1 and all(one and one.people == source.people for _, one in sources)
        if is_sure and spoken and self.is_person and self._is_own_speech(*source.people):
            return self._found(QuoteCause.OTHER_SPEAKER, *source.people, words, claimed=self.name)
        if terms[-1] in self.speakers.voices:
            return self._found(QuoteCause.SPEAKER_DIFFERS, words, claimed=self.speaker)
        return self._found(cause, best.stated)

    def _is_title(self) -> bool:
        """Whether the words have capitals that the claim's style does not explain."""
        words = [word for word in _WORD.findall(self.quotation.text) if word.lower() not in FUNCTION_WORDS]
        is_styled = is_headline_case(_WORD.findall(self.frame))
        return len(words) > 1 and all(map(str.istitle, words)) and not is_styled

    def _is_own_speech(self, other: Mention) -> bool:
        """False if the claim may be repeating the other's words: "Vane slams 'garden city' plan"."""
        after = _NEXT.match(self.claim, self.quotation.end)
        is_modifier = after is not None and after[1].lower() not in FUNCTION_WORDS
        return not (is_modifier or self.is_denial or set(stems(other.text)[-1:]) & set(stems(self.frame)))

    def _found(self, cause: QuoteCause, *stated: Mention, claimed: Mention | None = None) -> Comparison:
        return Comparison(claimed or self.quotation, stated, VERDICTS[cause][0], cause)
