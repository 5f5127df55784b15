"""A language's words and patterns, read from `languages/CODE.toml`. A further language is one more such file.

Patterns ignore case and line breaks. `%key%` in one stands for an entry of the file's `[parts]`, or for one of the
lists `stop`, `month`, `weekday`, `number` and `relation`, or for a `capital` letter.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

Pattern = re.Pattern[str]
Rewrites = list[tuple[Pattern, str]]

DEFAULT = "en"
_CAPITAL = "(?-i:[" + "".join(letter for letter in map(chr, range(0x250)) if letter.isupper()) + "])"


@dataclass(frozen=True)
class Grammar:
    preface: Pattern  # one lead-in that says nothing: "by the way", "remember that"
    filler: Pattern  # a word that a fact does without: "actually"
    question: Pattern  # a question or a command
    wish: Pattern  # talk to Jacky, not about the world
    unsure: Pattern  # what follows is not asserted
    change: Pattern  # the speaker corrects or updates something
    joint: Pattern  # where a new clause may begin
    list_joint: Pattern  # between the items of a list
    instead: Pattern  # the closing ", not Hamburg" of a correction
    denial: Pattern  # what makes a predicate negative
    fragment: Pattern  # a bare value: "It is Bremen"
    reported: Pattern  # the end of a preface that makes a question a statement: "did you know that"
    predicate: Pattern  # what must follow an unknown word for it to be a name
    slot: Pattern  # the start of a predicate that no field has a wording for
    opener: Pattern  # starts a clause, whatever its verb
    evasive: Pattern  # a short reply that does not answer: "No idea"
    remark: Pattern  # what is liked is the talk itself: "I love that"
    new_place: Pattern  # in a predicate about the subject itself: "to Bremen"
    dwelling: Pattern  # a sentence is about where someone lives
    other_time: Pattern  # a predicate is a plan, a visit or the past
    vague_place: Pattern  # a kind of home, which is no rival of a town
    tail: Pattern  # where a value ends
    mention: Pattern  # a name that a later pronoun may mean
    subject: Pattern  # the start of a clause
    late_subject: Pattern  # one that follows a lead-in
    says_nothing: Pattern  # a predicate that only announces the news: "has moved"
    apposition: Pattern  # "his girlfriend Alice"
    kin: Pattern  # "his girlfriend"
    naming: Pattern  # "Her name is Alice"
    uncased_name: Pattern  # a name in text typed without capitals
    feminine: Pattern  # endings of first names; only ever breaks a tie
    asks_when: Pattern
    tells_when: Pattern
    asks_about_talk: Pattern  # about an earlier conversation itself
    asks_to_forget: Pattern
    everything: Pattern  # a request to forget that names nothing in particular
    total: Pattern  # "all"
    chatter: Pattern  # words of a request that say nothing of what it is about


@dataclass(frozen=True)
class Wording:
    """One way to state a field. `says` replaces the speaker's predicate where that describes a change."""

    field: str
    match: Pattern
    says: str


class Language:
    def __init__(self, code: str, data: Mapping[str, Any]) -> None:
        self.code = code
        self.stemmer: str = data["stemmer"]
        self.stop_words = frozenset(data["stop_words"].split())
        self.months: list[str] = data["months"].split()
        self.weekdays: list[str] = data["weekdays"].lower().split()
        self.numbers: list[str] = data["numbers"].split()
        self.base_forms = {word.casefold(): base for word, base in _by_word(data["base_forms"]).items()}
        self.pronouns = _by_word(data["pronouns"])
        self.relations = _by_word(data["relations"])
        self.phrases: Mapping[str, str] = data["phrases"]
        self.dates: Mapping[str, Any] = data["dates"]
        self._vocabulary = self.stop_words.union(self.base_forms, data["base_forms"], self.relations)
        units = "|".join(f"(?P<{unit}>{words})" for unit, words in self.dates["units"].items())
        self._parts = {
            "capital": _CAPITAL,
            "stop": _any_of(self.stop_words),
            "month": _any_of(self.months),
            "weekday": _any_of(self.weekdays),
            "number": _any_of(self.numbers),
            "relation": _any_of(self.relations) + r"\b",
            "count": self.dates["count"],
            "unit": f"(?:{units})",
            **data["parts"],
        }
        grammar = dict(data["grammar"])
        self.bonds = [self.pattern(bond) for bond in grammar.pop("bonds")]
        """Whole clauses that say who is whose what."""
        self.grammar = Grammar(**{name: self.pattern(source) for name, source in grammar.items()})
        self.verb = self.pattern(r"(?<!\b%infinitive% )\b%verb%\b")
        self.rewrites: Mapping[str, Rewrites] = {
            stage: [(self.pattern(old), new) for old, new in rules] for stage, rules in data["rewrites"].items()
        }
        """`sentence`, `opening` (its first clause) and `clause` bring other word orders to the one that the patterns
        expect; `third_person` and `speaker` take "I" out of a fact; `answers` join Jacky's question and a short answer
        into a sentence; `dated` mends the words around a date that was put in."""
        self.asks = {field: self.pattern(row["asks"]) for field, row in data["fields"].items()}
        self.wordings = [
            Wording(field, self.pattern(wording["match"]), wording.get("says", ""))
            for field, row in data["fields"].items()
            for wording in row["patterns"]
        ]
        self.relative_dates = [(self.pattern(rf"\b(?:{words})\b"), step) for words, step in self.dates["relative"]]
        self.past = self.pattern(self.dates["past"])

    def pattern(self, source: str) -> Pattern:
        while (filled := re.sub(r"%(\w+)%", lambda part: self._parts[part[1]], source)) != source:
            source = filled
        return re.compile(source.replace("\n", ""), re.IGNORECASE)

    def knows(self, words: Iterable[str]) -> int:
        return sum(map(self._vocabulary.__contains__, words))

    def rewrite(self, stage: str, text: str) -> str:
        for old, new in self.rewrites[stage]:
            text = old.sub(new, text)
        return text

    def listed(self, items: list[str]) -> str:
        return f" {self.phrases['and']} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


@cache
def languages() -> Mapping[str, Language]:
    """By code, the default first."""
    files = sorted(Path(__file__).with_name("languages").glob("*.toml"), key=lambda file: file.stem != DEFAULT)
    return {file.stem: Language(file.stem, tomllib.loads(file.read_text(encoding="utf-8"))) for file in files}


def named(code: str) -> Language:
    return languages().get(code) or languages()[DEFAULT]


def language_of(text: str) -> Language:
    """The language that knows most of the words."""
    words = words_of(text)
    return max(languages().values(), key=lambda language: language.knows(words))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _by_word(groups: Mapping[str, str]) -> dict[str, str]:
    return {word: key for key, words in groups.items() for word in words.lower().split()}


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(map(re.escape, words), key=lambda word: (-len(word), word))) + ")"
