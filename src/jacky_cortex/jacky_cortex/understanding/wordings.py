"""The owner's own wordings: which of them some words are, and the calls that it means this time."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from jacky_common.wordings import Meant, Wording
from jacky_cortex.understanding import spans
from jacky_cortex.understanding.answers import negates
from jacky_cortex.understanding.ranking import Ranker
from jacky_cortex.understanding.reading import Reader, Reading
from jacky_cortex.understanding.times import tells_time
from jacky_language.classifier import Classifier, fit
from jacky_language.quantities import durations, numbers
from jacky_language.words import listed, plain

_LEAST, _LEAD = 0.22, 0.1
"""The score that a meaning needs, and how far it must be ahead of the next."""
_STRANGE = 0.04
"""It needs this much more for each further word that no wording has: a remark only borrows a phrase."""
_RIVALS = 12
"""Shipped examples that each wording is told apart from: those most like it."""
_SAMPLED = 400
_UNITS = (1, 60, 3600)


class Wordings:
    """It holds the owner's words, so nothing of it goes to the cache on disk."""

    def __init__(self, wordings: Sequence[Wording], ranker: Ranker, reader: Reader) -> None:
        self.given, self.ranker = wordings, ranker
        self._literal = {_bare(wording.words): wording for wording in wordings}
        by_meaning: defaultdict[str, list[Wording]] = defaultdict(list)
        for wording in self._literal.values():
            if wording.is_general:
                by_meaning[_meaning(wording)].append(wording)
        self._groups = list(by_meaning.values())
        self._known = listed("common").union(*(bare.split() for bare in self._literal))
        if not self._groups:
            return
        own = [reader(wording.words) for group in self._groups for wording in group]
        texts = dict.fromkeys(text for reading in own for text in ranker.most_like(reading, _RIVALS))
        texts |= dict.fromkeys(ranker.examples[:: max(1, len(ranker.examples) // _SAMPLED)])
        readings = [*own, *(reader(text) for text in texts if _bare(text) not in self._literal)]
        sizes = [*map(len, self._groups), len(readings) - len(own)]
        targets = np.repeat(np.eye(len(sizes), dtype=np.float32), sizes, axis=0)[:, :-1]
        vectors = np.array([reading.vectors[0] for reading in readings])
        self._classifier = Classifier(fit(vectors, [reading.features for reading in readings], targets))

    def literal(self, words: str) -> Wording | None:
        return self._literal.get(_bare(words))

    def __call__(self, words: str, read: Callable[[str], Reading]) -> Wording | None:
        """With the values of these words. One that they lack is left out."""
        if (wording := self.literal(words)) or not self._groups:
            return wording
        reading = read(words)
        likeness = self._classifier.likeness(reading.vectors[:1], [reading.features])
        scores = self._classifier.scores(likeness)[0]
        best, second = (*np.sort(scores)[::-1], 0)[:2]
        if best < _LEAST + _STRANGE * max(self._strange(words) - 1, 0) or best - second < _LEAD:
            return None
        place = int(scores.argmax())
        group, first = self._groups[place], sum(map(len, self._groups[:place]))
        nearest = group[int(likeness[0, first : first + len(group)].argmax())]
        return None if negates(words) > negates(nearest.words) else _filled(nearest, words)

    def may_be_borrowed(self, words: str) -> bool:
        """A wish gives its reason in a clause of its own. A remark has its other words around the phrase."""
        return not self.literal(words) and min(map(self._strange, words.strip(" ,").split(","))) > 1

    def _strange(self, words: str) -> int:
        return sum(word not in self._known for word in plain(words).split())


def _bare(words: str) -> str:
    asides = listed("courtesy") | listed("greeting")
    said = plain(words).split()
    while len(said) > 1 and (said[0] in asides | listed("yes") or said[-1] in asides):
        said.pop(0 if said[0] in asides | listed("yes") else -1)
    return " ".join(said)


def _unit(value: Any, words: str) -> int:
    """What the one number in the words is multiplied by to give this value; 0 if the value is not from them."""
    said = numbers(words)
    is_counted = type(value) in (int, float) and len(said) == 1
    return next((unit for unit in _UNITS if is_counted and said[0] * unit == value), 0)


def _meaning(wording: Wording) -> str:
    """The same for wordings whose calls differ only in a number that was said."""

    def masked(call: Meant) -> object:
        is_said = {name: _unit(value, wording.words) for name, value in call.arguments.items()}
        return call.tool, {name: "" if is_said[name] else str(call.arguments[name]).lower() for name in sorted(is_said)}

    return json.dumps([masked(call) for call in wording.calls])


def _is_dictated(value: Any, words: str) -> bool:
    return isinstance(value, str) and len(value.split()) > 1 and bool(spans.literal(value, words))


def _filled(wording: Wording, words: str) -> Wording | None:
    """None if the words have a number that the wording has no place for."""
    said, is_placed, calls = numbers(words), False, []
    for call in wording.calls:
        arguments: dict[str, Any] = {}
        for name, value in call.arguments.items():
            if unit := _unit(value, wording.words):
                is_placed = True
                lengths = durations(words) if name == "seconds" else []
                arguments |= {name: lengths[0] if lengths else said[0] * unit} if lengths or len(said) == 1 else {}
            elif isinstance(value, str) and tells_time(value) and tells_time(wording.words):
                is_placed, arguments[name] = True, words
            elif not _is_dictated(value, wording.words) or _is_dictated(value, words):
                arguments[name] = value
        calls.append(Meant(call.tool, arguments))
    is_covered = is_placed or {number for number in said if number > 1} <= set(numbers(wording.words))
    return replace(wording, calls=tuple(calls)) if is_covered else None
