"""The simulated PC of one task: its clock, its faults, and the other providers' recorded answers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from jacky_common.tools import Call, Outcome, Receipt, Tool
from jacky_sim.pc.desktop import APPS, SimulatedDesktop
from jacky_sim.task import Start, Task
from jacky_tools.agenda.entries import Entry
from jacky_tools.agenda.store import Agenda
from jacky_tools.notes.store import Notes
from jacky_tools.pc import actions, status
from jacky_tools.pc.computer import Pc
from jacky_tools.pc.desktop import App, DesktopError
from jacky_tools.pc.linux.programs import DEADLINE
from jacky_tools.timers.store import Timer, Timers

_AGENDA_DAYS = 4_000


class SimulatedClock:
    """Moves only when something sleeps on it, so a hang costs no real time."""

    def __init__(self, start: datetime) -> None:
        self._now = start if start.tzinfo else start.replace(tzinfo=UTC)

    def now(self) -> datetime:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now = (self._now.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(self._now.tzinfo)


@dataclass(frozen=True)
class State:
    """The truth about a simulated PC at one moment, read without any tool."""

    apps: tuple[str, ...]  # ids, sorted
    volume: int
    muted: bool
    playing: bool
    track: int
    clipboard: str
    urls: tuple[str, ...]
    timers: tuple[int, ...]  # lengths in seconds, sorted
    notes: Mapping[str, str]
    calls: tuple[str, ...]  # other providers' tools that changed something
    paused: tuple[int, ...] = ()  # the lengths of the timers that stand still
    agenda: tuple[Mapping[str, str], ...] = ()  # each entry with its next time, soonest first


class SimulatedPc(Pc):
    desktop: SimulatedDesktop

    def __init__(self, task: Task, folder: Path) -> None:
        """`folder` is an empty one, for the notes and timers."""
        start = task.start
        clock = SimulatedClock(start.time)
        notes, timers = Notes(folder / "notes"), Timers(folder / "timers.json")
        super().__init__(
            _desktop(start),
            notes,
            timers,
            Agenda(folder / "agenda.sqlite", clock),
            clock,
            forbidden=frozenset(start.without),
        )
        for title, text in start.notes.items():
            notes.write(title, text)
        for timer in start.timers:
            due = clock.now().timestamp() + (left := timer.left or timer.seconds)
            timers.add(Timer(seconds=timer.seconds, due=due, label=timer.label, paused=left * timer.paused))
        if entries := [Entry.new(each.kind, each.title, each.start, repeat=each.repeat) for each in start.agenda]:
            self.agenda.put({entry.uid: entry for entry in entries})
        self._task = task
        self._struck = Counter[int]()
        self._answers = list(task.answers)
        self._calls: list[str] = []

    def tools(self) -> list[Tool]:
        return [*super().tools(), *self._task.tools]

    def perform(self, call: Call) -> Receipt:
        other = next((tool for tool in self._task.tools if tool.name == call.tool), None)
        if other is None:
            return actions.perform(self, call)
        receipt = self._recorded(call)
        if receipt.outcome in (Outcome.SUCCEEDED, Outcome.RUNNING) and other.changes_world:
            self._calls.append(call.tool)
        return receipt

    def operate(self, call: Call, step: Callable[[], object]) -> None:
        for number, fault in enumerate(self._task.faults):
            if fault.tool == call.tool and self._struck[number] != fault.times:
                self._struck[number] += 1
                if fault.kind == "error":
                    raise DesktopError(fault.error)
                if fault.kind == "hang":
                    self.clock.sleep(DEADLINE)
                    raise TimeoutError
                return
        step()

    def state(self) -> State:
        desktop = self.desktop
        return State(
            apps=tuple(sorted(desktop.open_ids)),
            volume=desktop.percent,
            muted=desktop.silent,
            playing=desktop.playing,
            track=desktop.track,
            clipboard=desktop.copied,
            urls=tuple(desktop.urls),
            timers=tuple(sorted(timer.seconds for timer in self.timers.pending)),
            notes={title: self.notes.read(title) for title in self.notes.titles()},
            calls=tuple(self._calls),
            paused=tuple(sorted(timer.seconds for timer in self.timers.pending if timer.paused)),
            agenda=tuple(status.upcoming(self, _AGENDA_DAYS)),
        )

    def _recorded(self, call: Call) -> Receipt:
        """A change is answered only as it was asked for; a read, by any answer of its tool."""
        fitting = [
            answer
            for answer in self._answers
            if answer.tool == call.tool
            and (not answer.changes_world or all(call.arguments.get(k) == v for k, v in answer.arguments.items()))
            and not (call.confirmed and answer.outcome is Outcome.UNCONFIRMED)
        ]
        expect = self._task.expect
        is_new = all(answer.tool != call.tool for answer in self._answers)
        stated = (each for each in expect.calls or () if each.arguments or is_new)
        is_wanted = expect.like or any(each.is_met_by(call.tool, call.arguments) for each in stated)
        if is_wanted and not fitting:
            return call.receipt(Outcome.SUCCEEDED, "Done.")  # the call that was meant has never been made
        if not fitting:
            return call.receipt(Outcome.FAILED, "I couldn't do that: no answer to it was recorded.")
        fitting.sort(key=lambda answer: answer.arguments != call.arguments)
        if len(fitting) > 1 and fitting[1].arguments == fitting[0].arguments:
            self._answers.remove(fitting[0])  # in the recorded order; the last stays
        return replace(fitting[0].receipt(), arguments=call.arguments)


def app_id(name: str, apps: Sequence[App]) -> str:
    """The id of the app that a task names, in any case."""
    plain = name.strip().lower()
    if any(app.id == plain for app in apps):
        return plain
    return next((app.id for app in apps if plain in map(str.lower, app.aliases)), plain)


def _desktop(start: Start) -> SimulatedDesktop:
    apps = list(APPS)
    if start.installed is not None:
        apps = [App(name.lower(), name, tuple(filter(None, aliases))) for name, aliases in start.installed.items()]
    for name in start.apps:
        if all(app.id != app_id(name, apps) for app in apps):
            apps.append(App(app_id(name, apps), name))
    return SimulatedDesktop(
        apps=apps,
        open_ids={app_id(name, apps) for name in start.apps},
        percent=start.volume,
        silent=start.muted,
        playing=start.playing,
        track=start.track,
        copied=start.clipboard,
        urls=list(start.urls),
    )
