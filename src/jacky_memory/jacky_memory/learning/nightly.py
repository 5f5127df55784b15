"""The nightly run, and the thread that starts it when it is due."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Executor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from jacky_common.errors import JackyError, whereabouts
from jacky_common.files import forgetting
from jacky_memory import settings
from jacky_memory.heads import schedule
from jacky_memory.heads.heads import Plan
from jacky_memory.heads.lessons import Head
from jacky_memory.heads.retraining import Retrain, Ruling, tasks_of
from jacky_memory.heads.standing import Decision, Night
from jacky_memory.heads.weights import Task, Trained
from jacky_memory.learning import trainer
from jacky_memory.memory import Memory, as_refusals
from jacky_memory.wordings import night
from jacky_memory.wordings.night import Examiner
from jacky_memory.workspace import Workspace

R = TypeVar("R")
Train = Callable[[Sequence[Task]], Sequence[Trained]]

LOOK_SECONDS = 20.0
"""The wall clock is read again and again, since a timer would not count the time that the machine sleeps."""
RETRY = timedelta(hours=1)
"""After a fault, until a workspace is tried again unasked."""

_PAUSE = 0.1  # seconds


def learn(space: Workspace, train: Train = trainer.train) -> Night:
    """A whole run at once, for a workspace that nothing else is using."""
    while space.heads.embed(steps=100):
        pass
    plan = space.heads.plan()
    return space.heads.adopt(plan, rulings(plan, train)[0], space.clock())


def rulings(plan: Plan, train: Train) -> tuple[dict[Head, Ruling], str]:
    """With why training failed, if it did. Every head then stays as it was."""
    retrains = [step for step in plan.steps.values() if isinstance(step, Retrain)]
    try:
        results = zip(retrains, train(tasks_of(retrains)), strict=True)
        made, fault = {retrain.head: retrain.ruling(trained) for retrain, trained in results}, ""
    except JackyError as error:
        fault = str(error)
        made = {retrain.head: Ruling(plan.before[retrain.head], Decision.FAILED, fault) for retrain in retrains}
    return {head: step if isinstance(step, Ruling) else made[head] for head, step in plan.steps.items()}, fault


class Nightly(threading.Thread):
    """It touches memory only through memory's worker. `after` is called on this thread with each run's workspace."""

    def __init__(
        self,
        memory: Memory,
        worker: Executor,
        after: Callable[[str], None] = lambda _: None,
        train: Callable[..., Sequence[Trained]] = trainer.train,
        examiner: Examiner | None = None,
    ) -> None:
        super().__init__(name="nightly", daemon=True)
        self.trouble = ""
        """What went wrong in the last run; empty if nothing did."""
        self._memory = memory
        self._agenda = memory.agenda
        self._worker = worker
        self._after = after
        self._train = train
        self._examiner = examiner
        self._stopping = threading.Event()
        self._failed: dict[str, datetime] = {}

    def stop(self) -> None:
        self._stopping.set()
        self._agenda.woken.set()

    def run(self) -> None:
        while not self._stopping.is_set():
            self._agenda.woken.clear()
            if not self.step():
                self._agenda.woken.wait(LOOK_SECONDS)

    def step(self) -> bool:
        """Run one workspace's night. False if none is due."""
        try:
            if not self._on_worker(self._begin):
                return False
            self._night(self._agenda.running)
        except (trainer.Unwanted, CancelledError):
            self._agenda.ask_for(self._agenda.running)  # anew, if the workspace is still there
        except Exception as error:  # noqa: BLE001  tomorrow needs this thread, and a client waits for the run's end
            cause = str(error) if isinstance(error, JackyError) else f"Memory has a bug: {whereabouts(error)}."
            self.trouble = f"Jacky could not learn. {cause}"
            self._failed[self._agenda.running] = self._memory.clock()
            return bool(self._agenda.running)
        finally:
            self._agenda.running = ""
        return True

    def _begin(self) -> bool:
        now, hour = self._memory.clock(), self._memory.settings[settings.LEARNING_HOUR]
        spaces = self._memory.in_use()
        self._agenda.waiting &= {space.name for space in spaces}
        self._failed = {name: time for name, time in self._failed.items() if abs(now - time) < RETRY}
        if not spaces:
            self.trouble = ""
        for space in spaces:
            if space.heads.learned.last_night is None:
                with suppress(sqlite3.Error):  # on a full disk, which memory reports itself; the next look tries again
                    space.heads.begin_schedule(now)
            learned = space.heads.learned
            due = learned.owed or schedule.is_due(learned.last_night or now, now, hour)
            if space.name in self._agenda.waiting or (due and space.name not in self._failed):
                self._agenda.running = space.name
                self._agenda.waiting.discard(space.name)
                return True
        return False

    def _night(self, name: str) -> None:
        epoch, space = self._on_worker(lambda: (forgetting.epoch(name), self._memory.inspected(name)))

        def wanted() -> bool:
            return not self._stopping.is_set() and space in self._memory.in_use() and forgetting.epoch(name) == epoch

        def if_wanted(work: Callable[[], R]) -> R:
            """On the worker, where no forgetting can come between the check and the work."""
            if not wanted():
                raise trainer.Unwanted
            return work()

        def in_a_pause(work: Callable[[], R]) -> R:
            while self._agenda.is_talking() and wanted():
                self._stopping.wait(_PAUSE)
            return self._on_worker(partial(if_wanted, work))

        while in_a_pause(space.heads.embed):
            pass
        plan = in_a_pause(space.heads.plan)
        made, self.trouble = rulings(plan, partial(self._train, paused=self._agenda.is_talking, wanted=wanted))
        if self.trouble:
            self._failed[name] = self._memory.clock()
        self._on_worker(partial(if_wanted, lambda: space.heads.adopt(plan, made, space.clock())))
        if self._examiner and space.phrasebook.items:
            items, turns = in_a_pause(lambda: (space.phrasebook.items, space.own_turns()))
            ruled = night.ruling(items, turns, self._examiner)
            self._on_worker(partial(if_wanted, lambda: space.phrasebook.adopt(ruled.applied, ruled.verdict)))
        self._after(name)

    def _on_worker(self, work: Callable[[], R]) -> R:
        with as_refusals():
            return self._worker.submit(work).result()
