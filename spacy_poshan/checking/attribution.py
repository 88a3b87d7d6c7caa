"""Which of several sources a claim is read against. Each is read alone, so that their facts cannot mix."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..types import Claim, Outcome
from .article import Article
from .facts.names import compare_names
from .screening import coverage

_MOST_READ = 3  # sources for one claim
_CLAUSE_WORDS = 4  # the fewest
_JOINT = r"(?:;|, and|, but|,? while|,? whereas) (?=.)"
_CLAUSE = re.compile(rf"(?:\A|{_JOINT})(.+?)(?={_JOINT}|\Z)", re.DOTALL)
_REFERS = re.compile(
    r"\b(?:he|she|they|it|his|her|their|its|th(?:e|is) (?:firm|company|group|club|team))\b", re.I
)
_SETTING = re.compile(r"\b(?:in|near|across|outside) (?:the )?\Z", re.I)
Sources = Mapping[int, Article]


def attribute(claims: Sequence[Claim], sources: Sources) -> Iterator[list[tuple[Claim, Article]]]:
    """For each claim, the sources that could bear it out, the likeliest first.

    Those are the ones that it cites and that name its subject. Without a name, that is its heading's or
    the last claim's.
    """
    subject: list[int] = []
    topic = ""
    for claim in (clause for whole in claims for clause in _clauses(whole, sources)):
        fit = {at: coverage(claim.text, article) for at, article in sources.items()}
        refers, headed = _REFERS.search(claim.text), _naming(Claim(claim.topic, 0), sources)
        named = _naming(claim, sources, settings=not (refers or headed))
        subject, topic = headed if headed and claim.topic != topic else subject, claim.topic
        stays = refers or headed or max(sources, key=lambda at: (fit[at], at in subject)) in subject
        if subject and not claim.cited and (refers and not refers.start() if named else stays):
            places = subject
        else:
            places = named or _cited(claim, sources)
            subject = named or [max(places, key=fit.__getitem__)]
        best = sorted(places, key=lambda at: -fit[at])[:_MOST_READ]
        yield [(replace(claim, source=at), sources[at]) for at in best]


def _cited(claim: Claim, sources: Sources) -> list[int]:
    return sorted({source for _, source in claim.cited} or sources)


def _naming(claim: Claim, sources: Sources, *, settings: bool = True) -> list[int]:
    """The sources that have the claim's first name that any of them has. A setting is "in Leeds"."""
    starts: dict[int, int] = {}
    for at in _cited(claim, sources):
        for name in compare_names(claim.text, sources[at]):
            is_skipped = not settings and _SETTING.search(claim.text, 0, name.claimed.start)
            if name.outcome is Outcome.SUPPORTS and not is_skipped:
                starts.setdefault(at, name.claimed.start)
    return [at for at, start in starts.items() if start == min(starts.values())]


def _clauses(claim: Claim, sources: Sources) -> list[Claim]:
    """The claim's clauses, if no one source fits them all. Otherwise the claim itself."""
    clauses, offsets = [], claim.offsets or tuple(range(len(claim.text)))
    for found in _CLAUSE.finditer(claim.text):
        own = offsets[slice(*found.span(1))]
        stop = offsets[found.end() + 2] if found.end() < len(claim.text) else math.inf  # past the comma
        cited = tuple(mark for mark in claim.cited if own[0] <= mark[0] < stop)
        clauses.append(replace(claim, text=found[1], start=own[0], offsets=own, cited=cited or claim.cited))
    if len(clauses) < 2 or any(len(clause.text.split()) < _CLAUSE_WORDS for clause in clauses):
        return [claim]
    shared = set(sources).intersection(*(_naming(c, sources) or _cited(c, sources) for c in clauses))
    return [claim] if shared else clauses
