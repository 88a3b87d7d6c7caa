"""Repairs to how a claim is put: its force, its negation, its hedge and its attribution."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...lang.en.grammar import AUXILIARIES, FUNCTION_WORDS, PLURALS, PREPOSITIONS
from ...lang.en.inflection import ending, inflect, parse_verb
from ...lang.en.opposites import OPPOSITES
from ...lang.en.reporting import ALLEGING, CAUSING, HEARINGS, HEDGES, INTENSIFIERS, LINKING, REPORTING, WEAKER
from ...lang.en.speech import CLIPPED
from ...lang.en.transcripts import NEGATIONS
from ...types import Finding
from ...words import bare_words
from ..casing import common_words
from ..facts.names.index import article_index
from ..facts.names.lexicon import fold
from ..features import Reading, span_of
from .blame import WORD, Shares, closest_passage
from .findings import instead, quote, says, statement
from .restyling import styled

_SAYS = "|".join(sorted(REPORTING))
# "a former aide told", "Ms Marsh, 51, has claimed", "according to prosecutors"
_SOURCE = re.compile(
    rf"\b(?P<who>(?:Sir |Dame )?[^\W\d_][\w'’-]*)(?:, [^,.]{{1,60}},)?"
    rf"(?: (?:has|have|also|now))* (?:{_SAYS})\b"  # what someone "had said" is no longer their word
    r"|\b[Aa]ccording to (?:the |an? )?(?:[A-Z][\w'’-]* )*(?P<after>[A-Z][\w-]*|[a-z]+s\b)"
)
_HEARINGS = "|".join(sorted(HEARINGS))
_HEARD = re.compile(rf"\b({_HEARINGS}) (?:(?:has|was|were|have) )?(?:been )?(?:heard|told)\b", re.I)
_STAND_INS = {
    word: [o for o in others if "n't" not in word + o] for word, others in OPPOSITES.items()
} | WEAKER
_REPLACEABLE = re.compile(
    rf"(?i)\b(?:(?P<word>{'|'.join(sorted(_STAND_INS, reverse=True))})\b(?!['’-])"
    rf"|(?!than)(?P<before>\w+)[ -](?:{'|'.join(sorted(INTENSIFIERS))})\b)"
)
_AUXILIARY = re.compile(
    r"\b(is|are|was|were|has|have|had|will|can|does|did|do|wo|ca)( not|n['’]t)?\b(?! already| still)", re.I
)
_NEGATED = re.compile(rf"(?i)\b(?:{'|'.join(sorted(NEGATIONS))})\b|n['’]t\b")
_NEGATION = r"\b(?:\w+ (?:not|never|failed to)|\w+n['’]t) (?:yet )?(?:been |be )?"
_PASSIVE = re.compile(r"\b(?:is|are|was|were|been|be)(?:n['’]t)?\b")
_PARTICIPLE = re.compile(r" \w+(?:ed|en|aid|one|ade|ught|eft|eld|on|ound|ost)\b")
_SUBJECTS = {"he", "she", "they", "it", "who"}


def rewordings(reading: Reading, finding: Finding, shares: Shares) -> Iterator[Finding]:
    yield from islice(_weakened(reading, finding), 2)
    yield from islice(_negated(reading, finding), 2)
    yield from islice(_denied(reading, finding), 1)
    yield from qualifications(reading, finding, shares)


def qualifications(reading: Reading, finding: Finding, shares: Shares) -> Iterator[Finding]:
    yield from _hedged(reading, finding, shares)
    yield from islice(_attributed(reading, finding), 2)


def _weakened(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """A weaker or opposite word in place of a wrong one, or nothing in place of an intensifier."""
    for found in _REPLACEABLE.finditer(reading.claim.text):
        if found.start() < finding.end and finding.start < found.end():
            is_negated = _NEGATED.search(found.string[: found.start()] + found.string[found.end() :])
            for words in _STAND_INS.get(found[0].lower(), ()) if found["word"] else [found["before"]]:
                if not (is_negated and _NEGATED.match(words)):  # "still has no" is not "no longer has no"
                    yield instead(reading, finding, found.span(), words)


def _negated(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """The auxiliary in or before the wrong words, with a "not" put in or taken out."""
    for found in _AUXILIARY.finditer(reading.claim.text):
        if found.start() < finding.end and finding.start <= found.end() + 1:
            word = CLIPPED.get(found[1].lower(), found[1].lower())
            is_perfect = _PARTICIPLE.match(found.string, found.end())
            is_possession = word in ("has", "have", "had") and not is_perfect
            if found[2] or not (is_possession or found[1].lower() in CLIPPED or word.startswith("d")):
                negated = "cannot" if word == "can" else f"{word} not"
                yield instead(reading, finding, found.span(), word if found[2] else negated)


def _denied(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """A verb that has no auxiliary, negated as the article negates it."""
    for word in WORD.finditer(reading.claim.text[: finding.end], finding.start):
        lower, lead = word[0].lower(), bare_words(word.string[: word.start()])[-1:]
        verb = parse_verb(lower, common_words())
        has_subject = lead and lead[0] not in (FUNCTION_WORDS | NEGATIONS) - _SUBJECTS
        if verb and verb[1] in ("s", "past") and has_subject:
            following = bare_words(reading.claim.text[word.end() :])[:1]
            is_passive = verb[1] == "past" and PREPOSITIONS.issuperset(following)  # "Driver arrested after"
            words = f"not {lower}" if is_passive else f"{'does' if verb[1] == 's' else 'did'} not {verb[0]}"
            forms = f"{verb[0]}|{lower}|{inflect(verb[0], 'past', common_words())}"
            denials = re.finditer(rf"{_NEGATION}(?:{forms})\b", reading.article.body)
            for said in (said for said in denials if bool(_PASSIVE.search(said[0])) == is_passive):
                evidence = quote(reading, said.span())
                found = replace(finding, explanation=says(evidence), evidence=[evidence])
                yield instead(reading, found, word.span(), words)


def _hedged(reading: Reading, finding: Finding, shares: Shares) -> Iterator[Finding]:
    """The article's "may" or "plans to" before the verb at fault, or its "linked to" for a cause."""
    text, passage = reading.claim.text, reading.article.passages[closest_passage(reading, shares)]
    stated = list(WORD.finditer(reading.article.body, passage.start, passage.end))
    words = [word for word in WORD.finditer(text) if word.end() > finding.start - 1]
    for place, word in enumerate(words[:-1]):
        lower, end = word[0].lower(), word.end()
        if word.start() >= finding.end:
            return
        if lower in ("has", "have", "will", "to"):
            verb = parse_verb(words[place + 1][0].lower(), common_words())
            verb = verb if verb and (verb[1] == "past" or lower in ("will", "to")) else None
            end = words[place + 1].end()
        else:
            is_noun = bare_words(text[: word.start()])[-1:] in ([], ["a"], ["the"])
            verb = None if lower in AUXILIARIES or is_noun else parse_verb(lower, common_words())
            verb = verb if verb and (verb[1] == "s" or (verb[1] == "base" and verb[0] in CAUSING)) else None
        if verb:
            table = dict.fromkeys(LINKING, "linked to") if verb[0] in CAUSING else {}
            table |= {hedge: f"{lead} {verb[0]}" for hedge, lead in HEDGES.items()}
            hedge = next((found for found in stated if found[0].lower() in table), None)
            if hedge and table[hedge[0].lower()] != text[word.start() : end].lower():
                explanation = f"this is put more firmly than in the article, which says {hedge[0]}"
                found = replace(finding, explanation=explanation, evidence=[quote(reading, hedge.span())])
                yield instead(reading, found, (word.start(), end), table[hedge[0].lower()])
            return


