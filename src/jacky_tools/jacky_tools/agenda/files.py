"""Whole calendars, as other programs export and import them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from icalendar import Calendar

from jacky_common.errors import JackyError
from jacky_tools.agenda.entries import PARTS, Entry, calendar_of


def read_calendar(text: str) -> dict[str, Entry]:
    """By UID. Every entry can be read, or the error names the first that cannot."""
    try:
        calendars = Calendar.from_ical(text.strip().encode(), multiple=True)
    except (ValueError, TypeError, KeyError, IndexError, AttributeError) as error:
        raise JackyError(f"It is no iCalendar file: {str(error)[:200]}") from None
    if not calendars or not text.rstrip().upper().endswith("END:VCALENDAR"):
        raise JackyError("It is no whole iCalendar file: it does not end in END:VCALENDAR.")
    return {entry.uid: entry for calendar in calendars for entry in _entries(calendar)}


def written(entries: Iterable[Entry]) -> str:
    parts = [part for entry in entries for part in entry.calendar.subcomponents]
    zones = {part["TZID"]: part for part in parts if part.name == "VTIMEZONE"}
    return str(calendar_of([*zones.values(), *(part for part in parts if part.name in PARTS)]).to_ical().decode())


def _entries(calendar: Any) -> Iterator[Entry]:
    zones = {str(zone["TZID"]): zone for zone in calendar.walk("VTIMEZONE") if "TZID" in zone}
    by_uid: defaultdict[str, list[Any]] = defaultdict(list)
    for part in (part for part in calendar.subcomponents if part.name in PARTS):
        _check(part)
        part.setdefault("UID", hashlib.sha256(part.to_ical()).hexdigest())
        by_uid[str(part["UID"])].append(part)
    for parts in by_uid.values():
        entry = Entry.of(
            [*(zones[name] for name in sorted(calendar_of(parts).get_used_tzids() & zones.keys())), *parts]
        )
        try:
            entry.occurrences(date(1970, 1, 1), date(1970, 1, 1))
        except (ValueError, TypeError, KeyError, OverflowError) as error:
            raise _fault(parts[0], str(error)) from None
        yield entry


def _check(part: Any) -> None:
    """The library lets a bad line pass, and takes a time in an unknown zone for a floating one."""
    for name, cause in part.errors:
        raise _fault(part, f"{name or 'a line'}: {cause}")
    if part.name == "VEVENT" and "DTSTART" not in part:
        raise _fault(part, "it has no start")
    for moment in (part[name] for name in ("DTSTART", "DTEND", "DUE") if name in part):
        if isinstance(moment, list):
            raise _fault(part, "it has two starts or two ends")
        if (zone := moment.params.get("TZID")) and getattr(moment.dt, "tzinfo", True) is None:
            raise _fault(part, f"its time zone {zone} is unknown")


def _fault(part: Any, cause: str) -> JackyError:
    return JackyError(
        f"The entry {str(part.get('SUMMARY', part.get('UID', '')))[:60]!r} cannot be read: {cause[:200]}."
    )
