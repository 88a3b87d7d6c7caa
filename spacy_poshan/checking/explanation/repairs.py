"""Ways in which a wrong claim might be mended. Each is a finding with a suggestion, yet to be verified."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...lang.en.grammar import FUNCTION_WORDS, PLURALS, PREPOSITIONS
from ...lang.en.inflection import ending, inflect, parse_verb
from ...lang.en.numbers import ORDINALS, SMALL
from ...lang.en.summaries import PREDICATES
from ...types import Finding, Outcome, Quote
from ...words import bare_words, stems
from ..casing import common_words
from ..facts.dates.reading import read_dates
from ..facts.names.index import article_index
from ..facts.names.lexicon import fold
from ..facts.names.reading import Name
from ..facts.quotes import QuoteCause
from ..features import Reading, span_of
from .blame import Shares, correcting_words
from .findings import instead, overlap, quote, says
from .number_repairs import number_edits
from .numbers import are_alike, checked, citing
from .restyling import styled
from .rewording import qualifications, rewordings

_MOST_WORDS = 4
_BESIDE = 60  # characters around the article's word that must hold a neighbour of the claim's
_POSSIBLE = 0.08  # the least probability at which a word of the article is tried
_ORDINAL_OF = {str(value): word for word, value in ORDINALS.items()}
_POSSESSIVE = re.compile(r"['’]s\Z")


def repairs(reading: Reading, finding: Finding) -> Iterator[Finding]:
    if finding.kind == "number":
        yield from _other_figure(reading, finding)
        return
    shares = correcting_words(reading)
    if finding.status == "unverified":
        yield from qualifications(reading, finding, shares)
        return
    cause = next((c.cause for c in reading.comparisons if span_of(c.claimed) == span_of(finding)), None)
    if finding.kind == "quote" and cause is not QuoteCause.SPEAKER_DIFFERS:
        if cause in (QuoteCause.ALTERED, QuoteCause.REWORDED):
            spoken = " ".join(finding.evidence[0].text.split())
            yield replace(finding, suggestion=styled(spoken, reading, finding.start))
    elif finding.text != reading.claim.text.strip():
        yield from _other_words(reading, finding, shares)
    if finding.kind == "name":
        yield from islice(_swapped(reading, finding), 2)
    if finding.kind == "statement":
        yield from rewordings(reading, finding, shares)


def _other_figure(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """The figure that is cited, and the values of the next likeliest."""
    result = next(result for result in reading.exact.numbers if result.mention.start == finding.start)
    starts = [words.start for words in finding.evidence]
    rivals = [f.quantity for f in result.having(Outcome.CONFLICTS)[:3] if are_alike(result.quantity, f)]
    for figure, *_ in result.figures:
        is_cited = [figure.start] == starts
        if is_cited or figure in rivals:
            found = (
                finding if is_cited else Finding.of_number(checked(result, citing("contradicted", figure)))
            )
            for span, words in number_edits(reading.claim.text, result.quantity, figure):
                if span == span_of(finding):
                    yield replace(found, suggestion=words)
                elif is_cited:
                    yield instead(reading, found, span, words)


def _other_words(reading: Reading, finding: Finding, shares: Shares) -> Iterator[Finding]:
    """The evidence, and the likeliest other word of the article, if they fit the place of the wrong words."""
    spans = [span_of(q) for q in finding.evidence[:1] if q.text != q.sentence]
    spans += [s for s in sorted(shares, key=lambda s: -shares[s])[:2] if shares[s] >= _POSSIBLE]
    tried, lead = {finding.text.lower()}, bare_words(reading.claim.text[: finding.start])[-1:]
    for evidence in (quote(reading, span) for span in spans):
        name = next((n for n in article_index(reading.article).names if overlap(n.mention, evidence)), None)
        words = _name_for(reading, finding, name) if name else _words_for(reading, finding, evidence)
        if words and words.lower() not in tried and lead != ["a" if words[0].lower() in "aeiou" else "an"]:
            tried.add(words.lower())
            suggestion = styled(words, reading, finding.start)
            yield replace(finding, explanation=says(evidence), evidence=[evidence], suggestion=suggestion)


def _name_for(reading: Reading, finding: Finding, name: Name) -> str | None:
    """A name of the same sort as the claim's: for a person, as many of its last words as the claim gives."""
    index, ours = article_index(reading.article), _POSSESSIVE.sub("", finding.text).split()
    is_person, was_person = (index.is_person(key) for key in (name.keys[-1], fold(ours[-1])))
    is_known = fold(ours[-1]) in index.by_word
    is_name = finding.kind == "name" or (is_known and ours[-1].lower() not in common_words())
    is_title = not is_person and not name.entities and common_words().issuperset(name.keys)
    if not is_name or is_title or finding.text.islower() or (is_known and is_person != was_person):
        return None
    words = name.mention.text.split()[-min(len(ours), 2) if is_person else 0 :]
    return " ".join(words) + finding.text[len(" ".join(ours)) :] if len(words) <= _MOST_WORDS else None


