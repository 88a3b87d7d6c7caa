"""The paper's cardinal pattern: the tags of a `CD` token and of its two neighbours."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from ..english import tagger
from .casing import is_headline_case, sentence_case
from .corrections import CARDINAL, correct_tags, may_be_cardinal
from .runs import split_runs

__all__ = ["Cardinal", "find_all_cardinals", "find_cardinals", "tag_words"]

_BATCH = 64
#: How far the tagger looks to either side of a cardinal's neighbour, in tokens.
_REACH = 5
_LONGEST_PIECE = 500


@dataclass(frozen=True, slots=True)
class Cardinal:
    """A `CD` token's index, its tag triplet, and the token range of its phrase."""

    index: int
    triplet: tuple[str, str, str]
    start: int
    end: int


@dataclass(slots=True)
class _Sentence:
    """A run without its white space. `tags` is empty until the tagger has supplied them."""

    tokens: list[Token]
    tags: list[str]
    is_headline: bool
    is_recased: bool


def tag_words(sentences: list[list[str]]) -> list[list[str]]:
    """Penn Treebank tags for sentences already split into words, as the tagger gives them."""
    return list(_tag(Doc(tagger().vocab, words=[word or " " for word in words]) for words in sentences))


def find_cardinals(doc: Doc, *, correct: bool = True) -> list[Cardinal]:
    """The cardinals of a Doc that holds one headline. The Doc needs no tags, and is not changed."""
    return find_all_cardinals([doc], correct=correct)[0]


def find_all_cardinals(
    docs: Sequence[Doc], headlines: Sequence[tuple[int, int]] | None = None, *, correct: bool = True
) -> list[list[Cardinal]]:
    """The same for many Docs, tagged in one batch. `headlines` gives each one's headline in characters."""
    by_doc = [
        list(_sentences(doc, headlines[place] if headlines else None, correct))
        for place, doc in enumerate(docs)
    ]
    pieces = [
        (sentence, piece)
        for sentences in by_doc
        for sentence in sentences
        if not sentence.tags
        for piece in _for_tagger(sentence)
    ]
    if pieces:
        for (sentence, _), tags in zip(pieces, _tag(piece for _, piece in pieces), strict=True):
            sentence.tags += tags
    return [[one for sentence in sentences for one in _cardinals(sentence, correct)] for sentences in by_doc]


def _sentences(doc: Doc, headline: tuple[int, int] | None, correct: bool) -> Iterator[_Sentence]:
    """The runs that may hold a cardinal, with the Doc's own tags where those will do."""
    strings, is_tagged = doc.vocab.strings, doc.has_annotation("TAG")
    rows = doc.to_array(["LOWER", "TAG"])
    numeric = {word for word in set(rows[:, 0].tolist()) if correct and may_be_cardinal(strings[word])}
    cardinal = strings[CARDINAL]
    is_candidate = [word in numeric or tag == cardinal for word, tag in rows.tolist()]
    for run in split_runs(doc, headline):
        if (correct or is_tagged) and not any(is_candidate[run.start : run.end]):
            continue
        tokens = [token for token in doc[run.start : run.end] if not token.is_space]
        is_recased = correct and run.is_headline and is_headline_case([token.text for token in tokens])
        saw_the_body = (
            correct
            and run.is_headline
            and run.end + 1 < len(doc)
            and any(is_candidate[max(run.start, run.end - _REACH) : run.end])
        )
        tags = [token.tag_ for token in tokens] if is_tagged and not is_recased and not saw_the_body else []
        if tokens:
            yield _Sentence(tokens, tags if all(tags) else [], run.is_headline, is_recased)


def _for_tagger(sentence: _Sentence) -> Iterator[Doc]:
    """Copies in the tagger's vocabulary, short enough to keep its memory flat."""
    for start in range(0, len(sentence.tokens), _LONGEST_PIECE):
        tokens = sentence.tokens[start : start + _LONGEST_PIECE]
        words = [token.text for token in tokens]
        spaces = [bool(token.whitespace_) for token in tokens]
        piece = Doc(
            tagger().vocab, words=sentence_case(words) if sentence.is_recased else words, spaces=spaces
        )
        for copy, token in zip(piece, tokens, strict=True):
            if token.norm != token.lex.norm:  # set by the tokenizer: "not" for "n't"
                copy.norm_ = token.norm_
        yield piece


def _tag(docs: Iterable[Doc]) -> Iterator[list[str]]:
    for doc in tagger().pipe(docs, batch_size=_BATCH):
        yield [token.tag_ for token in doc]


def _cardinals(sentence: _Sentence, correct: bool) -> Iterator[Cardinal]:
    tokens, tags = sentence.tokens, sentence.tags
    if correct:
        tags = correct_tags(tokens, tags, is_headline=sentence.is_headline)
    padded = ["BOS", *tags, "EOS"]
    for place, tag in enumerate(tags):
        if tag == CARDINAL:
            first, last = tokens[max(place - 1, 0)], tokens[min(place + 1, len(tokens) - 1)]
            yield Cardinal(tokens[place].i, (padded[place], tag, padded[place + 2]), first.i, last.i + 1)
