"""The words, names and values in one receipt."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from jacky_common.tools import Receipt
from jacky_cortex.guard.language.clauses import ADDRESS, QUOTE, Word, words_of
from jacky_cortex.guard.language.lexicon import Language, languages
from jacky_cortex.guard.language.meaning import (
    choice_senses,
    content,
    name_senses,
    vocabulary,
)
from jacky_language.quantities import durations, numbers
from jacky_language.words import fold

READ_CHARACTERS = 3000
"""Of each text in a receipt; a spoken sentence repeats no more."""


@dataclass(frozen=True)
class Contents:
    receipt: Receipt
    language: Language

    @cached_property
    def choice(self) -> frozenset[str]:
        return frozenset().union(*(choice_senses(key, value) for key, value in self.receipt.arguments.items()))

    @cached_property
    def switches(self) -> frozenset[str]:
        flags = [(key, value) for key, value in _leaves(self.receipt.state) if isinstance(value, bool)]
        return frozenset().union(*(choice_senses(key, value) for key, value in flags))

    @cached_property
    def is_timed(self) -> bool:
        return any(durations(f"2 {key}") for key in self.receipt.arguments)

    @cached_property
    def levels(self) -> frozenset[float]:
        values = () if self.is_timed else self.receipt.arguments.values()
        return frozenset(value for value in values if type(value) in (int, float))

    @cached_property
    def things(self) -> frozenset[str]:
        return name_senses(self.receipt.tool)[1] | ({"sound"} if self.choice & {"mute", "unmute"} else set())

    @cached_property
    def texts(self) -> list[str]:
        values = [value for _, value in (*_leaves(self.receipt.arguments), *_leaves(self.receipt.state))]
        return [text[:READ_CHARACTERS] for text in (*values[:100], self.receipt.summary) if isinstance(text, str)]

    @cached_property
    def argument_stems(self) -> frozenset[str]:
        values = (value for key, value in _leaves(self.receipt.arguments) if not choice_senses(key, value))
        return self.stems_of(" ".join(value[:READ_CHARACTERS] for value in values if isinstance(value, str)))

    @cached_property
    def stems(self) -> frozenset[str]:
        return self.stems_of(" ".join([*self.texts, self.receipt.tool, *self.receipt.arguments]))

    @cached_property
    def names(self) -> frozenset[str]:
        text = " ".join(self.texts).replace(".", " ")
        found = (vocabulary(language).read(words_of(text, language)).names for language in languages().values())
        return frozenset(sense for names in found for name in names for sense in name.senses)

    @cached_property
    def numbers(self) -> frozenset[float]:
        leaves = [*_leaves(self.receipt.arguments), *_leaves(self.receipt.state)]
        plain = [float(value) for _, value in leaves if type(value) in (int, float) and abs(value) < 1e15]
        return frozenset([*plain, *(number for text in self.texts for number in numbers(text))])

    @cached_property
    def durations(self) -> frozenset[int]:
        leaves = [*_leaves(self.receipt.arguments), *_leaves(self.receipt.state)]
        timed = [(key, value) for key, value in leaves if type(value) in (int, float) and abs(value) < 1e15]
        keyed = [round(value * (durations(f"1 {key.split('_')[-1]}") or [1])[0]) for key, value in timed]
        return frozenset([*keyed, *(length for text in self.texts for length in durations(text))])

    def stems_of(self, text: str) -> frozenset[str]:
        clause = words_of(re.sub(r"[./]", " ", text), self.language)
        return frozenset(self.language.stems(clause.words[at].text)[0] for at in content(clause))

    def shows(self, word: Word, stems: frozenset[str] | None = None) -> bool:
        """Whether a word is among the arguments, or among other stems."""
        stems = self.argument_stems if stems is None else stems
        if word.text == ADDRESS:
            address = re.sub(r"^(https?://)?(www\.)?|/$", "", fold(word.raw))
            return any(re.search(rf"(?<![\w-]){re.escape(address)}(?![\w-])", fold(text)) for text in self.texts)
        if word.text == QUOTE:
            return self.stems_of(word.raw) <= stems
        stem = self.language.stems(word.text)[0]
        joined = self.language.compounds and any(len(known) > 2 and stem.startswith(known) for known in stems)
        return stem in stems or joined

    @cached_property
    def arguments(self) -> list[Any]:
        return [value for _, value in _leaves(self.receipt.arguments)]


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _leaves(inner, fold(str(name)))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _leaves(inner, key)
    else:
        yield key, value
