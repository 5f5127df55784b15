"""A language's words and phrases, from its `phrases/memory.toml`."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from jacky_common.languages.phrases import DEFAULT, tables
from jacky_language import dates, detection


@dataclass(frozen=True)
class Cues:
    """They ignore case and line breaks."""

    about_speaker: re.Pattern[str]  # how a fact starts whose subject is whoever told it
    asks_when: re.Pattern[str]
    tells_when: re.Pattern[str]
    asks_about_talk: re.Pattern[str]  # about an earlier conversation itself
    everything: re.Pattern[str]  # a request to forget that names nothing in particular
    total: re.Pattern[str]  # "all"


class Language:
    def __init__(self, code: str, data: Mapping[str, Any]) -> None:
        self.code = code
        self.stemmer: str = data["stemmer"]
        self.stop_words, self.speaker, self.someone, self.chatter = (
            frozenset(data[key].split()) for key in ("stop_words", "speaker", "someone", "chatter")
        )
        self.base_forms = {
            word.casefold(): base for base, words in data["base_forms"].items() for word in words.split()
        }
        self.phrases: Mapping[str, str] = data["phrases"]
        self._as_speaker = [(re.compile(old, re.IGNORECASE), new) for old, new in data["as_speaker"]]
        weekday = "|".join(dates.weekdays(code))
        cues = {name: cue.replace("\n", "").replace("%weekday%", weekday) for name, cue in data["cues"].items()}
        self.cues = Cues(**{name: re.compile(cue, re.IGNORECASE) for name, cue in cues.items()})

    def as_speaker(self, fact: str) -> str:
        for old, new in self._as_speaker:
            fact = old.sub(new, fact)
        return fact[:1].upper() + fact[1:]

    def quoted(self, phrase: str, speaker: str, text: str, day: date) -> str:
        """With one of the phrases that say who said it."""
        on = self.phrases["day"].format(day=day.day, month=dates.months(self.code)[day.month - 1], year=day.year)
        line = self.phrases[phrase].format(
            day=on, speaker=self.phrases["user"] if speaker == "user" else speaker, text=text
        )
        return line[:1].upper() + line[1:]


@cache
def languages() -> Mapping[str, Language]:
    """By code, the default first."""
    return {code: Language(code, table) for code, table in tables("memory").items()}


def named(code: str) -> Language:
    return languages().get(code) or languages()[DEFAULT]


def language_of(*texts: str) -> Language:
    """Of the first text that shows one."""
    return named(detection.language_of(*texts))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFC", text).lower())


def in_first_person(text: str) -> bool:
    return not language_of(text).speaker.isdisjoint(words_of(text))
