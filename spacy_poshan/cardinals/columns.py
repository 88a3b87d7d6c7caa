"""A Doc's strings, read through arrays: making a Token for every word costs more than all our rules."""

from spacy.tokens import Doc


def strings(doc: Doc, attribute: str) -> list[str]:
    """One attribute of every token, such as "ORTH" or "TAG"."""
    keys, store = doc.to_array(attribute).tolist(), doc.vocab.strings
    names = {key: store[key] for key in set(keys)}
    return [names[key] for key in keys]


def joined(doc: Doc, words: list[str]) -> str:
    """`doc.text`, given the Doc's words."""
    spaces = doc.to_array("SPACY").tolist()
    return "".join([f"{word} " if space else word for word, space in zip(words, spaces, strict=True)])