def _attributed(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """The claim with its source put at the end, as in "…, aide says"."""
    text, article = reading.claim.text.rstrip(), reading.article
    if text.endswith("?") or not (REPORTING | ALLEGING | HEARINGS).isdisjoint(bare_words(text)[-3:]):
        return
    closest, tried = closest_passage(reading, {}), set()
    for index in sorted(reading.entailments[0].passages, key=lambda index: abs(index - closest - 0.1))[:4]:
        evidence = quote(reading, span_of(article.passages[index]))
        if (source := _attribution(evidence.text, reading)) and source not in tried:
            tried.add(source)
            explanation = "the article has this only as someone's claim, and the attribution is missing"
            found = statement(reading, finding.status, explanation, [evidence], (finding.start, len(text)))
            yield replace(found, suggestion=f"{found.text}, {styled(source, reading, len(text))}")


def _attribution(sentence: str, reading: Reading) -> str | None:
    if heard := _HEARD.search(sentence):
        return f"{heard[1].lower()} told"
    for source in _SOURCE.finditer(sentence):
        who = source["who"] or source["after"]
        word, lead = who.split()[-1].lower(), bare_words(sentence[: source.start()])[-3:]
        if word in FUNCTION_WORDS or word in bare_words(reading.claim.text):
            continue
        is_name = who[0].isupper() and not who.isupper()
        if is_name and article_index(reading.article).is_person(fold(word)):
            return f"{who} says"
        is_plural = word in common_words() and ending(word) == "s" and not word.endswith("days")
        if is_plural or word in PLURALS:
            return f"{word} say"
        is_singular = who.islower() and not ending(word) and not word.endswith(("day", "en"))
        if is_singular and {"a", "an", "the"} & {*lead}:
            return f"{word} says"
    return None if ALLEGING.isdisjoint(bare_words(sentence)) else "it is alleged"
