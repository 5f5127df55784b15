"""Gathers the phrases of a text into one `When`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import reduce

from dateutil.relativedelta import relativedelta

from jacky_common.languages.phrases import CODES, tables
from jacky_language.dates import months, weekdays
from jacky_language.detection import language_of
from jacky_language.moments.phrases import Phrase, cue, phrases
from jacky_language.moments.when import Clock, When
from jacky_language.quantities import durations, numbers
from jacky_language.words import fold, plain

_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_REPEATS = {"WEEKDAYS": "WEEKLY;BYDAY=MO,TU,WE,TH,FR", "WEEKENDS": "WEEKLY;BYDAY=SA,SU"}
_HALVES = ("am", "pm", "midday", "night")
_CLOCKS = {"hour", "noon", "midnight"}
_OFFSETS = {"past": (0, 1), "to": (0, -1), "past half": (-30, 1), "to half": (-30, -1)}
_SATURDAY = 5
_LEAP_DAY_AT_MOST = 8 * 366  # days ahead

Parts = Mapping[str, str]


def when_in(text: str, today: date) -> When:
    language, found = told(text)
    gathered = When()
    for before, phrase in zip([None, *found], found, strict=False):
        between = fold(text[before.end if before else 0 : phrase.start])
        try:
            new = _read(phrase, today, language)
        except (ValueError, OverflowError):  # the 31st of February
            return When(is_torn=True)
        if new.clock and _is_cut_off(between, text[phrase.start : phrase.end], language):
            return When(is_torn=True)
        if re.search(cue("corrects", language), between):
            gathered = gathered.then(new)
        else:
            is_torn = any(_differ(getattr(gathered, part), getattr(new, part)) for part in ("clock", "day", "after"))
            given = {name: value for name, value in vars(new).items() if value}
            gathered = replace(replace(gathered, **given), is_torn=gathered.is_torn or is_torn)
    if gathered.half:
        return replace(gathered, clock=Clock(720)) if gathered.half == "midday" and not gathered.clock else gathered
    return replace(gathered, half="am" if re.search(cue("wakes", language), plain(text).replace("-", " ")) else "")


def _is_cut_off(before: str, clock: str, language: str) -> bool:
    """ "Twenty past seven" is not all of "five and twenty past seven"."""
    *_, number, join = ("", "", *before.split())
    return join == tables("text")[language]["quantities"]["join"] and all(map(numbers, (number, clock.split()[0])))


def days_in(text: str, today: date) -> list[date]:
    language, found = told(text)
    try:
        return [day for phrase in found if (day := _read(phrase, today, language).day)]
    except (ValueError, OverflowError):
        return []


def told(text: str) -> tuple[str, list[Phrase]]:
    """The language and the phrases. The day of "at six to book a table for Saturday" is part of the errand."""
    own = language_of(text)
    tried = ((code, phrases(text, code)) for code in sorted(CODES, key=lambda code: code != own))
    language, found = next(((code, some) for code, some in tried if some), (own, []))
    if any(_CLOCKS & each.parts.keys() and each.means != "bare" for each in found):  # "a table for 2" is no time then
        found = [each for each in found if each.means != "bare" or re.search(cue("corrects", language), fold(text))]
    attribute = re.compile(rf"{cue('attributes', language)} $")
    free = [each for each in found if "hour" not in each.parts or not attribute.search(fold(text[: each.start]))]
    found = free if any("hour" in each.parts for each in free) else found
    matter = re.compile(rf"\w+ \w+ \w+ {cue('of_the_matter', language)} $")

    def add(kept: list[Phrase], phrase: Phrase) -> list[Phrase]:
        follows_clock = kept and "hour" in kept[-1].parts and "hour" not in phrase.parts
        return kept if follows_clock and matter.search(fold(text[kept[-1].end : phrase.start])) else [*kept, phrase]

    return language, reduce(add, found, [])


def from_and_to(text: str) -> tuple[str, str]:
    """Of "Move Thursday's meeting to three": the words on the entry, and those on its new time."""
    language = language_of(text)
    turns = (match.start() for match in re.finditer(cue("towards", language), text.lower()))
    found = told(text)[1]
    at = next((at for at in turns if _starts_a_time(text, at, found)), 0)
    return text[:at], text[at:]


def _starts_a_time(text: str, at: int, found: Sequence[Phrase]) -> bool:
    return any(at <= phrase.start and len(text[at : phrase.start].split()) <= 2 for phrase in found)


def _differ(old: object, new: object) -> bool:
    return bool(old and new and old != new)


def _read(phrase: Phrase, today: date, language: str) -> When:
    parts, tags = phrase.parts, str(phrase.means).split()
    half = next((tag for tag in tags if tag in _HALVES), "night" if tags == ["tonight"] else "")
    if tags and tags[0].isupper():
        return When(repeat=_repeat(tags[0], parts, language), half=half)
    if phrase.means == "a day on":
        return When(after=timedelta(days=1))
    if "length" in parts:
        length = timedelta(seconds=sum(durations(parts["length"])))
        return When(before=length) if phrase.means == "before" else When(after=length)
    if "period" in parts or parts.keys() == {"month"}:
        first, last = _period(parts, today, language)
        return When(day=first, last_day=last)
    day = _day(phrase, today, language)
    is_weekday = parts.keys() == {"weekday"} and phrase.means in ("", *_HALVES)
    half = half or ("night" if "midnight" in parts else "")
    return When(day=day, is_weekday=is_weekday, clock=_clock(phrase), half=half, is_all_day=tags == ["all", "day"])


def _repeat(frequency: str, parts: Parts, language: str) -> str:
    rule = f"FREQ={_REPEATS.get(frequency, frequency)}"
    named = parts.get("days", parts.get("weekday", ""))
    if days := [code for code, name in zip(_CODES, weekdays(language), strict=True) if fold(name) in named]:
        rule += f";BYDAY={'-1' if 'last' in parts else parts.get('nth', '')}{','.join(days)}"
    elif "day" in parts or "last" in parts:
        rule += f";BYMONTHDAY={date(2000, 1, int(parts['day'])).day if 'day' in parts else -1}"
    interval = 2 if "other" in parts else int(parts.get("interval", 1))
    return rule + f";INTERVAL={interval}" * (interval > 1)


def _clock(phrase: Phrase) -> Clock | None:
    parts = phrase.parts
    if _CLOCKS.isdisjoint(parts):
        return None
    written = parts.get("hour", "12" if "noon" in parts else "0")
    hour, minute = int(written), int(parts.get("minute", 0))
    if hour > 24 or minute > 59:
        raise ValueError("no such time")
    is_open = "hour" in parts and 1 <= hour <= 12 and written[0] != "0" and "exact" not in parts
    by = next((by for part, by in (("quarter", 15), ("half", 30), ("three_quarters", 45)) if part in parts), 0)
    base, sign = _OFFSETS.get(str(phrase.means), (0, 0))
    minutes = hour * 60 + minute + base + sign * int(parts.get("by", by))
    end = int(parts.get("end", 0)) * 60 + int(parts.get("end_minute", 0))
    lasts = (end - minutes) % (720 if hour <= 12 else 1440) if "end" in parts else 0
    if is_open and not parts.keys().isdisjoint(("am", "pm")):
        return Clock(minutes % 720 + 720 * ("pm" in parts), lasts=lasts)
    if is_open and (end > 779 or not parts.keys().isdisjoint(("end_am", "end_pm"))):
        return Clock((end % 720 + 720 * ("end_am" not in parts) - lasts) % 1440, lasts=lasts)
    return Clock(minutes % (720 if is_open else 1440), is_open, lasts)


def _day(phrase: Phrase, today: date, language: str) -> date | None:
    parts, means = phrase.parts, str(phrase.means)
    count = int(parts["count"]) if parts.get("count", "").isdigit() else 1
    if "day" in parts:
        month = _month(parts["month"], language) if "month" in parts else int(parts.get("numbered", 0))
        start = _later(today.replace(day=1), "month", 1) if "following" in parts else today
        year = today.year + 1 if "next_year" in parts else int(parts.get("year", 0))
        return _next_date(start, int(parts["day"]), month, year)
    if fixed := re.fullmatch(r"(\d\d)-(\d\d)", means):
        return _next_date(today, int(fixed[2]), int(fixed[1]), 0)
    if means in ("ahead", "back"):
        return _later(today, _unit(parts["unit"], language), count if means == "ahead" else -count)
    if means == "month's end":
        return _later(today.replace(day=1), "month", 1) - timedelta(1)
    weekday = [*map(fold, weekdays(language))].index(parts["weekday"]) if "weekday" in parts else today.weekday()
    if "nth" in parts or "last" in parts:
        first = _period(parts, today, language)[1].replace(day=1)
        named = [day for ahead in range(31) if (day := first + timedelta(ahead)).month == first.month]
        return [day for day in named if day.weekday() == weekday][int(parts.get("nth", 0)) - 1]
    if means == "next week":
        return today + timedelta(7 - today.weekday() + weekday)
    day = today + timedelta((weekday - today.weekday()) % 7)
    if weeks := re.fullmatch(r"weeks\+(\d)", means):
        return day + timedelta(7 * count + int(weeks[1]))
    if ahead := re.match(r"-?\d+", means):
        return day + timedelta(int(ahead[0]))
    return day if "weekday" in parts or means == "tonight" else None


def _next_date(start: date, day: int, month: int, year: int) -> date:
    if year:
        return date(year, month, day)
    tried = (start + timedelta(ahead) for ahead in range(_LEAP_DAY_AT_MOST))
    if found := next((each for each in tried if each.day == day and month in (0, each.month)), None):
        return found
    raise ValueError("no such date")


def _period(parts: Parts, today: date, language: str) -> tuple[date, date]:
    unit = _unit(parts["period"], language) if "period" in parts else "month"
    if unit in ("week", "weekend"):
        first = today - timedelta(today.weekday())
    else:
        first = today.replace(month=1 if unit == "year" else today.month, day=1)
    whole = unit.removesuffix("end")
    if "month" in parts:
        first = _next_date(first, 1, _month(parts["month"], language), 0)
    elif "following" in parts:
        first = _later(first, whole, 1)
    return max(today, first + timedelta(_SATURDAY * (unit == "weekend"))), _later(first, whole, 1) - timedelta(1)


def _later(day: date, unit: str, count: int) -> date:
    days, months = {"day": (1, 0), "week": (7, 0), "month": (0, 1), "year": (0, 12)}[unit]
    later: date = day + relativedelta(days=days * count, months=months * count)
    return later


def _unit(word: str, language: str) -> str:
    return str(
        next(unit for unit, words in tables("text")[language]["dates"]["units"].items() if re.fullmatch(words, word))
    )


def _month(word: str, language: str) -> int:
    return next(number for number, name in enumerate(months(language), 1) if fold(name).startswith(word))
