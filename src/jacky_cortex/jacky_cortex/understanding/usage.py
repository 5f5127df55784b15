"""How people ask for one tool, learned from its examples: how each value is given, and which words are it."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, product
from typing import Any, Self

import numpy as np

from jacky_common.tools import Example, Tool
from jacky_cortex.understanding.reading import Reader, Reading, kept
from jacky_cortex.understanding.times import is_read_by_code
from jacky_language.classifier import Arrays, Classifier, fit
from jacky_language.encoder import Vectors
from jacky_language.quantities import durations, numbers
from jacky_language.sentences import asks
from jacky_language.words import plain

SAID, THAT = "$said", "$that"
WELL_TAUGHT = 12
"""Examples. A tool with fewer is only compared with a request, and the language model decides."""
MAX_EXAMPLES = 500
_MAX_PHRASES = 40
_SHARPNESS = 10.0
"""It gave the best likelihood to examples that were held out."""

Way = Any
"""A stand-in such as `SAID`, a value that the request implies, or None for a value that is not given."""


def chances(scores: Vectors) -> Vectors:
    powers = np.exp(_SHARPNESS * (scores - scores.max()))
    return np.asarray(powers / powers.sum(), np.float32)


def is_text(schema: Mapping[str, Any]) -> bool:
    return schema.get("type", "string") == "string" and "enum" not in schema and not is_read_by_code(schema)


def required(tool: Tool) -> list[str]:
    return [name for name in tool.parameters.get("required", ()) if name in tool.parameters.get("properties", {})]


class Usage:
    def __init__(self, tool: Tool, reader: Reader) -> None:
        self.tool = tool
        self.examples = [example for example in tool.examples if plain(example.request)][:MAX_EXAMPLES]
        self.taught = len(self.examples) >= WELL_TAUGHT
        self.schemas: Mapping[str, Mapping[str, Any]] = tool.parameters.get("properties", {})
        self.reader = reader

    @property
    def takes_text(self) -> bool:
        return any(map(is_text, self.schemas.values()))

    def prepared(self) -> Self:
        """With all learned now, so that no turn waits for it."""
        reading = self.reader("a")
        self.ways(reading)
        self.tags(reading)
        if not self.taught:
            self.closeness(reading)
        return self

    def readings(self) -> list[Reading]:
        return self.reader.examples([example.request for example in self.examples])

    def closeness(self, reading: Reading) -> float:
        """The cosine to the nearest thing that the tool says of itself."""
        return float((self._phrases @ reading.vectors[0]).max())

    def example_in(self, text: str) -> Example | None:
        """The example that is these very words, of a tool that has too few to be learned."""
        same = (each for each in self.examples if plain(each.request) == plain(text))
        return None if self.taught else next((each for each in same if asks(each.request) == asks(text)), None)

    def ways(self, reading: Reading) -> dict[str, list[tuple[Way, float]]]:
        """For each argument, the ways in which it may be given, each with its chance, the likeliest first."""
        if example := self.example_in(reading.text):
            shown = {name: schema for name, schema in self.schemas.items() if name in example.arguments}
            plain_values = (name for name, schema in shown.items() if not is_text(schema) and "enum" not in schema)
            return {name: [(_way(example, name, shown[name]), 1)] for name in plain_values}
        if not (self.taught and self.schemas):
            return {}
        scores = self._by_way.scores(self._by_way.likeness(reading.vectors[:1], [reading.features]))[0]
        found = {}
        for name in self.schemas:
            columns = [at for at, (argument, _) in enumerate(self._ways) if argument == name]
            ways = (json.loads(self._ways[at][1]) for at in columns)
            found[name] = sorted(zip(ways, chances(scores[columns]).tolist(), strict=True), key=lambda way: -way[1])
        return found

    def tags(self, reading: Reading) -> dict[str, Vectors]:
        """For each text argument, how far each word belongs to it."""
        if not (self.taught and self._texts and reading.words):
            return {}
        scores = self._by_word.scores(self._by_word.likeness(reading.vectors[1:], reading.word_features))
        return dict(zip(self._texts, scores.T, strict=True))

    def has_verb(self, word: str) -> bool:
        """For a folded word. An order may lack the verb's ending, as "öffne" does."""
        verbs = (verb for verb in map(plain, self.tool.verbs) if " " not in verb)
        return any(word == verb or (len(word) > 4 and word in (verb[:-1], verb[:-2])) for verb in verbs)

    @cached_property
    def names(self) -> list[str]:
        """The values that a text argument is known to take, such as the installed apps: its schema's `examples`."""
        return sorted({name for names in self.names_of.values() for name in names})

    @cached_property
    def names_of(self) -> dict[str, list[str]]:
        """The same, by argument."""
        listed = ((name, self.schemas[name].get("examples", ())) for name in self._texts)
        return {name: sorted({plain(str(value)) for value in values} - {""}) for name, values in listed}

    @cached_property
    def _phrases(self) -> Vectors:
        tool = self.tool
        made = [f"{verb} {thing}" for thing, verb in islice(product(tool.objects, tool.verbs or [""]), _MAX_PHRASES)]
        named = tool.name.replace("_", " ")
        choices = [f"{named} {value}" for schema in self.schemas.values() for value in schema.get("enum", ())]
        cues = () if tool.changes_world else tool.states
        texts = [named, tool.description or named, *(example.request for example in self.examples), *made]
        texts += [*choices[:_MAX_PHRASES], *cues[:_MAX_PHRASES]]
        return np.array([reading.vectors[0] for reading in self.reader.examples(texts)])

    @cached_property
    def _texts(self) -> list[str]:
        return [name for name, schema in self.schemas.items() if is_text(schema)]

    @cached_property
    def _ways(self) -> list[tuple[str, str]]:
        return sorted({way for example in self.examples for way in self._ways_of(example)})

    def _ways_of(self, example: Example) -> list[tuple[str, str]]:
        """Each argument with its way, as JSON."""
        return [(name, json.dumps(_way(example, name, schema))) for name, schema in self.schemas.items()]

    @cached_property
    def _by_way(self) -> Classifier:
        def learn() -> Arrays:
            readings = self.readings()
            targets = [[way in ways for way in self._ways] for ways in map(self._ways_of, self.examples)]
            vectors = np.array([reading.vectors[0] for reading in readings])
            return fit(vectors, [reading.features for reading in readings], np.array(targets, np.float32))

        return Classifier(kept(("ways", self._ways, self.examples), learn))

    @cached_property
    def _by_word(self) -> Classifier:
        def learn() -> Arrays:
            readings = self.readings()
            targets = [
                np.array([_marks(reading, example.arguments.get(name)) for name in self._texts], np.float32).T
                for reading, example in zip(readings, self.examples, strict=True)
            ]
            vectors = np.concatenate([reading.vectors[1:] for reading in readings])
            return fit(vectors, [word for each in readings for word in each.word_features], np.concatenate(targets))

        return Classifier(kept(("words", self._texts, self.examples), learn))


def _way(example: Example, name: str, schema: Mapping[str, Any]) -> Way:
    value = example.arguments.get(name)
    if is_text(schema):
        return value if value in (None, THAT) else SAID
    counted = type(value) in (int, float) and value in (*numbers(example.request), *durations(example.request))
    return SAID if counted and "enum" not in schema else value


def _marks(reading: Reading, value: object) -> Sequence[bool]:
    """For each word, whether it is in the value."""
    texts, wanted = [word.text for word in reading.words], plain(value).split() if isinstance(value, str) else []
    places = (at for at in range(len(texts)) if wanted and value != THAT and texts[at : at + len(wanted)] == wanted)
    start = next(places, len(texts))
    return [start <= at < start + len(wanted) for at in range(len(texts))]
