"""Finding the headline in text that has no markup: the line that stands out near the top."""

import re
from collections.abc import Sequence

from ...lang.en import documents
from ...words import bare_words, stems

_LABELLED = re.compile(rf"{documents.HEADLINE_LABEL}\s*\S", re.IGNORECASE)
_PREFIX = re.compile(rf"\A(?:(?:{documents.HEADLINE_PREFIX})\s*(?=\S))+", re.IGNORECASE)
_RELEASE = re.compile(documents.RELEASE_LINE, re.IGNORECASE)
_CREDIT = re.compile(documents.CREDIT_LINE, re.IGNORECASE)
_STOP = re.compile(r"(?<![ .][A-Z])(?<!Inc|Ltd)\.[\"”’]?\Z|[a-z]{4}\. [A-Z]")
_OPENING = 24


def split_headline(lines: Sequence[tuple[str, float]]) -> tuple[str, list[str]]:
    """The headline and the article's lines, from each line and its prominence. Labels above are left out."""
    shown = [text.strip().replace("\xa0", " ") for text, _ in lines]
    texts = [_PREFIX.sub("", text) for text in shown]

    def end_of(start: int, width: int = 0) -> int:
        end, weight = start + 1, lines[start][1]
        while end < len(lines) and lines[end][1] == weight and _runs_on(texts[end - 1], texts[end], width):
            end += 1
        return end

    def merit(index: int) -> tuple[bool, int, float]:
        whole = " ".join(texts[index : end_of(index)])
        below = (_RELEASE.search(text[:200]) for text in shown[index + 1 : index + 4])
        in_letterhead = re.search(documents.SENDER, whole[:100]) and any(below)
        if _is_furniture(texts[index]) or (index and (_is_prose(whole, 15) or end_of(index - 1) > index)):
            rank = 0
        elif index and (_is_prose(whole, 0) or whole.endswith(",")):
            rank = 1
        else:
            rank = 2 if _is_label(whole, 6 if in_letterhead else 2) else 3
        return bool(_LABELLED.match(shown[index])), rank, lines[index][1]

    best = 0
    for index, text in enumerate(texts[: min(_OPENING, len(lines) - 1)]):
        if index and _is_prose(text, 8) and not _RELEASE.search(text[:40]) and merit(best)[1]:
            break  # a heading below this opens a section
        best = max(best, index, key=merit)
    end = end_of(best, width=max(map(len, shown[best + 2 : _OPENING]), default=0))
    end = end if "" in texts[end : end + 1] and merit(best)[1] > 2 else end_of(best)
    if end > min(best + 4, len(lines) - 1) or any(map(_STOP.search, texts[best + 1 : end])):
        end = best + 1
    above = [text for text in texts[:best] if _is_prose(text, 6) and not _is_furniture(text)]
    return " ".join(texts[best:end]), above + [text for text, _ in lines[end:]]


def _runs_on(above: str, below: str, width: int) -> bool:
    """Whether two lines are one. Given the `width` of the text, their lengths count too."""
    if _is_furniture(above) or _is_furniture(below) or _STOP.search(above[-9:]):
        return False
    last, first = above.rsplit(None, 1)[-1], below.split(None, 1)[0]
    is_open = last.lower() in documents.DANGLING_WORDS or first.lower() in documents.CONTINUING_WORDS
    if is_open or first.islower() or not width:
        return is_open or first.islower()
    is_full = len(above) <= width < min(len(above) + len(first) + 1, 100)
    is_deck = len(above) < 40 and (above.isupper(), above.istitle()) == (below.isupper(), below.istitle())
    could_wrap = is_full or is_deck or re.match(r"[$£€]?\d", first) is not None
    rewords = len(set(stems(above)).intersection(stems(below))) > 1
    return could_wrap and len(below) < 1.3 * len(above) and not (rewords or _is_label(below, 0))


def _is_furniture(text: str) -> bool:
    return not text or (len(text) < 200 and bool(_RELEASE.search(text) or _CREDIT.match(text)))


def _is_prose(text: str, words: int) -> bool:
    return (count := len(text.split())) > 40 or (count > words and _STOP.search(text) is not None)


def _is_label(text: str, longest_name: int) -> bool:
    """Whether it is a section, a date, a stamp, a slug or a name."""
    is_name = len(text.split()) <= longest_name and not re.search(r"\d| [a-z]{4}", text)
    return is_name or documents.LABEL_WORDS.issuperset(bare_words(re.sub(r"\d", " ", text)))
