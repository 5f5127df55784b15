"""A language's words and patterns, for the guard. English's `phrases/guard_grammar.toml` describes the format."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from jacky_common.languages.phrases import CODES, tables
from jacky_language import detection
from jacky_language.words import fold, plain_letters

_PARTS = ("guard_grammar", "guard_senses", "guard_matching")


def _entries(listing: str) -> tuple[str, ...]:
    return tuple(entry.replace("_", " ") for entry in fold(listing).split())


def _pairs(listing: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in _entries(listing))


class Language:
    def __init__(self, code: str, table: Mapping[str, Any]) -> None:
        self.code = code
        self.compounds: bool = table["compounds"]
        self.capitals_mark_names: bool = table["capitals_mark_names"]
        self.words = {name: frozenset(_entries(listing)) for name, listing in table["words"].items()}
        self.actions = {sense: _entries(listing) for sense, listing in table["actions"].items()}
        self.things = {sense: _entries(listing) for sense, listing in table["things"].items()}
        self.names = {sense: _entries(listing) for sense, listing in table["names"].items()}
        self.conjunction: str = table["conjunction"]
        self.done: str = table["done"]
        self._spelling = [(re.compile(plain_letters(pattern)), full) for pattern, full in table["spelling"]]
        self.function_words = self.words["grammar"].union(
            *(self.words[name] for name in ("determiner", "pronoun", "auxiliary", "preposition", "adverb", "link"))
        )
        self._irregular = _pairs(table["irregular"])
        self._endings = [(re.compile(pattern), rest) for pattern, rest in table["endings"]]
        self._sources: Mapping[str, list[str]] = table["patterns"]
        self.pattern_names = frozenset(self._sources)
        self._patterns: dict[str, re.Pattern[str]] = {}
        self.stems = lru_cache(maxsize=8192)(self._stems)
        self.spelt_out = lru_cache(maxsize=8192)(self._spelt_out)

    def pattern(self, name: str) -> re.Pattern[str]:
        if name not in self._patterns:
            self._patterns[name] = re.compile(rf"\b{self._source(name)}\b")
        return self._patterns[name]

    def find(self, name: str, text: str) -> re.Match[str] | None:
        """Search folded words, joined by single spaces, for the named pattern."""
        return self.pattern(name).search(text)

    def without(self, name: str, text: str) -> str:
        return " ".join(self.pattern(name).sub(" ", text).split())

    def prepare(self) -> None:
        """Compile every pattern now, so that the first sentence does not wait for it."""
        for name in self.pattern_names:
            self.pattern(name)

    def _source(self, name: str) -> str:
        if name in self.words:
            choices = sorted(self.words[name], key=lambda word: (-len(word), word))
        else:
            choices = [plain_letters(choice) for choice in self._sources[name]]
        return "(?:" + re.sub(r"<([a-z_]+)>", lambda used: self._source(used[1]), "|".join(choices) or "(?!)") + ")"

    def _spelt_out(self, word: str) -> tuple[str, ...]:
        word = fold(word)
        for short, full in self._spelling:
            word = short.sub(full, word)
        return tuple(word.split())

    def _stems(self, word: str) -> tuple[str, ...]:
        """Usually one stem; a separable verb gives its verb and then its particle."""
        if word in self.function_words or word in self.words["particle"]:
            return (word,)
        word = self._irregular.get(word, word)
        for ending, rest in self._endings:
            word = ending.sub(rest, word)
            word = " ".join(self._irregular.get(part, part) for part in word.split())
        return tuple(word.split())


@cache
def languages() -> Mapping[str, Language]:
    """Every language by its code. English comes first: it is the language of tools' names, and wins a tie."""
    return {code: Language(code, _merged(code)) for code in CODES}


def _merged(code: str) -> dict[str, Any]:
    """The files as one: each may add to the tables `words` and `patterns`."""
    table: dict[str, Any] = {}
    for part in _PARTS:
        for key, value in tables(part)[code].items():
            table[key] = table[key] | value if key in table else value
    return table


def language_of(*texts: str) -> Language:
    """The language of the first text that shows one."""
    return languages()[detection.language_of(*texts)]
