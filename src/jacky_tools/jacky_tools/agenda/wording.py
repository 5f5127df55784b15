"""An occurrence in the user's language."""

from datetime import date, datetime

from icalendar import vRecur

from jacky_language import dates
from jacky_tools.agenda.entries import Kind, Occurrence
from jacky_tools.pc.phrases import Phrases

_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_WEEK = 7


def day_in_words(day: date, today: date, phrases: Phrases) -> str:
    ahead = (day - today).days
    near = {0: "today", 1: "tomorrow"}.get(ahead, "on_weekday" if 0 < ahead < _WEEK else "")
    return phrases.moment(near or ("on_date" if day.year == today.year else "on_date_of_year"), day)


def time_in_words(each: Occurrence, start: datetime, today: date, phrases: Phrases) -> str:
    """`start` is local."""
    day = day_in_words(start.date(), today, phrases)
    return day if each.is_all_day else phrases.say("day_at", day=day, at=start)


def series_in_words(each: Occurrence, start: datetime, today: date, phrases: Phrases) -> str:
    """With how it repeats, if it does."""
    when = time_in_words(each, start, today, phrases)
    return phrases.say("series", repeat=_repeat_in_words(each.repeat, phrases), next=when) if each.repeat else when


def name_in_words(each: Occurrence, phrases: Phrases) -> str:
    is_named = each.title or each.kind is Kind.EVENT
    return phrases.say(f"named_{each.kind}" if is_named else f"the_{each.kind}", title=each.title)


def _repeat_in_words(repeat: str, phrases: Phrases) -> str:
    rule = vRecur.from_ical(repeat) if "=" in repeat else {}
    if (unit := "".join(rule.get("FREQ", ())).lower()) not in ("daily", "weekly", "monthly", "yearly"):
        return phrases.say("repeating")
    days = [str(day) for day in rule.get("BYDAY", ())]
    names = phrases.listing([dates.weekdays(phrases.code)[_CODES.index(day[-2:])] for day in days] or [""])
    if (interval := rule.get("INTERVAL", [1])[0]) > 1:
        return phrases.say(f"spaced_{unit}", count=interval)
    if unit == "weekly" and days:
        return phrases.say("every_workday" if days == list(_CODES[:5]) else "every_weekday", days=names)
    if unit == "monthly" and len(days) == 1 and (nth := days[0][:-2]) in ("1", "2", "3", "4", "-1"):
        return phrases.say("every_nth", nth=phrases.say(f"nth_{nth.replace('-1', 'last')}"), day=names)
    return phrases.say(unit)
