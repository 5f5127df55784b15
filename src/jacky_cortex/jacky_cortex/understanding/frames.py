"""Requests about the user's own words: "When I say A, do B", and "No, I meant B"."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product

import numpy as np

from jacky_common.languages.examples import read_examples
from jacky_common.tools import Example, Tool, arguments_schema
from jacky_cortex.understanding.ranking import CANNOT, TALK, own_examples
from jacky_cortex.understanding.reading import Groups, Reader, Reading
from jacky_cortex.understanding.spans import COLON
from jacky_cortex.understanding.usage import Usage
from jacky_language.classifier import part_of
from jacky_language.encoder import Vectors
from jacky_language.words import listed, plain

_VALUES = {"teach": ("words", "means"), "meant": ("meant",)}
_LEAST, _OVER_A_WISH = 0.37, {"teach": 0.55, "meant": 0.95}
"""The score that a frame needs; more if the whole request passes for a wish, as "Another timer for ten minutes" is."""
_HINT = 0.1
_SAMPLE = 3
"""Every third example of talk and of unserved wishes is enough to tell those from a frame."""
_REFILLS = 3
_BELONGS, _AT_A_MARK, _OF_THE_FRAME = 0.3, 0.3, 0.5
_RUNS, _READINGS = 12, 4
_MARK = re.compile(r'[,.:;!?¿¡"“”„«»]')


@dataclass(frozen=True)
class Teaching:
    words: str
    means: str
    points_back: bool
    """No words are named, as in "Nonsense, it means ...". So it is about the last request."""


class Frames:
    def __init__(self, reader: Reader) -> None:
        examples = read_examples("frames")
        framed = {name: tuple(_refilled(examples[name])) for name in _VALUES}
        values = [
            Example(value, {}) for name in _VALUES for each in examples[name] for value in each.arguments.values()
        ]
        others = [*examples["other"], *values, *own_examples()[TALK][::_SAMPLE], *own_examples()[CANNOT][::_SAMPLE]]
        others += _beside_clauses(examples["teach"])
        self._groups = Groups("frames", [[e.request for e in group] for group in (*framed.values(), others)], reader)
        self._frame_words = {name: _frame_words(examples[name]) for name in _VALUES}
        self._usages = {
            name: Usage(
                Tool(name=name, parameters=arguments_schema(**{key: {} for key in keys}), examples=framed[name]), reader
            ).prepared()
            for name, keys in _VALUES.items()
        }

    def teaching(self, reading: Reading, *, is_wish: bool) -> list[Teaching]:
        """The ways to read it as one, the likeliest first."""
        found = self._runs("teach", reading, is_wish)
        pairs = sorted(product(*found) if found else (), key=lambda pair: -pair[0][0] - pair[1][0])
        apart = [(one, other) for (_, one), (_, other) in pairs if set(one).isdisjoint(other)]
        return [
            Teaching(_text(reading, one), _text(reading, other), self._points_back(reading, one))
            for one, other in apart[:_READINGS]
        ]

    def _points_back(self, reading: Reading, run: range) -> bool:
        said, marks = [word.text for word in reading.words], _marks(reading)
        opening = max((at for at in range(run.start + 1) if marks[at]), default=0)
        is_introduced = not self._frame_words["teach"].isdisjoint(said[opening : run.start])
        is_pointer = listed("common").issuperset(said[run.start : run.stop]) and said[run[0]] in listed("pointer")
        return is_pointer or (bool(marks[run.stop] or marks[run.start + 1 : run.stop].any()) and not is_introduced)

    def meant(self, reading: Reading, *, is_wish: bool) -> list[str]:
        """The request without the words that take the last one back, the likeliest reading first."""
        runs = [run for found in self._runs("meant", reading, is_wish) for _, run in found]
        if not runs or len(runs[0]) == len(reading.words):
            return []
        return [
            _text(reading, run) + "?" * reading.text[reading.words[run[-1]].end :].startswith("?")
            for run in runs
            if len(run) < len(reading.words)
        ]

    def after_colon(self, reading: Reading) -> str:
        """What follows words that only hint at a correction, as in "Listen properly: ..."."""
        colon = COLON.search(reading.text)
        is_hinted = colon and self._groups(reading)[[*_VALUES].index("meant")] >= _HINT
        return reading.text[colon.end() :].strip() if colon and is_hinted else ""

    def _runs(self, name: str, reading: Reading, is_wish: bool) -> list[list[tuple[float, range]]]:
        scores, least = self._groups(reading), _OVER_A_WISH[name] if is_wish else _LEAST
        own, framing = scores[[*_VALUES].index(name)], self._frame_words[name]
        is_marked = any(word.text in framing and word.text not in listed("common") for word in reading.words)
        if not reading.words or own < (least if is_marked else max(least, *scores)):
            return []
        tags = self._usages[name].tags(reading)
        of_frame = np.array([(w.text in framing) / (1 + (w.text in listed("common"))) for w in reading.words])
        return [_likeliest(reading, tags[key] - _OF_THE_FRAME * of_frame) for key in _VALUES[name]]


def _refilled(examples: Sequence[Example]) -> Iterator[Example]:
    """Each also with the values of others, so that the frame is learned and not what stands in it."""
    chance, parts = random.Random(0), [part_of(example.language) for example in examples]
    for example, own in zip(examples, parts, strict=True):
        yield example
        peers = [other for other, part in zip(examples, parts, strict=True) if part == own]
        for other in chance.sample(peers, min(_REFILLS, len(peers))):
            request = example.request
            for name, value in example.arguments.items():
                request = request.replace(value, other.arguments[name], 1)
            yield Example(request, other.arguments)


def _beside_clauses(teachings: Sequence[Example]) -> Iterator[Example]:
    """Two clauses of which one is a command, as in a teaching: "My boss kept shouting, mute the sound"."""
    for clause in (each for group in read_examples("clauses").values() for each in group[::_SAMPLE]):
        chance = random.Random(clause.request)  # so that one language's examples do not shift another's
        if commands := [each.arguments["means"] for each in teachings if each.language == clause.language]:
            yield Example(", ".join(chance.sample([clause.request, chance.choice(commands)], 2)), {})


def _frame_words(examples: Sequence[Example]) -> set[str]:
    """Those that stand around a value far more often than in one."""
    said = Counter(word for each in examples for word in plain(each.request).split())
    inside = Counter(word for each in examples for value in each.arguments.values() for word in plain(value).split())
    return {word for word, count in said.items() if count > 4 * inside[word]}


def _likeliest(reading: Reading, tags: Vectors) -> list[tuple[float, range]]:
    """Runs of words, each with its worth. The tags know no marks, though a value tends to lie between two."""
    said, marks = reading.words, _marks(reading)

    def worth(start: int, end: int) -> float:
        at_marks = marks[start] + marks[end] - 2 * marks[start + 1 : end].sum()
        return float((tags[start:end] - _BELONGS).sum() + _AT_A_MARK * at_marks)

    # The "no" of "No, open it" takes something back. That of "No abras" belongs to its verb.
    denied = {at + 1 for at, word in enumerate(said) if word.text in listed("negation") and not marks[at + 1]}
    runs = ((worth(start, end), range(start, end)) for start, end in combinations(range(len(said) + 1), 2))
    likeliest = sorted(runs, key=lambda run: -run[0])[:_RUNS]
    return [] if likeliest[0][1].start in denied else [run for run in likeliest if run[1].start not in denied]


def _marks(reading: Reading) -> Vectors:
    """1 before each word that follows a mark."""
    gaps = (reading.text[one.end : other.start] for one, other in pairwise(reading.words))
    return np.array([False, *(bool(_MARK.search(gap)) for gap in gaps), False], np.float32)


def _text(reading: Reading, run: range) -> str:
    return reading.text[reading.words[run[0]].start : reading.words[run[-1]].end]
