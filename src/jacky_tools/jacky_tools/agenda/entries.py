"""An entry as iCalendar text, and the times at which it occurs.

Jacky's own times are floating: seven o'clock is seven in any zone, and on either side of a change of the clocks.
"""

import uuid
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

import recurring_ical_events
from icalendar import Alarm, Calendar, Event, vRecur

KIND, LANGUAGE = "X-JACKY-KIND", "X-JACKY-LANGUAGE"
PARTS = ("VEVENT", "VTODO")
MAX_OCCURRENCES = 2_000
"""Of one entry in one stretch of time."""
_TOO_OFTEN = ("SECONDLY", "MINUTELY", "HOURLY")


class Kind(StrEnum):
    ALARM = "alarm"
    REMINDER = "reminder"
    EVENT = "event"


@dataclass(frozen=True)
class Occurrence:
    """Its times have a zone only if the entry has one."""

    uid: str
    kind: Kind
    title: str
    start: datetime
    rings: datetime | None = None
    is_all_day: bool = False
    repeat: str = ""  # an RRULE
    place: str = ""
    language: str = ""
    days: int = 1  # that it touches


@dataclass(frozen=True)
class Entry:
    text: str
    """A calendar with the parts of one UID, and their time zones."""

    @classmethod
    def new(
        cls, kind: Kind, title: str, at: date, *, repeat: str = "", minutes: int = 0, language: str = "en"
    ) -> "Entry":
        if repeat and "FREQ" not in vRecur.from_ical(repeat):
            raise ValueError("a repeat is an RRULE, such as FREQ=DAILY")
        event = Event()
        given = {"UID": str(uuid.uuid4()), "DTSTAMP": datetime.now(UTC), "DTSTART": at, "SUMMARY": title}
        optional = {"RRULE": repeat and vRecur.from_ical(repeat), "DURATION": timedelta(minutes=minutes)}
        for name, value in (given | {KIND: kind.value, LANGUAGE: language}).items():
            event.add(name, value)
        for name in filter(optional.get, optional):
            event.add(name, optional[name])
        if isinstance(at, datetime):
            event.add_component(Alarm({"ACTION": "DISPLAY", "DESCRIPTION": title or kind.value}))
            event.subcomponents[0].add("TRIGGER", timedelta())
        return cls.of([event])

    @classmethod
    def of(cls, components: list[Any]) -> "Entry":
        return cls(calendar_of(components).to_ical().decode())

    @cached_property
    def calendar(self) -> Any:
        return Calendar.from_ical(self.text)

    @property
    def uid(self) -> str:
        return str(_main(self.calendar)["UID"])

    @property
    def repeat(self) -> str:
        """Its RRULE; "RDATE" for one that only lists its dates."""
        main = _main(self.calendar)
        rules = main.get("RRULE", [])
        rule = rules[0] if isinstance(rules, list) and rules else rules
        return str(rule.to_ical().decode()) if rule else "RDATE" if "RDATE" in main else ""

    def occurrences(self, first: date, last: date) -> list[Occurrence]:
        """From the first day to the last. An entry that does not repeat has its one, whenever that is."""
        if any(word in self.repeat for word in _TOO_OFTEN):
            raise ValueError("it repeats more often than daily")
        found = [part for part in self.calendar.subcomponents if part.name == "VEVENT" or "DUE" in part]
        if found and self.repeat:
            found = recurring_ical_events.of(self.calendar, components=PARTS).between(first, last + timedelta(1))
        over = ("CANCELLED", "COMPLETED")
        return [self._occurrence(part) for part in found[:MAX_OCCURRENCES] if part.get("STATUS") not in over]

    def without(self, occurrence: Occurrence) -> "Entry":
        calendar: Any = Calendar.from_ical(self.text)
        start: date = occurrence.start.date() if occurrence.is_all_day else occurrence.start
        for part in [part for part in calendar.subcomponents if "RECURRENCE-ID" in part and part.start == start]:
            start = part["RECURRENCE-ID"].dt
            calendar.subcomponents.remove(part)
        _main(calendar).add("EXDATE", start)
        return Entry(calendar.to_ical().decode())

    def shifted(self, by: timedelta) -> "Entry":
        """With the days that it leaves out, and those that were changed."""
        calendar: Any = Calendar.from_ical(self.text)
        for part in (part for part in calendar.subcomponents if part.name in PARTS):
            moved = ("RECURRENCE-ID",) if "RECURRENCE-ID" in part else ("DTSTART", "DTEND", "DUE")
            for name in filter(part.__contains__, moved):
                part.add(name, part.pop(name).dt + by)
            skipped = part.pop("EXDATE", [])
            for days in skipped if isinstance(skipped, list) else [skipped]:
                part.add("EXDATE", [day.dt + by for day in days.dts])
        return Entry(calendar.to_ical().decode())

    def _occurrence(self, part: Any) -> Occurrence:
        is_task = part.name == "VTODO"
        start = part["DUE"].dt if is_task else part.start
        is_all_day, at = not isinstance(start, datetime), _timed(start)
        kind = next((kind for kind in Kind if part.get(KIND) == kind), Kind.REMINDER if is_task else Kind.EVENT)
        triggers = (alarm["TRIGGER"].dt for alarm in part.walk("VALARM") if "TRIGGER" in alarm)
        ahead = [trigger for trigger in triggers if isinstance(trigger, timedelta)]
        rings = at + max(ahead) if ahead else at if kind is not Kind.EVENT and not is_all_day else None
        return Occurrence(
            uid=str(part["UID"]),
            kind=kind,
            title=" ".join(str(part.get("SUMMARY", "")).split()),
            start=at,
            rings=rings,
            is_all_day=is_all_day,
            repeat=self.repeat,
            place=" ".join(str(part.get("LOCATION", "")).split()),
            language=str(part.get(LANGUAGE, "")),
            days=1 if is_task else max(1, ((_timed(part.end) - timedelta(seconds=1)).date() - at.date()).days + 1),
        )


def calendar_of(components: list[Any]) -> Any:
    calendar = Calendar({"VERSION": "2.0", "PRODID": "-//Jacky//Agenda//EN"})
    calendar.subcomponents = components
    return calendar


def _main(calendar: Any) -> Any:
    parts = [part for part in calendar.subcomponents if part.name in PARTS]
    return next((part for part in parts if "RECURRENCE-ID" not in part), parts[0])


def _timed(moment: date) -> datetime:
    return moment if isinstance(moment, datetime) else datetime.combine(moment, time())