def _words_for(reading: Reading, finding: Finding, evidence: Quote) -> str | None:
    """The article's words in the form of the claim's, if each can be the same part of speech."""
    text, body = reading.claim.text, reading.article.body
    ours, theirs = finding.text.lower().split(), evidence.text.split()
    if finding.kind != "statement" or len(ours) != len(theirs):
        return evidence.text if finding.kind == "date" and any(read_dates(f"in {evidence.text}")) else None
    beside = {*stems(text[: finding.start])[-2:], *stems(text[finding.end :])[:2]}
    if not beside.isdisjoint(stems(evidence.text)):  # "refuse to return" would be "return to return"
        return None
    near = body[max(0, evidence.start - _BESIDE) : evidence.end + _BESIDE]
    is_verb = len(theirs) == 1 and theirs[0].endswith("ed")  # whose subject and object may stand far off
    if beside.isdisjoint(stems(evidence.sentence if is_verb else near)):
        return None
    after = (bare_words(rest)[:1] for rest in (text[finding.end :], body[evidence.end : evidence.end + 30]))
    governs_alike = len({PREPOSITIONS.isdisjoint(word) for word in after}) == 1
    fitted = []
    for one, written in zip(ours, theirs, strict=True):
        other = written.lower()
        verb, stated = parse_verb(one, common_words()), parse_verb(other, common_words())
        word = other if other in common_words() and evidence.sentence.startswith(written) else written
        if one in FUNCTION_WORDS or other in FUNCTION_WORDS:
            fitted.append(word if one == other or {one, other} <= PREPOSITIONS else None)
        elif one in ORDINALS and (other in SMALL or other.isdecimal()):
            fitted.append(_ORDINAL_OF.get(str(SMALL.get(other, other))))
        elif stated and stated[1] in ("past", "ing") and word.islower():
            fitted.append(inflect(stated[0], verb[1], common_words()) if verb and governs_alike else None)
        else:
            is_past = verb and verb[1] == "past" and verb[0] != one
            fitted.append(word if _form(one) == _form(other) and not is_past else None)
    return None if None in fitted else " ".join(filter(None, fitted))


def _form(word: str) -> str:
    """Its ending, as far as that shows its part of speech: "dead" is no noun, and "women" is a plural."""
    is_plural = word in PLURALS or word.endswith(("men", "children"))
    return "state" if word in PREDICATES else "s" if is_plural else ending(word, common_words())


def _swapped(reading: Reading, finding: Finding) -> Iterator[Finding]:
    """The name and another of the claim's, each in the other's place."""
    for other in (found.claimed for found in reading.comparisons if found.claimed.kind == "name"):
        if not overlap(other, finding):
            (a, b), (c, d), text = *sorted([span_of(other), span_of(finding)]), reading.claim.text
            found = replace(finding, explanation="the article has these two the other way round")
            yield instead(reading, found, (a, d), text[c:d] + text[b:c] + text[a:b])
