"""Words to the encoder's subword tokens, packed into windows."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, models

from hf_poshan.examples import Example
from hf_poshan.runtime.pretrained import load_tokenizer

MASK = "[MASK]"  # stands for the encoder's own mask token
LONGEST_WORD = 12  # tokens; the rest of a web address or a serial number says nothing


class WordTokenizer:
    """The encoder's tokenizer, taking one word at a time and remembering it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        tokenizer, mask, unknown, padding = _open(folder)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._padding = (padding, 0, 0, -1)
        # Its layout of one segment and of two, as (token, token type, segment or None if special).
        self._templates = [
            list(zip(encoding.ids, encoding.type_ids, encoding.sequence_ids, strict=True))
            for encoding in (tokenizer.encode("a"), tokenizer.encode("a", "a"))
        ]

        @lru_cache(maxsize=1 << 16)
        def split(word: str) -> list[int]:
            text = f" {word[:100].replace(MASK, mask).strip()}"  # a space marks the start of a word
            return tokenizer.encode(text, add_special_tokens=False).ids[:LONGEST_WORD] or [unknown]

        self.split = split

    def __reduce__(self) -> tuple[type["WordTokenizer"], tuple[Path]]:
        return WordTokenizer, (self.folder,)

    def pack(self, words: Sequence[str], groups: Sequence[range], size: int) -> list[list[int]]:
        """Word indices for windows of about `size` tokens. A group of words is never parted."""
        windows: list[list[int]] = [[]]
        filled = 0
        for group in groups:
            length = sum(len(self.split(words[index])) for index in group)
            if filled and filled + length > size:
                windows.append([])
                filled = 0
            windows[-1] += group
            filled += length
        return windows

    def windows(self, words: Sequence[str], segments: Sequence[Sequence[Sequence[int]]]) -> Example:
        """The encoder's inputs. Each window is one segment or a pair of them, given as word indices."""
        rows = []
        for window in segments:
            row = []
            for special, kind, side in self._templates[len(window) - 1]:
                if side is None:
                    row.append((special, kind, 1, -1))
                else:
                    row += [(token, kind, 1, at) for at in window[side] for token in self.split(words[at])]
            rows.append(row)
        longest = max(map(len, rows))
        table = np.array([row + [self._padding] * (longest - len(row)) for row in rows], np.int32)
        keys = ("input_ids", "token_type_ids", "attention_mask", "piece_words")
        return {key: table[..., column] for column, key in enumerate(keys)}


def _open(folder: Path) -> tuple[Tokenizer, str, int, int]:
    """A tokenizer, its mask, and the ids of the unknown and of padding. BERT's needs no transformers."""
    if (file := folder / "tokenizer.json").is_file():
        tokenizer = Tokenizer.from_file(str(file))
        mask, unknown, padding = map(tokenizer.token_to_id, (MASK, "[UNK]", "[PAD]"))
        if isinstance(tokenizer.model, models.WordPiece) and None not in (mask, unknown, padding):
            return tokenizer, MASK, unknown or 0, padding or 0
    pretrained = load_tokenizer(folder)
    tokenizer = pretrained.backend_tokenizer
    # A tokenizer that does not name its special tokens has BERT's.
    unknown = tokenizer.token_to_id(pretrained.unk_token or "[UNK]")
    return tokenizer, pretrained.mask_token or MASK, unknown, pretrained.pad_token_id or 0


def index_table(rows: Sequence[Sequence[int]], width: int = 0) -> np.ndarray:
    """Rows of indices, padded with -1."""
    table = np.full((len(rows), max([width, *map(len, rows)])), -1, np.int32)
    for place, row in enumerate(rows):
        table[place, : len(row)] = row
    return table
