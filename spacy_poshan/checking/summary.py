"""A summary's claims, without the labels, preamble and sign-off that a model writes around them."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import zip_longest

from ..lang.en import summaries
from ..lang.en.grammar import AUXILIARIES, FUNCTION_WORDS, PLURALS, PREPOSITIONS
from ..lang.en.inflection import ending, parse_verb
from ..sentences import split_sentences
from ..types import Claim
from ..words import bare_words, stems
from .casing import common_words
from .summary_lines import STOP, Line, plain_lines

_CITATION = re.compile(summaries.CITATION, re.I)
_APPARATUS = re.compile(summaries.APPARATUS, re.I | re.M)
_LENGTH = re.compile(summaries.LENGTH, re.I)
_OPENING = re.compile(summaries.OPENING, re.I)
_CHAT = re.compile(f"{summaries.PREAMBLE}|{summaries.CHAT}", re.I)
_FIRST_CLAUSE = re.compile(r"(.+?)(?:[,:]| [-–—]) +")
_LABEL = re.compile(r"(.+?)(?::| \|) +(?=([A-Z].*?)(?: who| which|\Z))")
_TRAILER = re.compile(r"(?<=\S)(?:, (?:including|such as|here (?:is|are) [^,:]*):|[:;,])\Z")
_JOINING = PREPOSITIONS | {"and", "or"}
_MOST_LEADS = 6  # as "Sure," and "here is a summary:", before one sentence
_LEAD_LENGTH = 200  # characters; a longer lead-in is not read again with each item
_TOPIC_WORDS = 3  # the most content words of a heading that only names a topic


def split_summary(summary: str, *, keep_labels: bool = False) -> list[Claim]:
    """Each sentence that states something, with the sources that it cites.

    `keep_labels` is for a caption or an alert, where the label of "Killer: Quill leaves court" is a claim.
    """
    hidden = {at for found in _APPARATUS.finditer(summary) for at in range(*found.span())}
    marks = [mark for mark in _CITATION.finditer(summary) if mark.end() - 1 not in hidden]
    lines = plain_lines(summary, hidden.union(*(range(*mark.span()) for mark in marks)))
    claims = _claims(summary, lines, keep_labels)
    ends = [claim.offsets[-1] for claim in claims]
    for mark in marks if claims else ():
        at = bisect_left(ends, mark.start())
        if at:  # a mark trails the claim before it, unless it is in the next one or opens its sentence
            gap = _CITATION.sub("", summary[ends[at - 1] + 1 : mark.start()])
            is_apart = "\n" in gap or bare_words(gap) or mark["named"]
            at -= at == len(claims) or not is_apart or "\n" in summary[mark.end() : claims[at].start]
        ranges = (re.findall(r"\d+", part) for part in (mark["marked"] or mark["named"]).split(","))
        cited = ((mark.start(), n - 1) for both in ranges for n in range(int(both[0]), int(both[-1]) + 1))
        claims[at] = replace(claims[at], cited=(*claims[at].cited, *cited))
    return claims


def _claims(summary: str, lines: list[Line], keep_labels: bool) -> list[Claim]:
    claims: list[Claim] = []
    above: list[Line] = []  # the headings and lead-ins that a line stands under
    for line, below in zip_longest(lines, lines[1:]):
        is_above = below and (below.depth > line.depth or (not line.depth and STOP.search(below.text)))
        is_heading = line.depth < 0 or bool(is_above and not STOP.search(line.text))
        is_prose = not (line.depth or is_heading or line.text[-1] == ":")
        above = [one for one in above if one.depth < line.depth + (is_prose and one.text[-1] != ":")]
        topic = " ".join(one.text for one in above)
        for start, end in split_sentences(line.text):
            if not (text := _without_frame(line.text[start:end], keep_labels)):
                continue
            own = Line(text, line.offsets[end - len(text) : end], line.depth)
            if (is_label := is_heading or text[-1] == ":") and end == len(line.text):
                above.append(own)
            elif above and not start and _completes(lead := above[-1], line):
                gap = summary.index("\n", lead.offsets[-1])
                claims = [claim for claim in claims if claim.offsets != tuple(lead.offsets)]
                own = Line(f"{lead.text} {text}", [*lead.offsets, gap, *own.offsets], line.depth)
            if keep_labels or not is_label or _states_something(text):
                is_headline = is_heading and line.depth <= 0 and len(text.split()) > _TOPIC_WORDS
                claim = Claim(_TRAILER.sub("", own.text), own.offsets[0], tuple(own.offsets))
                claims.append(replace(claim, topic=topic, is_headline=is_headline))
    return claims


def _completes(lead: Line, item: Line) -> bool:
    """Whether a list's item is no sentence, and is read after its lead-in: "Police arrested: Dan Roe"."""
    is_led = lead.text[-1] == ":" or not any(map(str.isalpha, item.text))
    is_sentence = not item.text[0].islower() and _has_verb(bare_words(item.text))
    is_fragment = ":" not in item.text and (lead.text.endswith(" that:") or not is_sentence)
    return item.depth > max(lead.depth, 0) and is_led and is_fragment and len(lead.text) <= _LEAD_LENGTH


