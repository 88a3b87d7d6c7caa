"""Ways in which a wrong claim might be mended. Each is a finding with a suggestion, yet to be verified."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...lang.en.grammar import AUXILIARIES, FUNCTION_WORDS
from ...lang.en.inflection import inflect, parse_verb
from ...lang.en.reporting import ALLEGING, CAUSING, HEARINGS, HEDGES, LINKING, REPORTING
from ...types import Finding
from ...words import bare_words
from ..casing import common_words, truecase
from ..facts.names.index import article_index
from ..features import Reading
from .blame import WORD, closest_passage
from .findings import quote, says, statement
from .restyling import cased_like, suggest

_MOST_WORDS = 4
_SAYS = "|".join(sorted(REPORTING))
# "a former aide told", "Ms Marsh, 51, has claimed", "according to prosecutors"
_SOURCE = re.compile(
    rf"\b(?P<who>[^\W\d_][\w'’-]*)(?:, [^,.]{{1,60}},)?(?: (?:has|have|had|also|now))* (?:{_SAYS})\b"
    r"|\b[Aa]ccording to (?:the |an? )?(?:[A-Z][\w'’-]* )*(?P<after>[A-Z][\w-]*|[a-z]+s\b)"
)
_HEARD = re.compile(
    rf"\b({'|'.join(sorted(HEARINGS))}) (?:(?:has|was|were|have) )?(?:been )?(?:heard|told)\b", re.I
)
_PLURALS = ("police", "people", "media", "staff")


def repairs(reading: Reading, finding: Finding) -> Iterator[Finding]:
    if finding.kind == "number":
        yield from _other_figure(reading, finding)
    elif finding.text != reading.claim.text.strip():
        yield from _other_words(reading, finding)
    if finding.kind == "statement":
        yield from _hedged(reading, finding)
        yield from _attributed(reading, finding)


def _other_figure(reading: Reading, finding: Finding) -> Iterator[Finding]:
    for result in reading.exact.numbers:
        cited = [
            f.quantity for f in result.figures if [f.quantity.start] == [q.start for q in finding.evidence]
        ]
        if result.mention.start == finding.start and cited and cited[0].low != result.quantity.low:
            yield replace(finding, suggestion=suggest(result.quantity, cited[0]))


def _other_words(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """The evidence, if it is the same part of speech as the words that it would replace."""
    if not finding.evidence or finding.evidence[0].text == finding.evidence[0].sentence:
        return
    evidence, article = finding.evidence[0], reading.article
    ours = truecase(reading.claim.text, article)[finding.start : finding.end].split()
    theirs = evidence.text.split()
    names = (name.mention for name in article_index(article).names)
    name = next((n for n in names if n.start < evidence.end and evidence.start < n.end), None)
    if finding.kind == "name":
        theirs = name.text.split()[-len(ours) :] if name and len(theirs) < len(ours) else theirs
        theirs = theirs if name else []
    elif finding.kind == "statement":
        theirs = _in_form_of(ours, theirs) if not name or ours[-1][0].isupper() else []
    if 0 < len(theirs) <= _MOST_WORDS:
        yield replace(finding, suggestion=_styled(" ".join(theirs), reading, finding.start))


def _in_form_of(ours: list[str], theirs: list[str]) -> list[str]:
    """Their words with the verb's form or the noun's number of ours. Empty if they do not fit."""
    words = [(one.lower(), other.lower()) for one, other in zip(ours, theirs, strict=False)]
    if len(ours) != len(theirs) or any((a in FUNCTION_WORDS) != (b in FUNCTION_WORDS) for a, b in words):
        return []
    fitted = []
    for (one, other), written in zip(words, theirs, strict=True):
        verb, stated = parse_verb(one, common_words()), parse_verb(other, common_words())
        if verb and stated and written.islower():
            fitted.append(inflect(stated[0], verb[1], common_words()))
        else:
            fitted.append(written if _ending(one) == _ending(other) else None)
    return [] if None in fitted else list(filter(None, fitted))


def _hedged(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """The article's "may" or "plans to" before the verb at fault, or its "linked to" for a cause."""
    text, passage = reading.claim.text, reading.article.passages[closest_passage(reading, wrong=True)]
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
            verb = None if lower in AUXILIARIES or not word.start() else parse_verb(lower, common_words())
            verb = verb if verb and verb[1] != "ing" else None
        if verb:
            table = dict.fromkeys(LINKING, "linked to") if verb[0] in CAUSING else {}
            table |= {hedge: f"{lead} {verb[0]}" for hedge, lead in HEDGES.items()}
            hedge = next((found for found in stated if found[0].lower() in table), None)
            if hedge and table[hedge[0].lower()] != text[word.start() : end].lower():
                evidence = quote(reading, hedge.span())
                explanation = f"this is put more firmly than in the article, which{says(evidence)[11:]}"
                found = statement(reading, finding.status, explanation, [evidence], (word.start(), end))
                yield replace(found, suggestion=_styled(table[hedge[0].lower()], reading, word.start()))
            return


def _attributed(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """The claim with its source put at the end, as in "…, aide says"."""
    text, article = reading.claim.text.rstrip(), reading.article
    if text.endswith("?") or not (REPORTING | ALLEGING | HEARINGS).isdisjoint(bare_words(text)[-3:]):
        return
    closest = closest_passage(reading)
    for index in sorted(reading.entailments[0].passages, key=lambda index: abs(index - closest - 0.1))[:2]:
        passage = article.passages[index]
        if ending := _attribution(article.body[passage.start : passage.end], text):
            evidence = quote(reading, (passage.start, passage.end))
            explanation = "the article has this only as someone's claim, and the attribution is missing"
            found = statement(reading, finding.status, explanation, [evidence], (finding.start, len(text)))
            yield replace(found, suggestion=f"{found.text}, {_styled(ending, reading, len(text))}")


def _attribution(sentence: str, claim: str) -> str | None:
    if heard := _HEARD.search(sentence):
        return f"{heard[1].lower()} told"
    for source in _SOURCE.finditer(sentence):
        who = source["who"] or source["after"]
        is_noun = who.lower() not in FUNCTION_WORDS | AUXILIARIES and not who.endswith(("ly", "ed", "day"))
        if is_noun and who.lower() not in bare_words(claim):
            is_name = who[0].isupper() and (source.start() > 0 or who.lower() not in common_words())
            is_plural = who.lower() in _PLURALS or (not is_name and _ending(who) == "s")
            return f"{who if is_name else who.lower()} {'say' if is_plural else 'says'}"
    return None if ALLEGING.isdisjoint(bare_words(sentence)) else "it is alleged"


def _styled(words: str, reading: Reading, start: int) -> str:
    """In the claim's letter case, for the place `start`."""
    text = reading.claim.text
    if text.isupper():
        return words.upper()
    if truecase(text, reading.article) != text:
        return " ".join(w if w == "to" or not w.islower() else cased_like(w, "Title") for w in words.split())
    return words if text[:start].strip(" '\"‘“") else words[0].upper() + words[1:]


def _ending(word: str) -> str:
    return next((end for end in ("ing", "ed", "ly", "ss", "s") if word.lower().endswith(end)), "").replace(
        "ss", ""
    )
