"""The encoder's view of some words: a chance for each tool, and for each kind of request that names none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from jacky_common.languages.examples import read_examples
from jacky_common.tools import Example, Tool
from jacky_cortex.understanding.fitting import Fitting
from jacky_cortex.understanding.reading import Reader, Reading, kept
from jacky_cortex.understanding.usage import Usage, chances
from jacky_language.classifier import Arrays, Classifier, fit
from jacky_language.sentences import asks
from jacky_language.words import listed, plain

# The groups in `examples/no_tool.toml`.
TALK, CANNOT, ABILITIES = "talk", "cannot", "abilities"
AGAIN, INSTEAD, UNDO, RESTART = "again", "instead", "undo", "restart"
FOLLOW_UPS = (AGAIN, INSTEAD, UNDO)

MAX_TAUGHT = 10_000
"""Examples in all. Learning takes the cube of their number, so the tools past this are only compared."""
_KNOWN_OPENING = 6  # examples
_AGAINST_OPENING = 0.2
_FAR, _NEAR = 0.2, 0.6  # cosines
_LONG_SHOT = 0.25
"""What a tool that is only compared gets of an unserved wish, however unlike it sounds."""


@cache
def own_examples() -> Mapping[str, tuple[Example, ...]]:
    return read_examples("no_tool")


@dataclass(frozen=True)
class Ranking:
    odds: Mapping[str, float]
    wished: float
    """The chance that the words ask for any change at all, whether or not a tool serves it."""
    opens_no_wish: bool
    """The examples that start like these words all ask for no change, as with "How do I" and "Did you"."""
    nearest: Mapping[str, str]
    """For each name, its example that is most like the words."""
    remark: float
    """About 1 for words that ask for nothing, and about 0 for a request or a question on any subject."""
    fits: Mapping[str, float]
    """For each tool that the classifier does not know."""
    advised: bool = False
    """The language model has ruled those out."""

    @property
    def best(self) -> str:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def chance(self) -> float:
        return self.odds[self.best]


class Ranker:
    def __init__(self, usages: Sequence[Usage], reader: Reader) -> None:
        self._compared: list[Usage] = []
        self._harmless = {TALK, ABILITIES, *(usage.tool.name for usage in usages if not usage.tool.changes_world)}
        offered = {usage.tool.name for usage in usages}
        groups = {
            name: [example.request for example in examples if example.arguments.get("unless") not in offered]
            for name, examples in own_examples().items()
        }
        for usage in sorted(usages, key=lambda usage: (-len(usage.examples), usage.tool.name)):
            if usage.taught and sum(map(len, groups.values())) + len(usage.examples) <= MAX_TAUGHT:
                groups[usage.tool.name] = [example.request for example in usage.examples]
            else:
                self._compared.append(usage)
        self._groups, self._fitting = groups, Fitting(self._compared)
        self.examples = [text for texts in groups.values() for text in texts]
        remarks = {e.request for e in own_examples()[TALK] if "remark" in e.arguments and not asks(e.request)}
        self._taught_words = {word for usage in usages if usage not in self._compared for word in _words(usage.tool)}

        def learn() -> Arrays:
            readings = [reading for texts in groups.values() for reading in reader.examples(texts)]
            targets = np.repeat(np.eye(len(groups), dtype=np.float32), [len(each) for each in groups.values()], axis=0)
            targets = np.column_stack([targets, [each.text in remarks for each in readings]]).astype(np.float32)
            return fit(np.array([each.vectors[0] for each in readings]), [each.features for each in readings], targets)

        self._classifier = Classifier(kept(("ranking", groups, sorted(remarks)), learn))
        self._openings = Counter(
            (opening, name in self._harmless)
            for name, texts in groups.items()
            for text in texts
            for opening in _openings(text)
        )

    def __call__(self, reading: Reading) -> Ranking:
        likeness = self._classifier.likeness(reading.vectors[:1], [reading.features])
        scores = self._classifier.scores(likeness)[0]
        odds = dict(zip(self._groups, chances(scores[:-1]).tolist(), strict=True))
        shares = np.split(likeness[0], np.cumsum([len(texts) for texts in self._groups.values()]))
        nearest = {
            name: texts[int(row.argmax())] for (name, texts), row in zip(self._groups.items(), shares, strict=False)
        }
        wished = sum(chance for name, chance in odds.items() if name not in self._harmless)
        if harmless := self._opens_no_wish(reading.text):
            odds = {name: chance * (1 if name in self._harmless else _AGAINST_OPENING) for name, chance in odds.items()}
            odds[TALK] += wished * (1 - _AGAINST_OPENING)
            wished *= _AGAINST_OPENING
        near = {
            usage: float(np.clip((usage.closeness(reading) - _FAR) / (_NEAR - _FAR), 0, 1)) for usage in self._compared
        }
        said = {word.text for word in reading.words} - self._taught_words
        taken = {
            usage.tool.name: _taken(
                usage.tool, closeness, odds, wished, is_named=not said.isdisjoint(_words(usage.tool))
            )
            for usage, closeness in near.items()
        }
        odds[CANNOT] *= 1 - 0.8 * max(near.values(), default=0)
        if not any(self._openings[opening, False] for opening in _openings(reading.text)):
            odds[TALK] += odds[CANNOT] / 2  # no wish is known to start so, and a refusal is a rude answer to talk
            odds[CANNOT] /= 2
        total = sum(odds.values()) + sum(taken.values())
        odds = {name: chance / total for name, chance in (odds | taken).items()}
        return Ranking(odds, wished, harmless, nearest, float(scores[-1]), self._fitting(reading))

    def most_like(self, reading: Reading, count: int) -> list[str]:
        likeness = self._classifier.likeness(reading.vectors[:1], [reading.features])[0]
        return [self.examples[at] for at in np.argsort(-likeness)[:count]]

    def _opens_no_wish(self, text: str) -> bool:
        counts = ((self._openings[opening, True], self._openings[opening, False]) for opening in _openings(text))
        harmless, wishes = next((count for count in counts if sum(count) >= _KNOWN_OPENING), (0, 0))
        return wishes < harmless / 25


def _openings(text: str) -> list[tuple[str, ...]]:
    """The longest first."""
    said = tuple(word for word in plain(text[:60]).split() if word not in listed("courtesy"))
    return [said[:length] for length in range(min(len(said), 3), 0, -1)]


def _words(tool: Tool) -> list[str]:
    return plain(" ".join((tool.name.replace("_", " "), *tool.objects))).split()


def _taken(tool: Tool, closeness: float, odds: Mapping[str, float], wished: float, *, is_named: bool) -> float:
    """The chance of a tool that the classifier does not know, and whose requests it takes for talk or for unserved.

    It takes much from a known tool only if the request has a word that is its alone.
    """
    unserved, rivalry = odds[CANNOT] * max(closeness, _LONG_SHOT), 0.6 if is_named else 0.1
    if tool.changes_world:
        return unserved + closeness**3 * (rivalry * (wished - odds[CANNOT]) + 0.1 * (1 - wished))
    return 0.3 * unserved + closeness**2 * (odds[TALK] + rivalry * (1 - odds[TALK] - odds[CANNOT]))
