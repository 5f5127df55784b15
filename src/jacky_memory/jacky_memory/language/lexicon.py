"""A language's words and patterns, read from `languages/CODE.toml`. A further language is one more such file.

Patterns ignore case and line breaks. `%key%` in one stands for an entry of the file's `[parts]`, or for one of the
lists `stop`, `month`, `weekday` and `relation`, or for a `capital` letter.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jacky_language import dates, detection

Pattern = re.Pattern[str]
Rewrites = list[tuple[Pattern, str]]

DEFAULT = "en"
_FOLDER = Path(__file__).parents[1] / "languages"
_CAPITAL = "(?-i:[" + "".join(letter for letter in map(chr, range(0x250)) if letter.isupper()) + "])"


class _Rule:
    """A pattern of `[grammar]`. It is compiled on first use, since all of them take half a second."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, grammar: "Grammar", owner: type) -> Pattern:
        pattern = vars(grammar)[self._name] = grammar.compiled(self._name)
        return pattern


@dataclass
class Grammar:
    compiled: Callable[[str], Pattern]

    preface = _Rule()  # one lead-in that says nothing: "by the way", "remember that"
    filler = _Rule()  # a word that a fact does without: "actually"
    question = _Rule()  # a question or a command
    wish = _Rule()  # talk to Jacky, not about the world
    unsure = _Rule()  # what follows is not asserted
    change = _Rule()  # the speaker corrects or updates something
    joint = _Rule()  # where a new clause may begin
    list_joint = _Rule()  # between the items of a list
    instead = _Rule()  # the closing ", not Hamburg" of a correction
    denial = _Rule()  # what makes a predicate negative
    fragment = _Rule()  # a bare value: "It is Bremen"
    reported = _Rule()  # the end of a preface that makes a question a statement: "did you know that"
    predicate = _Rule()  # what must follow an unknown word for it to be a name
    slot = _Rule()  # the start of a predicate that no field has a wording for
    opener = _Rule()  # starts a clause, whatever its verb
    evasive = _Rule()  # a short reply that does not answer: "No idea"
    remark = _Rule()  # what is liked is the talk itself: "I love that"
    new_place = _Rule()  # in a predicate about the subject itself: "to Bremen"
    dwelling = _Rule()  # a sentence is about where someone lives
    other_time = _Rule()  # a predicate is a plan, a visit or the past
    vague_place = _Rule()  # a kind of home, which is no rival of a town
    health = _Rule()  # it lasts too, and is never crowded out of a prompt
    lasting = _Rule()  # a clause is worth keeping, whatever the model would say
    tail = _Rule()  # where a value ends
    mention = _Rule()  # a name that a later pronoun may mean
    subject = _Rule()  # the start of a clause
    late_subject = _Rule()  # one that follows a lead-in
    says_nothing = _Rule()  # a predicate that only announces the news: "has moved"
    apposition = _Rule()  # "his girlfriend Alice"
    kin = _Rule()  # "his girlfriend"
    naming = _Rule()  # "Her name is Alice"
    uncased_name = _Rule()  # a name in text typed without capitals
    feminine = _Rule()  # endings of first names; only ever breaks a tie
    asks_when = _Rule()
    tells_when = _Rule()
    asks_about_talk = _Rule()  # about an earlier conversation itself
    everything = _Rule()  # a request to forget that names nothing in particular
    total = _Rule()  # "all"
    chatter = _Rule()  # words of a request that say nothing of what it is about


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
        self.base_forms = {word.casefold(): base for word, base in _by_word(data["base_forms"]).items()}
        self.pronouns = _by_word(data["pronouns"])
        self.relations = _by_word(data["relations"])
        self.phrases: Mapping[str, str] = data["phrases"]
        self._vocabulary = self.stop_words.union(self.base_forms, data["base_forms"], self.relations)
        self._parts = {
            "capital": _CAPITAL,
            "stop": _any_of(self.stop_words),
            "month": _any_of(dates.months(code)),
            "weekday": _any_of(dates.weekdays(code)),
            "relation": _any_of(self.relations) + r"\b",
            **data["parts"],
        }
        self._data = data
        self._rewrites: dict[str, Rewrites] = {}
        self.grammar = Grammar(lambda name: self.pattern(data["grammar"][name]))

    @cached_property
    def bonds(self) -> list[Pattern]:
        """Whole clauses that say who is whose what."""
        return [self.pattern(bond) for bond in self._data["grammar"]["bonds"]]

    @cached_property
    def verb(self) -> Pattern:
        return self.pattern(r"(?<!\b%infinitive% )\b%verb%\b")

    @cached_property
    def asks(self) -> dict[str, Pattern]:
        return {field: self.pattern(row["asks"]) for field, row in self._data["fields"].items()}

    @cached_property
    def wordings(self) -> list[Wording]:
        return [
            Wording(field, self.pattern(wording["match"]), wording.get("says", ""))
            for field, row in self._data["fields"].items()
            for wording in row["patterns"]
        ]

    def rewrites(self, stage: str) -> Rewrites:
        """`sentence`, `opening` (its first clause) and `clause` bring other word orders to the one that the patterns
        expect; `third_person` and `speaker` take "I" out of a fact; `answers` join Jacky's question and a short answer
        into a sentence."""
        if stage not in self._rewrites:
            self._rewrites[stage] = [(self.pattern(old), new) for old, new in self._data["rewrites"][stage]]
        return self._rewrites[stage]

    def pattern(self, source: str) -> Pattern:
        while (filled := re.sub(r"%(\w+)%", lambda part: self._parts[part[1]], source)) != source:
            source = filled
        return re.compile(source.replace("\n", ""), re.IGNORECASE)

    def knows(self, words: Iterable[str]) -> int:
        return sum(map(self._vocabulary.__contains__, words))

    def rewrite(self, stage: str, text: str) -> str:
        for old, new in self.rewrites(stage):
            text = old.sub(new, text)
        return text

    def listed(self, items: list[str]) -> str:
        return f" {self.phrases['and']} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


@cache
def languages() -> Mapping[str, Language]:
    """By code, the default first."""
    files = sorted(_FOLDER.glob("*.toml"), key=lambda file: file.stem != DEFAULT)
    return {file.stem: Language(file.stem, tomllib.loads(file.read_text(encoding="utf-8"))) for file in files}


def named(code: str) -> Language:
    return languages().get(code) or languages()[DEFAULT]


def language_of(text: str) -> Language:
    return named(detection.language_of(text))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFC", text).lower())


def _by_word(groups: Mapping[str, str]) -> dict[str, str]:
    return {word: key for key, words in groups.items() for word in words.lower().split()}


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(map(re.escape, words), key=lambda word: (-len(word), word))) + ")"
