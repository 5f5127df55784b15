"""Runs `jacky replay` on one bag at a time, and keeps the scores until the next forgetting."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

from jacky_common import forgetting, paths
from jacky_console.page import programs
from jacky_console.page.refusals import Refusal

MAX_SECONDS = 1200
KEPT_REPLAYS = 50


@dataclass
class Replay:
    running: bool = True
    result: dict[str, Any] | None = None
    """The task's line of `jacky replay --json`."""
    error: str = ""


class Replays:
    def __init__(self, namespace: str, changed: Callable[[], None]) -> None:
        self._namespace, self._changed = namespace, changed
        self._epoch = forgetting.epoch(paths.OWNER)
        self._replays: dict[str, Replay] = {}
        self._task: asyncio.Task[None] | None = None

    def of(self, name: str) -> Replay | None:
        return self._replays.get(name)

    def start(self, bag: Path) -> None:
        self.obey_epoch()
        if self._task and not self._task.done():
            raise Refusal("Another replay is running.", HTTPStatus.CONFLICT)
        for name in [bag.name, *list(self._replays)[: 1 - KEPT_REPLAYS]]:
            self._replays.pop(name, None)
        self._replays[bag.name] = replay = Replay()
        self._task = asyncio.create_task(self._run(bag, replay))
        self._changed()

    def drop(self, name: str) -> None:
        if (replay := self._replays.pop(name, None)) and replay.running and self._task:
            self._task.cancel()
        self._changed()

    def obey_epoch(self) -> None:
        if (epoch := forgetting.epoch(paths.OWNER)) != self._epoch:
            self._epoch = epoch
            for name in list(self._replays):
                self.drop(name)

    async def _run(self, bag: Path, replay: Replay) -> None:
        words = ("replay", "--json", "--namespace", self._namespace, str(bag))
        try:
            async with programs.running("jacky_console", *words, stderr=asyncio.subprocess.PIPE) as process:
                printed, errors = await asyncio.wait_for(process.communicate(), MAX_SECONDS)
            if lines := [line for line in printed.splitlines() if line.startswith(b'{"task"')]:
                replay.result = json.loads(lines[0])
            else:
                last = errors.decode(errors="replace").strip().rpartition("\n")[2]
                replay.error = last.removeprefix("jacky: ") or "The replay ended with no result."
        except TimeoutError:
            replay.error = f"The replay was stopped after {MAX_SECONDS // 60} minutes."
        finally:
            replay.running = False
            self._changed()
