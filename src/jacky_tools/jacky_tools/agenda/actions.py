"""What each tool of the agenda does."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from jacky_common.tools import Outcome, Receipt
from jacky_tools.agenda import wording
from jacky_tools.agenda.entries import Entry, Kind, Occurrence
from jacky_tools.agenda.store import AHEAD
from jacky_tools.pc.acting import Acting
from jacky_tools.pc.computer import NotDone
from jacky_tools.pc.matching import key, matches
from jacky_tools.pc.replaced import Replacement

SAID_ENTRIES, UPCOMING = 8, 3
JUST_RANG, SNOOZABLE = timedelta(minutes=3), timedelta(minutes=30)
_MAX_TITLES = 200

Changes = Mapping[str, Entry | None]


class AgendaActions(Acting):
    def set_alarm(self, at: str, repeat: str, label: str) -> Receipt:
        return self._add(Kind.ALARM, label, at, repeat)

    def set_reminder(self, text: str, at: str, repeat: str) -> Receipt:
        return self._add(Kind.REMINDER, text, at, repeat)

    def add_event(self, title: str, at: str, repeat: str, lasting: int) -> Receipt:
        return self._add(Kind.EVENT, title, at, repeat, lasting)

    def read_agenda(self, about: str, days: str, kind: str) -> Receipt:
        found: list[Occurrence] = []
        self.pc.operate(self.call, lambda: found.extend(self._found(about, days, kind)))
        is_one_day = len(set(days.split("/")) - {""}) == 1
        said = found if is_one_day else _firsts(found)
        most = SAID_ENTRIES if days or about or kind != "any" else UPCOMING
        items = [self._in_words(each, as_series=not is_one_day) for each in said[:most]]
        items += [self.phrases.say("more", count=len(said) - most)] * (len(said) > most and most == SAID_ENTRIES)
        asked = self._days_in_words(days)
        summary = (
            self.phrases.say("entries", items="; ".join(items))
            if items
            else self.phrases.say(f"no_{kind}_found", when=asked, about=about)
        )
        entries = [self._record(each) for each in said[:most]]
        return self.call.receipt(Outcome.SUCCEEDED, summary, entries=entries, found_nothing=not items)

    def cancel_entry(self, about: str, days: str, clock: str, kind: str, which: str) -> Receipt:
        """Of an entry that repeats, only the days that are named."""
        if kind == Kind.ALARM and not (days or clock or which == "all") and self._rang(JUST_RANG):
            return self._done("alarm_off")
        found = self._meant(about, days, clock, kind, several=which == "all")
        if (count := len(_firsts(found))) > 1 and not self.call.confirmed:
            return self.call.receipt(Outcome.UNCONFIRMED, self.phrases.say("cancel_all_question", count=count))
        changes: dict[str, Entry | None] = {}
        for each in found:
            entry = changes.get(each.uid) or self.pc.agenda.entry(each.uid)
            changes[each.uid] = entry.without(each) if entry and days and each.repeat else None
        if count > 1:
            return self._changed(changes, "entries_cancelled", count=count)
        return self._changed(changes, "entry_cancelled", entry=self._in_words(found[0], as_series=not days))

    def move_entry(self, about: str, days: str, clock: str, kind: str, to_day: str, to_clock: str) -> Receipt:
        """What is not given stays. A time that may be morning or evening is the one nearer to the old."""
        if not (to_day or to_clock):
            raise NotDone("no_new_time")
        old = self._meant(about, days, clock, kind, several=False)[0]
        was = self.pc.agenda.local(old.start).replace(tzinfo=None)
        day = date.fromisoformat(to_day) if to_day else was.date()
        new = min(
            (datetime.combine(day, each) for each in _clocks(to_clock) or [was.time()]),
            key=lambda at: abs(datetime.combine(was.date(), at.time()) - was),
        )
        is_series = bool(old.repeat) and not (days or to_day)
        if not (is_series or to_day) and old.kind is Kind.ALARM and new <= self._now:
            new += timedelta(1)
        if not is_series:
            self._check_ahead(new.date() if old.is_all_day and not to_clock else new)
        entry = self.pc.agenda.entry(old.uid) or Entry("")
        if (old.repeat and not is_series) or (old.is_all_day and to_clock):
            at = new.date() if old.is_all_day and not to_clock else new
            moved = Entry.new(old.kind, old.title, at, language=self.call.language)
            changes = {old.uid: entry.without(old) if old.repeat else None, moved.uid: moved}
        else:
            changes = {old.uid: (moved := entry.shifted(new - was))}
        name = wording.name_in_words(old, self.phrases)
        return self._changed(changes, "entry_moved", name=name, when=self._when(self._next(moved)))

    def snooze_alarm(self, seconds: int) -> Receipt:
        if not (rang := self._rang(SNOOZABLE)):
            raise NotDone("nothing_rang")
        at = (self._now + timedelta(seconds=seconds)).replace(microsecond=0)
        entry = Entry.new(rang.kind, rang.title, at, language=self.call.language)
        return self._changed({entry.uid: entry}, "snoozed", clock=f"{at:%H:%M}")

    def revert_agenda(self, call_id: str) -> Receipt:
        if not (kept := self.pc.replaced.by(call_id, "agenda")):
            raise NotDone("not_kept")
        before = {uid: Entry(text) if text else None for uid, text in json.loads(kept.before).items()}
        self._replaced(call_id, "agenda", self._stored(before))
        return self._changed(before, "agenda_reverted")

    @property
    def _now(self) -> datetime:
        return self.pc.clock.now().replace(tzinfo=None)

    def _add(self, kind: Kind, title: str, at: str, repeat: str, minutes: int = 0) -> Receipt:
        try:
            is_all_day = kind is Kind.EVENT and len(at) == len("2000-01-01")
            local = self.pc.agenda.local(datetime.fromisoformat(at)).replace(tzinfo=None, microsecond=0)
            start = local.date() if is_all_day else local
            entry = Entry.new(kind, title, start, repeat=repeat, minutes=minutes, language=self.call.language)
            if not repeat:
                self._check_ahead(start)
            first = self._next(entry)
        except (ValueError, OverflowError):
            raise NotDone("no_time") from None
        phrase = f"named_{kind}_set" if title else f"{kind}_set"
        return self._changed({entry.uid: entry}, phrase, title=title, when=self._when(first), at=at)

    def _check_ahead(self, start: date) -> None:
        if start <= self._now if isinstance(start, datetime) else start < self._now.date():
            raise NotDone("time_passed")

    def _next(self, entry: Entry) -> Occurrence:
        found = entry.occurrences(
            self._now.date(), self._now.date() + 4 * AHEAD if "YEARLY" in entry.repeat else self._now.date() + AHEAD
        )
        if not (ahead := [each for each in found if self._is_ahead(each)]):
            raise NotDone("time_passed")
        return min(ahead, key=lambda each: self.pc.agenda.local(each.start))

    def _is_ahead(self, each: Occurrence) -> bool:
        start = self.pc.agenda.local(each.start).replace(tzinfo=None)
        return start + timedelta(each.days - (not each.is_all_day)) > self._now

    def _found(self, about: str, days: str, kind: str) -> list[Occurrence]:
        """On those days, or else all that are to come."""
        agenda, today = self.pc.agenda, self._now.date()
        first, last = _period(days) if days else (today, today + 100 * AHEAD)
        titles = _fitting(about, agenda.titles()) if key(about) else None
        found = agenda.between(first, last, kind=kind.removeprefix("any"), titles=titles)
        if not found and kind == Kind.REMINDER and titles:  # people call any entry a reminder
            found = agenda.between(first, last, titles=titles)
        return found if days else list(filter(self._is_ahead, found))

    def _meant(self, about: str, days: str, clock: str, kind: str, *, several: bool) -> list[Occurrence]:
        found = list(filter(self._is_ahead, self._found(about, days, kind)))
        if clock:
            found = [each for each in found if self.pc.agenda.local(each.start).time() in _clocks(clock)]
        if kind == "any" and not (about or clock):  # "Clear my day" leaves the alarm to wake by
            found = [each for each in found if each.kind is not Kind.ALARM]
        if not found:
            raise NotDone("no_entry")
        if (firsts := _firsts(found))[1:] and not several:
            choices = [self._in_words(each, as_series=False) for each in firsts[:UPCOMING]]
            raise NotDone("ambiguous", choices=self.phrases.listing(choices, "or"))
        return found if days else firsts

    def _rang(self, within: timedelta) -> Occurrence | None:
        return next((each for each, at in self.pc.rang[-1:] if self.pc.clock.now() - at <= within), None)

    def _changed(self, changes: Changes, phrase: str, /, **state: Any) -> Receipt:
        before, after = self._stored(changes), json.dumps({uid: e and e.text for uid, e in changes.items()})
        self._change(lambda: self.pc.agenda.put(changes), lambda: self._stored(changes) == after)
        self.pc.replaced.keep(self.call.call_id, "agenda", Replacement(before, after))
        return self._done(phrase, **state).undone_by("revert_agenda", call_id=self.call.call_id)

    def _stored(self, changes: Changes) -> str:
        return json.dumps({uid: (entry := self.pc.agenda.entry(uid)) and entry.text for uid in changes})

    def _when(self, each: Occurrence, *, as_series: bool = True) -> str:
        words = wording.series_in_words if as_series else wording.time_in_words
        return words(each, self.pc.agenda.local(each.start), self._now.date(), self.phrases)

    def _in_words(self, each: Occurrence, *, as_series: bool) -> str:
        name, when = wording.name_in_words(each, self.phrases), self._when(each, as_series=as_series)
        return self.phrases.say("entry_at_place" if each.place else "entry", name=name, when=when, place=each.place)

    def _days_in_words(self, days: str) -> str:
        if not days:
            return self.phrases.say("coming_up")
        first, last = (wording.day_in_words(day, self._now.date(), self.phrases) for day in _period(days))
        return first if first == last else self.phrases.say("in_those_days")

    def _record(self, each: Occurrence) -> dict[str, str]:
        at = self.pc.agenda.local(each.start).replace(tzinfo=None).isoformat(timespec="minutes")
        return {"kind": each.kind.value, "title": each.title, "at": at}


def _firsts(found: Sequence[Occurrence]) -> list[Occurrence]:
    """One of each entry."""
    firsts: dict[str, Occurrence] = {}
    for each in found:
        firsts.setdefault(each.uid, each)
    return list(firsts.values())


def _fitting(about: str, titles: Sequence[str]) -> list[str]:
    """Those with all of its words, or else a loose match among those that share the start of one."""
    wanted = key(about)
    starts = [word[:3] for word in about.casefold().split() if key(word)]
    near = [title for title in titles if any(start in title.casefold() for start in starts)]
    whole = (title for title in near if all(word in " ".join(key(title)) for word in wanted))
    found = [title for title, _ in zip(whole, range(_MAX_TITLES), strict=False)]
    return found or matches(about, near[:_MAX_TITLES], lambda title: (title,))


def _period(days: str) -> tuple[date, date]:
    first, _, last = days.partition("/")
    try:
        return date.fromisoformat(first), date.fromisoformat(last or first)
    except ValueError:
        raise NotDone("no_time") from None


def _clocks(clock: str) -> list[time]:
    """ "07:00|19:00" is either."""
    try:
        return [time.fromisoformat(each) for each in clock.split("|") if each]
    except ValueError:
        raise NotDone("no_time") from None
