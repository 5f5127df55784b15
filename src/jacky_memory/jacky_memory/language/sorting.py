"""Two quick classifiers, learned from `examples/memory_kinds.toml`: what kind a turn is, and what category a fact has.

A 3B model that is asked for such labels gives them nearly at random.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache, partial

import numpy as np

from jacky_common.languages.examples import example_tables
from jacky_language.classifier import Arrays, Classifier, Features, features_of, fit
from jacky_language.example_cache import cached
from jacky_memory.language.embedder import Embedder, Vector
from jacky_memory.language.lexicon import in_first_person, language_of, words_of

HEALTH, PASSING = "health", "passing"
"""The categories of a fact that is never crowded out, and of one that is not worth keeping."""

_READ_WORDS = 60
_ASIDE, _CATEGORY = 0.58, 0.4  # the scores from which a text has such a label
_ASIDE_BY_WORDS = 0.75
_MAYBE_ASIDE, _BOTH_ASIDE, _FRAME_WORDS = 0.45, 1.05, 4
_PLAIN_WORDS = 9
"""A turn of no more that starts with its speaker has no room for both a frame and a text."""
_QUOTATION = re.compile(r'[:,] ["“„»]([^"“”«]{25,})')  # introduced, and longer than a title
_BENEFIT_OF_DOUBT = 0.15
"""How far chat must lead, since no facts are taken from it."""


class Kind(StrEnum):
    LIFE = "life"  # it may tell something lasting
    CHAT = "chat"
    ASIDE = "aside"  # a text to work on, a quotation, a game or a supposition


class Sorter:
    def __init__(self, embedder: Embedder | None) -> None:
        """With no embedder it goes by the words alone, which is too unsure to call anything chat or passing."""
        self._embedder = embedder
        files = example_tables("memory_kinds").values()
        self._tables = {
            table: [(label, line) for file in files for label, lines in file[table].items() for line in _lines(lines)]
            for table in ("turns", "facts")
        }
        self._labels = {table: sorted({label for label, _ in rows}) for table, rows in self._tables.items()}
        made_by = (embedder.name, len(embedder(""))) if embedder else None
        self._classifiers = {
            table: Classifier(cached((made_by, rows), partial(self._learn, table)))
            for table, rows in self._tables.items()
        }

    def kind(self, turn: str) -> Kind:
        scores = self._scores("turns", turn)
        said = words_of(turn)
        is_plain = len(said) <= _PLAIN_WORDS and not language_of(turn).speaker.isdisjoint(said[:1])
        if any(map(in_first_person, _QUOTATION.findall(turn))):  # that "I" is someone else
            return Kind.ASIDE
        is_aside = scores[Kind.ASIDE] >= (_ASIDE if self._embedder else _ASIDE_BY_WORDS)
        if not is_plain and (is_aside or self._opens_as_aside(turn, scores[Kind.ASIDE])):
            return Kind.ASIDE
        return Kind.CHAT if self._embedder and scores[Kind.CHAT] > scores[Kind.LIFE] + _BENEFIT_OF_DOUBT else Kind.LIFE

    def category(self, fact: str) -> str:
        """Empty if none stands out."""
        scores = self._scores("facts", fact)
        best = max(scores, key=scores.__getitem__)
        is_sure = self._embedder if best == PASSING else scores[best] >= _CATEGORY
        return best if is_sure else ""

    def _opens_as_aside(self, turn: str, whole: float) -> bool:
        """What is supposed drowns the few words that say so: "Suppose I'd a cottage on Skye"."""
        if not self._embedder or whole < _MAYBE_ASIDE:
            return False
        return whole + self._scores("turns", " ".join(turn.split()[:_FRAME_WORDS]))[Kind.ASIDE] >= _BOTH_ASIDE

    def _scores(self, table: str, text: str) -> Mapping[str, float]:
        classifier = self._classifiers[table]
        likeness = classifier.likeness(self._vector(text)[None], [_features(text, _READ_WORDS)])
        return dict(zip(self._labels[table], classifier.scores(likeness)[0].tolist(), strict=True))

    def _learn(self, table: str) -> Arrays:
        labels, texts = zip(*self._tables[table], strict=True)
        targets = np.array([[label == each for each in self._labels[table]] for label in labels], np.float32)
        return fit(np.array([*map(self._vector, texts)]), [*map(_features, texts)], targets)

    def _vector(self, text: str) -> Vector:
        return self._embedder(text) if self._embedder else np.zeros(1, np.float32)


@lru_cache(maxsize=1)
def sorter_for(embedder: Embedder | None) -> Sorter:
    """The first call for an embedder on a machine takes some seconds."""
    return Sorter(embedder)


def _features(text: str, most_words: int | None = None) -> Features:
    return features_of(words_of(text)[:most_words], language_of(text).code)


def _lines(text: str) -> list[str]:
    return text.strip().splitlines()