def _without_frame(sentence: str, keep_label: bool) -> str:
    """What is left of a sentence after its opening words about the summary, and after a topic's label."""
    for _ in range(_MOST_LEADS):
        lead = _OPENING.match(sentence) or _CHAT.match(sentence)
        if not lead and (clause := _FIRST_CLAUSE.match(sentence)) and _is_frame(clause[1]):
            lead = clause
        if not (lead or keep_label) and (label := _LABEL.match(sentence)) and _is_topic(*label.groups()):
            lead = label
        if not lead:
            break
        sentence = sentence[lead.end() :]
        if lead.groupdict().get("about") and not _states_something(sentence):
            return ""
    return "" if _is_frame(sentence) else sentence


def _is_frame(text: str) -> bool:
    return summaries.FRAME_WORDS.issuperset(bare_words(_LENGTH.sub("", text)))


def _is_topic(label: str, clause: str) -> bool:
    """Whether the clause after a label stands alone, unlike those of "Born: 1708" and "Quill: I lied"."""
    words = bare_words(clause)
    has_subject = words[0] not in AUXILIARIES and _verb_form(words[0]) not in ("past", "ing")
    is_name = not common_words().issuperset(bare_words(label)[-1:])
    return has_subject and _has_verb(words) and not is_name and not _states_something(label)


def _states_something(heading: str) -> bool:
    """Whether a heading has a figure or a predicate, or is too long to be only a topic."""
    words = bare_words(_LENGTH.sub("", heading))
    words = [word for word in words if word in _JOINING or word not in summaries.FRAME_WORDS]
    topics = (set(bare_words(part)).intersection(words) for part in re.split(",| and | or | & ", heading))
    if re.search(r"\d", "".join(words)) or any(len(stems(" ".join(own))) > _TOPIC_WORDS for own in topics):
        return True
    has_infinitive = any(_verb_form(verb) == "base" for verb in re.findall(r"\w to (\w+)", heading.lower()))
    has_copula = re.search(r"\w (?:is|are) \w", heading, re.I) is not None
    return has_infinitive or has_copula or _has_verb(words) or not summaries.PREDICATES.isdisjoint(words)


def _has_verb(words: list[str]) -> bool:
    """Whether a word after the first may be a finite verb. One such as "plans" needs an object."""
    for before, word, after in zip(words, words[1:], [*words[2:], "of"], strict=False):
        is_topic = after in _JOINING and not summaries.TOPICS.isdisjoint((word, f"{word}s"))
        is_plural = before in PLURALS or (ending(before) == "s" and before not in FUNCTION_WORDS)
        finite = ("past", "s", "base") if is_plural else ("past", "s")
        if word in AUXILIARIES or (not is_topic and _verb_form(word) in finite):
            return True
    return False


def _verb_form(word: str) -> str | None:
    return verb[1] if (verb := parse_verb(word, common_words())) else None
