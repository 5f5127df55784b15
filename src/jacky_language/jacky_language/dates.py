"""Dates in words: relative ones made absolute, the period that a question asks about, and times of day."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial

from jacky_common.languages.phrases import tables
from jacky_language.quantities import durations, numbers
from jacky_language.words import fold

_SATURDAY = 5


@dataclass(frozen=True)
class Period:
    """Zero stands for a part that was not named."""

    year: int = 0
    month: int = 0
    day: int = 0


def months(language: str) -> list[str]:
    return str(tables("text")[language]["dates"]["months"]).split()


def weekdays(language: str) -> list[str]:
    """From Monday."""
    return str(tables("text")[language]["dates"]["weekdays"]).split()


def absolute(text: str, said_on: date, language: str) -> str:
    """ "Tomorrow" as the day after it was said, however much later it is read."""
    table = tables("text")[language]["dates"]
    for words, step in table["relative"]:
        outside_addresses = rf"(?<![\w/@.])(?!{table['title']})(?:{words})(?![\w/@]|\.\w)"
        text = _pattern(outside_addresses, language).sub(partial(_resolved, step, said_on, language), text)
    for old, new in table["mends"]:
        text = _pattern(old, language).sub(new, text)
    return text


def period_in(question: str, today: date, language: str) -> Period | None:
    question = absolute(question, today, language)
    if iso := re.search(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b", question):
        return Period(*map(int, iso.groups()))
    year = int(found[0]) if (found := re.search(r"\b(?:19|20)\d\d\b", question)) else 0
    dated = (
        r"\b(?:(?P<before>\d{1,2})(?:\.|[a-z]{2})?,? (?:%skip% )?|(?P<in>%common% ))?(?P<month>%month%)\b"
        r"(?: (?P<after>\d{1,2})(?:[a-z]{2})?\b)?"
    )
    for match in _pattern(dated, language).finditer(question):
        day = int(match["before"] or match["after"] or 0)
        if day or year or match["in"]:  # "May I ask" and "April said" name no month
            return Period(year, _place(match["month"], months(language)) + 1, day)
    return Period(year) if year else None


def names_time_of_day(text: str) -> bool:
    """ "At five" and "7 pm" do; "in five" does not."""
    patterns = (
        _pattern(each, code) for code, lexicon in tables("text").items() for each in lexicon["dates"]["times_of_day"]
    )
    counts = (match["count"] for pattern in patterns for match in pattern.finditer(text))
    return bool(re.search(r"\d:\d\d", text)) or any(map(numbers, counts))


def _resolved(step: int, today: date, language: str, match: re.Match[str]) -> str:
    table = tables("text")[language]["dates"]
    found = {name: words for name, words in match.groupdict().items() if words}
    if count := found.get("count"):
        second = tables("text")[language]["quantities"]["unit"].split()[0].removesuffix("=1")
        if not (counted := durations(f"{count} {second}")):  # "in many weeks"
            return match[0]
        if step > 0 and _pattern(table["past"], language).search(match.string):  # "it was the first in a month"
            return match[0]
        step *= counted[0]
    unit = next((unit for unit in table["units"] if unit in found), "day")
    try:
        if weekday := found.get("weekday"):
            step = -1 if _pattern(table["past"], language).search(match.string) else step
            day = today + step * timedelta((step * (_place(weekday, weekdays(language)) - today.weekday())) % 7 or 7)
        elif unit in ("month", "year"):
            year, month = divmod(today.year * 12 + today.month - 1 + step * (12 if unit == "year" else 1), 12)
            day = date(year, month + 1, 1)
        elif unit == "day" or (unit == "week" and count):
            unit, day = "day", today + timedelta(step * (7 if unit == "week" else 1))
        else:
            day = today + timedelta(7 * step - today.weekday() + (_SATURDAY if unit == "weekend" else 0))
    except (ValueError, OverflowError):  # beyond the calendar
        return match[0]
    return str(table[unit].format(day=day.day, month=months(language)[day.month - 1], year=day.year))


def _place(word: str, names: list[str]) -> int:
    return next(at for at, name in enumerate(names) if re.fullmatch(_typed(name), word, re.IGNORECASE))


def _typed(name: str) -> str:
    """A pattern for it, with or without its accents."""
    return f"{name}|{fold(name)}"


@cache
def _pattern(source: str, language: str) -> re.Pattern[str]:
    lexicon = tables("text")[language]
    parts = {
        "count": lexicon["dates"]["count"],
        "unit": "|".join(f"(?P<{unit}>{words})" for unit, words in lexicon["dates"]["units"].items()),
        "month": "|".join(months(language)),
        "weekday": "|".join(map(_typed, weekdays(language))),
        "skip": "|".join(lexicon["quantities"]["skip"].split()),
        "common": "|".join(lexicon["words"]["common"].split()),
    }
    return re.compile(re.sub(r"%(\w+)%", lambda part: f"(?:{parts[part[1]]})", source), re.IGNORECASE)
