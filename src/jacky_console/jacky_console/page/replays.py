"""Runs `jacky replay` on one bag at a time. A result is kept in its bag."""

import asyncio
import json
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from jacky_common.files import forgetting, paths
from jacky_console.page import programs
from jacky_console.page.refusals import Refusal
from jacky_sim.recording import confirmed

MAX_SECONDS = 1200


class Replays:
    def __init__(self, namespace: str, changed: Callable[[], None]) -> None:
        self.running = ""
        """The name of the bag."""
        self.faults: dict[str, str] = {}
        """By bag, why its last replay gave no result."""
        self.changed = changed
        self._namespace = namespace
        self._epoch = forgetting.epoch(paths.OWNER)
        self._task: asyncio.Task[None] | None = None

    def start(self, bag: Path) -> None:
        self.obey_epoch()
        if self.running:
            raise Refusal("Another replay is running.", HTTPStatus.CONFLICT)
        self.running = bag.name
        self.faults.pop(bag.name, None)
        self._task = asyncio.create_task(self._run(bag))
        self.changed()

    def drop(self, name: str) -> None:
        self.faults.pop(name, None)
        if name == self.running and self._task:
            self._task.cancel()
        self.changed()

    def obey_epoch(self) -> None:
        if (epoch := forgetting.epoch(paths.OWNER)) != self._epoch:
            self._epoch, self.faults = epoch, {}
            self.drop(self.running)

    async def _run(self, bag: Path) -> None:
        words = ("replay", "--json", "--namespace", self._namespace, str(bag))
        try:
            async with programs.running("jacky_console", *words, stderr=asyncio.subprocess.PIPE) as process:
                printed, errors = await asyncio.wait_for(process.communicate(), MAX_SECONDS)
            if lines := [line for line in printed.splitlines() if line.startswith(b'{"task"')]:
                confirmed.keep_result(bag.name, json.loads(lines[0]))
            else:
                self.faults[bag.name] = programs.last_line(errors) or "The replay ended with no result."
        except TimeoutError:
            self.faults[bag.name] = f"The replay was stopped after {MAX_SECONDS // 60} minutes."
        finally:
            self.running = ""
            self.changed()
