"""The few substitutions of ROS's launch format that Jacky's files use: `$(var name)` and its kin."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from jacky_common.errors import JackyError

DEEPEST = 16
LONGEST = 65_536
"""Characters in a result. Each argument's default could otherwise double the one before."""
TRUTHS = {"true": True, "1": True, "false": False, "0": False}

_NAME = re.compile(r"[a-z-]*")


def perform(template: str, values: Mapping[str, str], file: Path) -> str:
    """What an argument holds is text, and is never searched for more."""
    try:
        return _Template(template, values, file).text(ends="", depth=0)
    except ValueError:
        known = "var, env with a default, dirname, equals, not-equals and if"
        raise JackyError(f"{file}: cannot perform {template[:200]!r}. Known: {known}.") from None


class _Template:
    """Its methods raise `ValueError` at what they cannot read."""

    def __init__(self, template: str, values: Mapping[str, str], file: Path) -> None:
        self._template, self._values, self._file = template, values, file
        self._at = 0

    def text(self, ends: str, depth: int) -> str:
        """Up to one of the characters `ends`, or with none, to the end."""
        done = ""
        while (character := self._next()) and character not in ends:
            if self._take("$("):
                done += self._substitution(depth + 1)
            else:
                done += character
                self._at += 1
            if len(done) > LONGEST:
                raise JackyError(f"{self._file}: a value is longer than {LONGEST:,} characters.")
        if ends and not character:
            raise ValueError
        return done

    def _substitution(self, depth: int) -> str:
        if depth > DEEPEST or not (name := _NAME.match(self._template, self._at)):
            raise ValueError
        self._at, words = name.end(), []
        while self._take(" "):
            if (quote := self._next()) in ("'", '"'):
                self._at += 1
                words.append(self.text(quote, depth))
                self._at += 1
            elif quote in " )":
                raise ValueError
            else:
                words.append(self.text(" )", depth))
        if not self._take(")"):
            raise ValueError
        return self._result(name[0], words)

    def _result(self, name: str, words: list[str]) -> str:
        match name, words:
            case "dirname", []:
                return str(self._file.parent)
            case "var", [argument] if argument in self._values:
                return self._values[argument]
            case "env", [variable, default]:
                return os.environ.get(variable, default)
            case "equals" | "not-equals", [left, right]:
                same = TRUTHS.get(left.lower(), left) == TRUTHS.get(right.lower(), right)
                return str(same == (name == "equals")).lower()
            case "if", [condition, chosen, *other] if condition.lower() in TRUTHS and len(other) <= 1:
                return chosen if TRUTHS[condition.lower()] else "".join(other)
        raise ValueError

    def _next(self) -> str:
        return self._template[self._at : self._at + 1]

    def _take(self, expected: str) -> bool:
        found = self._template.startswith(expected, self._at)
        self._at += found * len(expected)
        return found
