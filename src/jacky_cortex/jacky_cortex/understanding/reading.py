"""A text as the classifiers take it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jacky_common import models
from jacky_language.classifier import Arrays, Classifier, Features, features_of, fit
from jacky_language.detection import language_of
from jacky_language.encoder import ENCODER, Encoder, Vectors
from jacky_language.example_cache import cached
from jacky_language.quantities import numbers
from jacky_language.words import Word, listed, words

READ_WORDS = 48
"""The rest of a longer text is dictation or a pasted document."""
_TELLING_WORDS = 8
_LONGEST_WORD = 40  # letters


@dataclass(frozen=True)
class Reading:
    text: str
    words: Sequence[Word]
    vectors: Vectors
    """The text's, and then each word's."""

    @property
    def features(self) -> Features:
        return features_of(self.shapes, self.language)

    @property
    def word_features(self) -> list[Features]:
        around = ["^", "^", *self.shapes, "$", "$"]
        return [
            Features(([word], [f"{a} {b} _", f"{b} _", f"_ {c}", f"_ {c} {d}", f"{b} _ {c}"]), self.language)
            for a, b, word, c, d in zip(*(around[at:] for at in range(5)), strict=False)
        ]

    @cached_property
    def language(self) -> str:
        return language_of(self.text)

    @cached_property
    def shapes(self) -> list[str]:
        """All numbers are one word, and so are all addresses."""
        return [_shape(word.text[:_LONGEST_WORD]) for word in self.words]


class Reader:
    def __init__(self) -> None:
        self._encode = Encoder(models.locate(ENCODER))

    def __call__(self, text: str) -> Reading:
        """Case and marks are left out, since speech brings neither reliably."""
        found = _read_words(text)
        return Reading(text, found, self._encode([text[word.start : word.end].lower() for word in found]))

    def meaning(self, text: str) -> Vectors:
        """One vector, of the text as it is written."""
        return np.asarray(self._encode(text.split()[:READ_WORDS])[0])

    def telling_words(self, reading: Reading) -> list[Vectors]:
        """A vector for each uncommon word by itself. With a capital: the encoder knows "Küche", and not "küche"."""
        telling = [reading.text[word.start : word.end] for word in reading.words if word.text not in listed("common")]
        return [self._encode([word.title()])[0] for word in telling[:_TELLING_WORDS]]

    def examples(self, texts: Sequence[str]) -> list[Reading]:
        def encoded() -> Arrays:
            return {"vectors": np.concatenate([self(text).vectors for text in texts]).astype(np.float16)}

        found = [_read_words(text) for text in texts]
        ends = np.cumsum([len(each) + 1 for each in found])
        vectors = np.split(kept(["vectors", *texts], encoded)["vectors"].astype(np.float32), ends[:-1])
        return [Reading(*parts) for parts in zip(texts, found, vectors, strict=True)]


class Groups:
    """Scores a text for each group of examples."""

    def __init__(self, name: str, groups: list[list[str]], reader: Reader) -> None:
        def learn() -> Arrays:
            readings = reader.examples([text for group in groups for text in group])
            targets = np.repeat(np.eye(len(groups), dtype=np.float32), [*map(len, groups)], axis=0)
            return fit(np.array([each.vectors[0] for each in readings]), [each.features for each in readings], targets)

        self._classifier = Classifier(kept((name, groups), learn))

    def __call__(self, reading: Reading) -> Vectors:
        likeness = self._classifier.likeness(reading.vectors[:1], [reading.features])
        return np.asarray(self._classifier.scores(likeness)[0])


def _read_words(text: str) -> list[Word]:
    """To call Jacky by name says nothing of what is wanted."""
    return [word for word in words(text) if word.text != "jacky"][:READ_WORDS]


def _shape(word: str) -> str:
    if re.search(r"\w[a-z][./]+\w|^localhost", word):
        return "a.b"
    return "0" if numbers(word) else word


def kept(inputs: object, make: Callable[[], Arrays]) -> Arrays:
    return cached((ENCODER, inputs), make)
