"""Words and crude stems, for measuring how much two texts share."""

import re
from functools import lru_cache
from unicodedata import normalize

ACCENTS = r"\u0300-\u036f"  # those that follow their letter, as text from a PDF or a Mac can have them
WORD = re.compile(rf"(?:[^\W\d_]\.){{2,}}|\w[\w{ACCENTS}]*(?:['’]\w+)?|[^\w\s]")
STOP_WORDS = frozenset(
    """a about after again all also am an and any are as at be because been before being but by can could did
    do does for from had has have he her here him his how i if in into is it its just may me more most my
    new no not now of off on or our out over said say says she should so some than that the their them then
    there these they this those to up us was we were what when where which while who why will with would you
    your""".split()  # noqa: SIM905
)
_ENDING = re.compile(r"(?:ies|ied|ing|ed|es|s|e|y)\Z")


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A short key that a word's forms share; empty for stop words and punctuation."""
    word = normalize("NFC", word).lower().replace("’", "'").removesuffix("'s").replace(".", "")
    if word in STOP_WORDS or not word[:1].isalnum():
        return ""
    root = _ENDING.sub("", word)
    root = root if len(root) >= 3 else word
    return (root[:-1] if len(root) > 3 and root[-1] == root[-2] and root.isalpha() else root)[:6]


def bare_words(text: str) -> list[str]:
    """What stays the same when a line is repeated in another case or with other punctuation."""
    return re.findall(r"\w+", normalize("NFC", text).casefold())


def stems(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return [key for key in map(stem, WORD.findall(text)) if key]
