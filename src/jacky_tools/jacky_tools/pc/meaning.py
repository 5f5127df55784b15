"""Which app, timer, note or place an argument means. A tie does nothing."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo
from itertools import dropwhile
from typing import TypeVar

from jacky_language.quantities import durations, is_quantity
from jacky_language.words import fold
from jacky_tools.agenda.entries import Kind
from jacky_tools.agenda.store import AHEAD
from jacky_tools.pc.computer import NotDone, Pc
from jacky_tools.pc.desktop import App
from jacky_tools.pc.language import words
from jacky_tools.pc.matching import key, matches
from jacky_tools.pc.phrases import Phrases
from jacky_tools.reckoning.zones import places
from jacky_tools.timers.store import Timer

T = TypeVar("T")

TITLE_WORDS, TITLE_CHARACTERS = 4, 60  # of a note that is named after its text


def timer_label(label: str) -> str:
    """What a timer is for; empty if the label only restates its length."""

    def says_nothing(word: str) -> bool:
        return all(is_quantity(fold(part)) for part in key(word))

    told = list(dropwhile(says_nothing, label.replace("_", " ").split()))  # a model may write it like an identifier
    return " ".join(reversed(list(dropwhile(says_nothing, reversed(told)))))


class Meaning:
    """A method that finds nothing, or more than one thing, raises `NotDone`."""

    def __init__(self, pc: Pc, phrases: Phrases) -> None:
        self._pc, self._phrases = pc, phrases

    def apps(self, name: str) -> Sequence[App]:
        """All that fit, or none."""
        return matches(name, self._pc.desktop.installed(), _app_names)

    def app(self, name: str) -> App:
        return self._only(self.apps(name), _app_names, "no_app")

    def running_app(self, name: str) -> App:
        named, running = self.apps(name), self._pc.desktop.running()
        return self._only([app for app in named if app in running], _app_names, "not_open" if named else "no_app")

    def timers(self, label: str, which: str, *, paused: bool = False) -> Sequence[Timer]:
        """`which` is "this", "all" that fit, the "others", the "first" that was set, or any "one": the last."""
        pending = self._pc.timers.pending
        if key(label) and set(key(label)) <= set(words("names", "all")):
            label, which = "", "all"
        if self._is_entry(label):
            raise NotDone("no_timer")
        found = self._fitting(label) if key(label) else pending
        if which == "others":
            found = [timer for timer in pending if found and timer not in found]
        found = [timer for timer in found if timer.paused] or found if paused else found
        if found and which == "first":
            return [min(found, key=lambda timer: timer.due - timer.seconds)]
        if found and which == "one":
            return [max(reversed(found), key=lambda timer: timer.due - timer.seconds)]
        if which == "this" and len({self._timer_names(timer)[0] for timer in found}) < len(found):
            left = (self._phrases.duration(timer.left(self._pc.clock.now().timestamp())) for timer in found)
            raise NotDone("twins", count=len(found), left=self._phrases.listing(left))
        return found if found and which != "this" else [self._only(found, self._timer_names, "no_timer")]

    def note(self, title: str) -> str:
        titles = self._pc.notes.titles()
        return self._only(matches(title, titles, _title) or ([] if key(title) else titles), _title, "no_note")

    def one_of(self, names: Sequence[str]) -> str:
        return self._only(names, _title, "no_note")

    def same_note(self, title: str) -> str | None:
        """The note that has this title but for case, accents and fillers."""
        same = [known for known in matches(title, self._pc.notes.titles(), _title) if key(known) == key(title)]
        return self._only(same, _title, "no_note") if same else None

    def note_to_write(self, title: str, text: str) -> str:
        """ "The list" is the one that there is, and a note with no title is named after its first words."""
        if title and not key(title) and self._pc.notes.titles():
            return self.note(title)
        title = title or " ".join(text.split()[:TITLE_WORDS])[:TITLE_CHARACTERS].strip(" .,;:!?") or "note"
        return self.same_note(title) or title

    def zone(self, place: str, now: datetime) -> tzinfo:
        """A country has one only if all its clocks agree."""
        zones = [zone for name in matches(place, places(), _title) for zone in places()[name]]
        by_offset = {now.astimezone(zone).utcoffset(): zone for zone in reversed(zones)}
        cities = [zone.key.rpartition("/")[2].replace("_", " ") for zone in by_offset.values()]
        self._only(cities, _title, "no_place")
        return zones[0]

    def _is_entry(self, label: str) -> bool:
        """People call a timer "the alarm" too, but not while they have an alarm."""
        said = set() if key(label) else set(re.findall(r"\w+", label.casefold()))
        kinds = [kind for kind in Kind if said.intersection(words("names", kind))]
        today = self._pc.clock.now().date()
        return any(self._pc.agenda.between(today, today + AHEAD, kind=kind) for kind in kinds)

    def _fitting(self, label: str) -> Sequence[Timer]:
        pending, lengths = self._pc.timers.pending, durations(label)
        if found := matches(label, [timer for timer in pending if timer.label or not lengths], self._timer_names):
            return found
        if lengths:
            return [timer for timer in pending if timer.seconds == lengths[0]]
        is_the_one = len(pending) == 1 and not pending[0].label and timer_label(label)  # it was set with no name
        return pending if is_the_one else []

    def _timer_names(self, timer: Timer) -> Sequence[str]:
        return [timer.label or self._phrases.duration(timer.seconds), str(timer.seconds)]

    def _only(self, found: Sequence[T], names: Callable[[T], Sequence[str]], otherwise: str) -> T:
        if not found:
            raise NotDone(otherwise)
        if len(found) > 1:
            raise NotDone("ambiguous", choices=self._phrases.listing([names(each)[0] for each in found], "or"))
        return found[0]


def _app_names(app: App) -> Sequence[str]:
    return (app.name, app.id, *app.aliases)


def _title(title: str) -> Sequence[str]:
    return (title,)
