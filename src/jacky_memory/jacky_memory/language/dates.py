"""Dates in words: relative ones made absolute, and the period that a question asks about."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial

from jacky_memory.language.lexicon import Language, Pattern, languages

_SATURDAY = 5


def absolute(text: str, said_on: date, language: Language) -> str:
    """ "Tomorrow" as the day after it was said, however much later it is read."""
    for pattern, step in language.relative_dates:
        text = pattern.sub(partial(_resolved, step, said_on, language), text)
    return language.rewrite("dated", text)


def _resolved(step: int, today: date, language: Language, match: re.Match[str]) -> str:
    found = {name: words.lower() for name, words in match.groupdict().items() if words}
    if count := found.get("count"):
        step *= int(count) if count.isdigit() else language.numbers.index(count) if count in language.numbers else 1
    unit = next((unit for unit in language.dates["units"] if unit in found), "day")
    try:
        if weekday := found.get("weekday"):
            step = -1 if language.past.search(match.string) else step
            day = today + step * timedelta((step * (language.weekdays.index(weekday) - today.weekday())) % 7 or 7)
        elif unit in ("month", "year"):
            year, month = divmod(today.year * 12 + today.month - 1 + step * (12 if unit == "year" else 1), 12)
            day = date(year, month + 1, 1)
        elif unit == "day" or (unit == "week" and count):
            unit, day = "day", today + timedelta(step * (7 if unit == "week" else 1))
        else:
            day = today + timedelta(7 * step - today.weekday() + (_SATURDAY if unit == "weekend" else 0))
    except (ValueError, OverflowError):  # beyond the calendar
        return match[0]
    return str(language.dates[unit].format(day=day.day, month=language.months[day.month - 1], year=day.year))


@dataclass(frozen=True)
class Period:
    """Zero stands for a part that was not named."""

    year: int = 0
    month: int = 0
    day: int = 0


def period_in(question: str, today: date, language: Language) -> Period | None:
    question = absolute(question, today, language)
    if iso := re.search(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b", question):
        return Period(*map(int, iso.groups()))
    year = int(found[0]) if (found := re.search(r"\b(?:19|20)\d\d\b", question)) else 0
    for match in _month_pattern(language.code).finditer(question):
        day = int(match["before"] or match["after"] or 0)
        if day or year or match["in"]:  # "May I ask" and "April said" name no month
            return Period(year, _month_number(match["month"], language), day)
    return Period(year) if year else None


def _month_number(word: str, language: Language) -> int:
    return next(at for at, month in enumerate(language.months, 1) if re.fullmatch(month, word, re.IGNORECASE))


@cache
def _month_pattern(code: str) -> Pattern:
    language = languages()[code]
    return language.pattern(
        r"\b(?:(?P<before>\d{1,2})(?:\.|[a-z]{2})?,? (?:of )?|(?P<in>%stop% ))?(?P<month>%month%)\b"
        r"(?: (?P<after>\d{1,2})(?:[a-z]{2})?\b)?"
    )
