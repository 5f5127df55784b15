"""Puts what a tool did into the user's language."""

from collections.abc import Iterable
from datetime import date

from jacky_language import dates
from jacky_tools.pc.language import languages

_LISTED = 12
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


class Phrases:
    def __init__(self, language: str) -> None:
        self.code = language if language in languages() else "en"
        self._table = languages()[self.code]

    def say(self, phrase: str, /, **values: object) -> str:
        return str(self._table["phrases"][phrase]).format(**values)

    def attempt(self, frame: str, tool: str, /, **values: object) -> str:
        """A failure, a doubt or a question about what a tool was to do."""
        # German puts its "not" in the middle of the clause.
        negation = self.say("not") if frame == "failed" else ""
        return self.say(frame, attempt=self._table["tools"][tool]["attempt"].format(**values, no=negation), **values)

    def listing(self, items: Iterable[str], joiner: str = "and") -> str:
        *others, last = items
        if len(others) >= _LISTED:
            others, last = others[: _LISTED - 1], self.say("more", count=len(others) + 2 - _LISTED)
        return f"{', '.join(others)} {self.say(joiner)} {last}" if others else last

    def duration(self, seconds: int) -> str:
        parts = []
        for unit, length in _UNITS:
            count, seconds = divmod(seconds, length)
            if count:
                parts.append(self.say(unit if count == 1 else f"{unit}s", count=count))
        return self.listing(parts or [self.say("seconds", count=0)])

    def moment(self, phrase: str, now: date, **values: object) -> str:
        weekday, month = dates.weekdays(self.code)[now.weekday()], dates.months(self.code)[now.month - 1]
        return self.say(phrase, now=now, weekday=weekday, month=month, **values)

    def switched_off(self, permission: str) -> str:
        return self.say("switched_off", group=self._table["groups"][permission], permission=permission)

    def unit(self, name: str, count: str) -> str:
        """`name` is Pint's. One that the language's file lacks keeps it."""
        one, _, several = self._table["units"].get(name, name.replace("_", " ")).partition("|")
        return str(one if count == "1" else several or one)
