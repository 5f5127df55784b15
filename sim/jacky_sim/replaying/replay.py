"""Finds the tasks of a run, plays each one, and reports."""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Protocol

from jacky_common.errors import JackyError
from jacky_common.files.overwriting import refuse_loss
from jacky_common.settings import Settings
from jacky_common.tools import Tool
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.recording import bags, confirmed
from jacky_sim.recording.drafting import task_from_bag
from jacky_sim.replaying import reports
from jacky_sim.replaying.scores import Attempt, Played, Result, score, totals
from jacky_sim.settings import BASELINE, JUNIT, RECORD, REPEATS, REPORT, TEMPERATURE
from jacky_sim.task import Request, Task, read_task
from jacky_tools.pc.catalog import ALL_TOOLS
from jacky_tools.pc.desktop import App

SHIPPED_TASKS = Path(__file__).parents[1] / "tasks"
MAX_TASKS = 10_000

_OUTPUTS = {
    REPORT: (reports.as_json, reports.is_report),
    JUNIT: (reports.as_junit, reports.is_junit),
    RECORD: (reports.as_scripted_model, reports.is_recording),
}
"""How each option's file is written, and how an earlier run's is known."""


class TurnFailed(JackyError):
    """The cortex could not finish one turn. The other tasks can still run."""


class Stage(Protocol):
    home: Path
    """A temporary folder."""

    def begin(self, task: Task, pc: SimulatedPc, *, temperature: float, seed: int) -> None: ...

    def play(self, request: Request) -> Played: ...


@dataclass(frozen=True)
class Case:
    name: str
    task: Task | None
    error: str = ""
    is_shipped: bool = False


def load(places: Sequence[Path]) -> list[Case]:
    """A file that cannot be used becomes a case that names its fault."""
    try:
        found = list(islice(_found(places or [SHIPPED_TASKS]), MAX_TASKS + 1))
    except OSError as error:
        raise JackyError(f"{error.filename} cannot be read: {error.strerror}.") from None
    if len(found) > MAX_TASKS:
        raise JackyError(f"A replay takes at most {MAX_TASKS:,} task files and bags. Name a smaller folder.")
    cases = [(path, _case(path)) for path in dict.fromkeys(found)]
    if not cases:
        raise JackyError(f"There is no task file (.yaml) and no bag in {', '.join(map(str, places))}.")
    uses = Counter(case.name for _, case in cases)
    return [case if uses[case.name] == 1 else replace(case, name=str(path)) for path, case in cases]


class Run:
    """It reads all its input first, so that a mistyped option costs no model time."""

    def __init__(self, places: Sequence[Path], settings: Settings, *, as_json: bool) -> None:
        self.cases = load(places)
        self._settings, self._as_json = settings, as_json
        self._baseline = reports.read_baseline(Path(settings[BASELINE])) if settings[BASELINE] else None
        self._files: dict[Path, Callable[[Sequence[Result]], str]] = {}
        for option, (write, is_own) in _OUTPUTS.items():
            if not settings[option]:
                continue
            if (file := Path(settings[option]).absolute()) in self._files:
                raise JackyError(f"{file} is named for two outputs. Give each a file of its own.")
            if file.is_dir() or not os.access(file.parent, os.W_OK):
                raise JackyError(f"{file} cannot be written: it is a folder, or its folder is missing or read-only.")
            refuse_loss(file, is_own=is_own)
            self._files[file] = write

    def renew(self, live: Sequence[Tool]) -> None:
        """Give each task that has other providers' tools their present definitions, and any that are new."""
        own = {tool.name for tool in ALL_TOOLS}
        for place, case in enumerate(self.cases):
            if case.task and case.task.tools and not case.is_shipped:
                tools = {tool.name: tool for tool in (*case.task.tools, *live) if tool.name not in own}
                self.cases[place] = replace(case, task=case.task.model_copy(update={"tools": [*tools.values()]}))

    def play(self, stage: Stage) -> int:
        """The exit status: 1 if anything broke or, with no baseline, if anything failed."""
        results = []
        self._show(reports.TABLE_HEAD)
        for case in self.cases:
            results.append(self._result(case, stage))
            self._show(reports.table_row(results[-1]), reports.record(results[-1]))
        summary = totals(results)
        if self._baseline is not None:
            summary |= reports.compare(results, self._baseline)
        self._show(reports.table_foot(summary), summary)
        for file, write in self._files.items():
            try:
                file.write_text(write(results), encoding="utf-8")
            except OSError as error:
                raise JackyError(f"{file} cannot be written: {error.strerror}.") from None
        return int(bool(summary.get("broke", summary["failed"] + summary["errors"])))

    def _result(self, case: Case, stage: Stage) -> Result:
        if case.task is None:
            return Result(case.name, [Attempt("error", error=case.error)])
        repeats = self._settings[REPEATS]
        temperature = self._settings[TEMPERATURE] if repeats > 1 else 0.0
        attempts = [attempt(case.task, stage, temperature, seed) for seed in range(1, repeats + 1)]
        return Result(case.name, attempts, case.task.language)

    def _show(self, text: str, record: object = None) -> None:
        if record or not self._as_json:
            print(json.dumps(record, ensure_ascii=False) if self._as_json else text, flush=True)


def attempt(task: Task, stage: Stage, temperature: float, seed: int) -> Attempt:
    def played(requests: Sequence[Request]) -> tuple[list[Played], Sequence[App]]:
        with tempfile.TemporaryDirectory(dir=stage.home) as folder:
            try:
                pc = SimulatedPc(task, Path(folder))
            except (JackyError, OSError) as error:
                raise TurnFailed(f"Its start cannot be set up: {error}") from None
            stage.begin(task, pc, temperature=temperature, seed=seed)
            return [stage.play(request) for request in requests], pc.desktop.installed()

    try:
        like = task.expect.like.strip()
        model = played([*task.turns[:-1], Request(user=like)])[0][-1] if like else None
        if model and not model.reply.receipts:
            raise TurnFailed(f"expect.like: {like!r} leads to no call itself.")
        return score(task, *played(task.turns), model)
    except TurnFailed as error:
        return Attempt("error", error=str(error))


def _found(places: Iterable[Path]) -> Iterator[Path]:
    for place in places:
        if place.is_dir() and not bags.is_bag(place):
            inside = (path for path in sorted(place.iterdir()) if not path.name.startswith("."))
            yield from _found(
                path
                for path in inside
                if (path.is_dir() and not path.is_symlink())
                or path.suffix.lower() in (".yaml", ".yml")
                or bags.is_bag(path)
            )
        else:
            yield place


def _case(path: Path) -> Case:
    name = path.resolve().name if path.is_dir() else path.stem
    try:
        task = (confirmed.task_of(path) or task_from_bag(path)) if bags.is_bag(path) else read_task(path)
    except JackyError as error:
        return Case(name, None, str(error))
    return Case(task.name or name, task, is_shipped=path.parent == SHIPPED_TASKS)
