"""What some words say of a time, and the moment that this comes to."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from dateutil.rrule import rrulestr

_LAST_OF_NIGHT = 5  # o'clock


@dataclass(frozen=True)
class Clock:
    minutes: int
    """From midnight. "Quarter to one" is 45, in whichever half of the day."""
    is_open: bool = False
    """It may as well be twelve hours later."""
    lasts: int = 0  # minutes

    def __post_init__(self) -> None:
        if not 0 <= self.minutes < (720 if self.is_open else 1440):
            raise ValueError("no such time")

    @property
    def time(self) -> time:
        return time(*divmod(self.minutes, 60))


@dataclass(frozen=True, kw_only=True)
class When:
    day: date | None = None
    last_day: date | None = None
    """Of a period, such as a week."""
    is_weekday: bool = False
    """The day is only the next of its name: if its time has passed, the one after is meant."""
    clock: Clock | None = None
    half: str = ""  # "am", "pm", "midday" or "night"
    usual: range = range(0)
    """Minutes of the day. An open clock that falls among them in only one half of the day is in that one."""
    is_all_day: bool = False
    after: timedelta | None = None
    before: timedelta | None = None
    """As in "half an hour earlier"."""
    repeat: str = ""  # an RRULE
    is_torn: bool = False
    """There are two times, or one that does not exist."""

    def then(self, later: "When") -> "When":
        """With an answer or a correction. "Make it eight" stays in the half of the day that was meant."""
        given = {name: value for name, value in vars(later).items() if value}
        if later.clock or later.after or later.is_all_day:
            settled = self.settled
            half = ("am", "pm")[settled.minutes // 720] if settled and not settled.is_open else self.half
            given = {"half": half, "after": None, "before": None, "is_torn": False} | given
        if later.day:
            given = {"last_day": None, "is_weekday": False} | given
        return replace(self, **given)

    @property
    def settled(self) -> Clock | None:
        """The clock, in the half of the day that was named."""
        if not (self.clock and self.clock.is_open and self.half):
            return self.clock
        hour = self.clock.minutes // 60
        is_late = {"am": False, "pm": True, "midday": hour < 10, "night": hour > _LAST_OF_NIGHT}[self.half]
        return replace(self.clock, minutes=self.clock.minutes + 720 * is_late, is_open=False)

    def moment(self, now: datetime) -> datetime | None:
        """As a clock on the wall shows it. None if it must be asked for."""
        wall, clock = now.replace(tzinfo=None), self.settled
        if self.before:
            at = None if self.repeat else replace(self, before=None).moment(now)  # a repeat may move to another day
            return at - self.before if at and at - self.before > wall else None
        if self.after and not self.is_torn:
            return (wall + self.after).replace(microsecond=0)
        if not clock or self.is_torn or self.last_day:
            return None
        at = datetime.combine(self.day or wall.date(), clock.time)
        if clock.is_open:
            later = at + timedelta(hours=12)
            if self.day and not (self.is_weekday or self.repeat) and at <= wall < later:
                return later
            fitting = [minutes for minutes in (clock.minutes, clock.minutes + 720) if minutes in self.usual]
            return replace(self, clock=Clock(fitting[0])).moment(now) if len(fitting) == 1 else None
        if self.repeat:
            first = rrulestr(self.repeat.partition(";INTERVAL")[0], dtstart=at).after(wall)
            return first if isinstance(first, datetime) else None
        # "Tonight at one" and "Friday at midnight" are in the night after that day.
        if self.day and clock.minutes // 60 <= _LAST_OF_NIGHT and self.half in ("night", "pm"):
            at += timedelta(days=1)
        return at + timedelta(days=7 if self.is_weekday else 0 if self.day else 1) if at <= wall else at
