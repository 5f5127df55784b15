"""Learns from examples in one step: kernel ridge regression over the encoder's vectors and the words themselves.

The vectors know paraphrases and other languages. The words know what vectors blur: up and down, tense, and who acts.
A language that is learned apart only corrects what the others' examples say of its own texts. So adding one changes
nothing for the others, and costs little time.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from jacky_common.languages.phrases import table
from jacky_language.encoder import Vectors

Arrays = Mapping[str, NDArray[Any]]

SHARED = "shared"
_BUCKETS = 1 << 17
_NARROWNESS = 2.0
_WORD_WEIGHT = 0.8
_RIDGE = 0.1
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Features:
    """Of one sample."""

    groups: Sequence[Sequence[str]]
    """They weigh the same."""
    language: str


def part_of(language: str) -> str:
    """The same for all languages that are learned together."""
    return language if table("text", language)["learned_apart"] else SHARED


def features_of(words: Sequence[str], language: str, *further: Sequence[str]) -> Features:
    """Pieces of words; and words, alone and in pairs."""
    pieces = [f" {word} "[at : at + size] for word in words for size in (3, 4, 5) for at in range(len(word))]
    return Features((pieces, [*words, *map(" ".join, pairwise(["^", *words, "$"]))], *further), language)


def fit(vectors: Vectors, features: Sequence[Features], targets: Vectors) -> Arrays:
    """The arrays of a `Classifier`. It takes two seconds for 4,000 examples."""
    parts = np.array([part_of(each.language) for each in features])
    if SHARED not in parts:
        parts = np.full(len(features), SHARED)
    arrays: dict[str, NDArray[Any]] = {}
    for part in dict.fromkeys([SHARED, *parts.tolist()]):
        rows = np.flatnonzero(parts == part)
        own, wanted = [features[row] for row in rows.tolist()], targets[rows]
        if part != SHARED:
            shared = _Part(arrays, SHARED)
            wanted = wanted - shared.likeness(vectors[rows], own) @ shared.shares
        learned = {"rows": rows, **_fit_part(vectors[rows], own, wanted)}
        arrays |= {f"{part}.{name}": array for name, array in learned.items()}
    return arrays


class Classifier:
    def __init__(self, arrays: Arrays) -> None:
        self._parts = {part: _Part(arrays, part) for part in {name.partition(".")[0] for name in arrays}}
        places = np.concatenate([part.rows for part in self._parts.values()]).argsort()
        self._shares = np.concatenate([part.shares for part in self._parts.values()])[places]

    def likeness(self, vectors: Vectors, features: Sequence[Features]) -> Vectors:
        """For each sample, how like each example it is."""
        found = np.zeros((len(features), len(self._shares)), np.float32)
        for name, part in self._parts.items():
            if samples := [at for at, each in enumerate(features) if name in (SHARED, part_of(each.language))]:
                cells = np.ix_(np.array(samples), part.rows)
                found[cells] = part.likeness(vectors[samples], [features[at] for at in samples])
        return found

    def scores(self, likeness: Vectors) -> Vectors:
        """For each sample and target, about 1 if it applies and about 0 if not."""
        return np.asarray(likeness @ self._shares, np.float32)


class _Part:
    """Examples that were learned together. `rows` are their places among all."""

    def __init__(self, arrays: Arrays, part: str) -> None:
        own = {name.removeprefix(f"{part}."): array for name, array in arrays.items()}
        self.rows, self.shares = own["rows"], own["shares"]
        self._centre, self._rarity, self._vectors = own["centre"], own["rarity"], own["vectors"].astype(np.float32)
        shape = (len(self._vectors), self._rarity.size)
        self._words = sparse.csr_array((own["data"], own["indices"], own["indptr"]), shape)

    def likeness(self, vectors: Vectors, features: Sequence[Features]) -> Vectors:
        weighed = _weighed(_counts(features), self._rarity)
        return _kernel(_centred(vectors, self._centre), weighed, self._vectors, self._words)


def _fit_part(vectors: Vectors, features: Sequence[Features], targets: Vectors) -> Arrays:
    counts = _counts(features)
    rarity = np.array([np.log((1 + len(features)) / (1 + group.sum(axis=0))) + 1 for group in counts], np.float16)
    centre = vectors.mean(axis=0)
    centred, weighed = _centred(vectors, centre), _weighed(counts, rarity)
    kernel = np.empty((len(vectors), len(vectors)), np.float32)
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        kernel[rows] = _kernel(centred[rows], weighed[rows], centred, weighed)
    kernel[np.diag_indices_from(kernel)] += _RIDGE
    shares = linalg.cho_solve(linalg.cho_factor(kernel.T, overwrite_a=True, check_finite=False), targets)
    rows_of = {name: getattr(weighed, name) for name in ("data", "indices", "indptr")}
    return {"centre": centre, "vectors": centred.astype(np.float16), "rarity": rarity, "shares": shares, **rows_of}


def _kernel(vectors: Vectors, words: Any, other_vectors: Vectors, other_words: Any) -> Vectors:
    shared = (other_words @ words.T).toarray().T
    return np.asarray(np.exp(_NARROWNESS * (vectors @ other_vectors.T - 1)) + shared, np.float32)


def _centred(vectors: Vectors, centre: Vectors) -> Vectors:
    moved = vectors - centre
    return np.asarray(moved / np.linalg.norm(moved, axis=1, keepdims=True).clip(1e-9), np.float32)


def _counts(features: Sequence[Features]) -> list[Any]:
    """A matrix for each group, with a 1 for each feature that a sample has."""
    matrices = []
    for group in zip(*(each.groups for each in features), strict=True):
        rows = [sorted({zlib.crc32(name.encode(errors="replace")) % _BUCKETS for name in names}) for names in group]
        columns = np.fromiter((bucket for row in rows for bucket in row), np.int32)
        ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        matrices.append(sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), _BUCKETS)))
    return matrices


def _weighed(counts: Sequence[Any], rarity: NDArray[Any]) -> Any:
    groups = []
    for group, weights in zip(counts, rarity, strict=True):
        weighed = sparse.csr_array(
            (weights[group.indices].astype(np.float32), group.indices, group.indptr), group.shape
        )
        lengths = np.sqrt(weighed.power(2).sum(axis=1) * len(counts) / _WORD_WEIGHT)
        weighed.data /= np.repeat(lengths, np.diff(weighed.indptr))
        groups.append(weighed)
    return sparse.hstack(groups, format="csr")
