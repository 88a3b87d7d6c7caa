"""Static word vectors: a spaCy pipeline's, a GloVe file's, or word2vec trained on the training split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import spacy
import torch
from sklearn.decomposition import PCA
from spacy.strings import get_string_id

from hf_poshan.batching import Example, collate

from ...errors import InputError


@dataclass(frozen=True)
class Vectors:
    """`rows` maps spaCy's hash of a word to its row. An unknown word gets zeros."""

    rows: Mapping[int, int]
    table: torch.Tensor

    @classmethod
    def of(cls, rows: Mapping[int, int], matrix: np.ndarray, size: int) -> "Vectors":
        """Centred, cut to at most `size` principal components, and scaled so that any source trains alike."""
        reduced = PCA(min(size, *matrix.shape), svd_solver="covariance_eigh").fit_transform(matrix)
        table = torch.from_numpy(reduced / (2 * reduced.std())).float()
        return cls(rows, torch.nn.functional.pad(table, (0, 0, 1, 0)))

    @property
    def size(self) -> int:
        return self.table.shape[1]

    def ids(self, words: Sequence[str]) -> np.ndarray:
        found = (self.rows.get(get_string_id(w), self.rows.get(get_string_id(w.lower()), -1)) for w in words)
        return np.fromiter(found, np.int32) + 1

    def collate(self, examples: Sequence[Example]) -> dict[str, torch.Tensor]:
        """A batch in which `word_ids` has become `word_vectors`."""
        batch = collate(examples)
        batch["word_vectors"] = self.table[batch.pop("word_ids")]
        return batch


def pretrained_vectors(source: str, size: int) -> Vectors:
    if Path(source).is_file():
        return _read_glove(Path(source), size)
    if not source.isidentifier() or find_spec(source) is None:
        raise InputError(f"vectors = {source!r} is neither a GloVe file nor an installed spaCy pipeline")
    vectors = spacy.load(source, config={"nlp": {"pipeline": [], "disabled": []}}).vocab.vectors
    if not vectors.size:
        raise InputError(f"the pipeline {source} has no word vectors: try en_core_web_md")
    return Vectors.of(vectors.key2row, np.asarray(vectors.data), size)


def word2vec(texts: Sequence[Sequence[str]], size: int) -> Vectors:
    from gensim.models import Word2Vec

    lowered = [[word.lower() for word in text] for text in texts]
    learned = Word2Vec(lowered, vector_size=size, min_count=2, workers=1, hashfxn=get_string_id).wv
    return Vectors.of(
        {get_string_id(w): row for w, row in learned.key_to_index.items()}, learned.vectors, size
    )


def _read_glove(path: Path, size: int) -> Vectors:
    rows: dict[int, int] = {}
    matrix: list[np.ndarray] = []
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            width = len(matrix[0]) if matrix else line.strip().count(" ")
            word, *values = line.rstrip().rsplit(" ", width)  # a few of GloVe's words hold a space
            try:
                matrix.append(np.array(values, np.float32).reshape(max(width, 2)))
            except ValueError:
                raise InputError(
                    f"{path}, line {number}: expected a word and its vector, as in GloVe"
                ) from None
            rows[get_string_id(word)] = len(matrix) - 1
    if len(matrix) < 2:
        raise InputError(f"{path} holds fewer than two vectors")
    return Vectors.of(rows, np.stack(matrix), size)
