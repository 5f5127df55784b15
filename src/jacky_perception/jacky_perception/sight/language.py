"""Each language's words for what Jacky sees."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from jacky_common.languages.phrases import CODES, table

PERSON = "person"


@dataclass(frozen=True)
class Language:
    table: Mapping[str, Any]

    def say(self, phrase: str, **blanks: object) -> str:
        return str(self.table["says"][phrase].format(**blanks))

    def away(self, metres: float, *, measured: bool = True) -> str:
        return self.say("away" if measured else "about", metres=f"{metres:.1f}".replace(".", self.table["decimal"]))

    def listed(self, parts: Sequence[str]) -> str:
        return f" {self.table['and']} ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))

    def counted(self, kind: str, count: int) -> str:
        """As in "a chair" and "3 chairs"; for none, the bare plural."""
        one, several, *_ = split(self.table["things"][kind])
        return one if count == 1 else f"{count} {several}" if count else several

    def names(self, kind: str) -> list[str]:
        one, *others = split(self.table["things"][kind])
        return [one.partition(" ")[2], *others]

    def knows(self, kind: str) -> bool:
        return kind in self.table["things"]

    def has_cue(self, cue: str, text: str) -> bool:
        return any(_holds(text, word) for word in split(self.table["cues"][cue]))

    def thing_in(self, text: str) -> str:
        """The kind of thing that a text names, by its longest name; empty if none."""
        found = [(len(name), kind) for kind in self.table["things"] for name in self.names(kind) if _holds(text, name)]
        return str(max(found, default=(0, ""))[1])


@cache
def languages() -> Mapping[str, Language]:
    return {code: language(code) for code in CODES}


def language(code: str) -> Language:
    return Language(table("sight", code))


def split(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]


def _holds(text: str, words: str) -> bool:
    return re.search(rf"\b{re.escape(words)}\b", text, re.IGNORECASE) is not None
