"""How well some words fit each tool that has too few examples to be learned, by all that it says of itself."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from Stemmer import Stemmer

from jacky_common.tools import Tool
from jacky_cortex.understanding.reading import Reading
from jacky_cortex.understanding.usage import Usage
from jacky_language.words import listed, plain

_BY_MEANING, _BY_STEMS = 10.0, 0.6
_TELLING_WORDS = 3


class Fitting:
    """The encoder alone finds under half of such tools: it is the rare word in a request that tells."""

    def __init__(self, usages: Sequence[Usage]) -> None:
        self._usages = usages
        self._stemmer = Stemmer("english")
        self._stems = [self._stems_of(_all_of(usage.tool)) for usage in usages]
        counts = Counter(stem for stems in self._stems for stem in stems)
        self._rarity = {stem: math.log(1 + len(usages) / count) for stem, count in counts.items()}
        self._readings = [usage.reader.examples([_title(usage.tool), _all_of(usage.tool)]) for usage in usages]

    def __call__(self, reading: Reading) -> dict[str, float]:
        """About 3 for the nearest of 40 tools to plain talk, and 5 for the one that is meant."""
        said = self._stems_of(reading.text) if self._usages else set()
        telling = reading.vectors[
            [at for at, word in enumerate(reading.words, 1) if word.text not in listed("common")] or [0]
        ]
        found = {}
        for usage, stems, (title, whole) in zip(self._usages, self._stems, self._readings, strict=True):
            by_word = np.sort((telling @ title.vectors.T).max(axis=1))[-_TELLING_WORDS:].mean()
            meaning = np.mean([usage.closeness(reading), whole.vectors[0] @ reading.vectors[0], by_word])
            found[usage.tool.name] = float(
                _BY_MEANING * meaning + _BY_STEMS * sum(map(self._rarity.__getitem__, said & stems))
            )
        return found

    def _stems_of(self, text: str) -> set[str]:
        words = (word for word in re.findall(r"[a-z]+", plain(text)) if word not in listed("common"))
        return set(self._stemmer.stemWords(list(words)))


def spelt(name: str) -> str:
    """Of `snake_case`, `kebab-case` or `camelCase`."""
    return re.sub(r"[_.-]+|(?<=[a-z])(?=[A-Z])", " ", name)


def _title(tool: Tool) -> str:
    return f"{spelt(tool.name)} {tool.description}"


def _all_of(tool: Tool) -> str:
    arguments = (
        f"{spelt(name)} {schema.get('description', '')} {spelt(' '.join(map(str, schema.get('enum', ()))))}"
        for name, schema in tool.parameters.get("properties", {}).items()
    )
    return " ".join([_title(tool), *arguments, *tool.objects, *(example.request for example in tool.examples)])
