"""The owner's own tasks, each named after its bag, and what the last replay of a bag gave."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from jacky_common.files import paths
from jacky_common.wordings import Meant
from jacky_sim.task import Expect, Task, read_task

_RESULT = "replay.json"
_EXAMPLES = 40


def files() -> list[Path]:
    return sorted(paths.tasks_dir(paths.OWNER).glob("[!.]*.json"))


def file_of(name: str) -> Path:
    return paths.tasks_dir(paths.OWNER) / f"{name}.json"


def task_of(bag: Path) -> Task | None:
    is_own = bag.resolve().parent == paths.bags_dir(paths.OWNER).resolve()
    return read_task(file) if is_own and (file := file_of(bag.resolve().name)).is_file() else None


def keep(name: str, task: Task) -> None:
    """With few of each tool's examples, since all would not fit a task. A replay takes the running providers'."""
    content: dict[str, Any] = task.model_dump(mode="json", exclude_defaults=True) | {"name": name, "confirmed": True}
    content["tools"] = [tool | {"examples": tool.get("examples", [])[:_EXAMPLES]} for tool in content.get("tools", [])]
    paths.write_private(file_of(name), json.dumps(content, ensure_ascii=False, indent=1))
    (paths.bags_dir(paths.OWNER) / name / _RESULT).unlink(missing_ok=True)


def result_of(name: str) -> dict[str, Any] | None:
    """A line of `jacky replay --json`, with its `time`."""
    with suppress(OSError, ValueError):
        return dict(json.loads((paths.bags_dir(paths.OWNER) / name / _RESULT).read_bytes()))
    return None


def keep_result(name: str, result: Mapping[str, Any]) -> None:
    """It lies in the bag, so that it goes with it."""
    if (bag := paths.bags_dir(paths.OWNER) / name).is_dir():
        stamped = {**result, "time": datetime.now().astimezone().isoformat()}
        paths.write_private(bag / _RESULT, json.dumps(stamped, ensure_ascii=False))


def calls_for(task: Task) -> list[Meant] | None:
    """Those that lead to what a task expects. None where that does not tell."""
    expect = task.expect
    if expect.calls:
        return [Meant(call.tool, call.arguments) for call in expect.calls]
    plain = Expect(**{part: getattr(expect, part) for part in ("apps", "volume", "muted", "playing", "timers", "said")})
    is_exact = not expect.volume or expect.volume.min == expect.volume.max
    return list(_steps(task)) if is_exact and plain.model_dump() == expect.model_dump() else None


def _steps(task: Task) -> Iterator[Meant]:
    expect, start = task.expect, task.start
    if expect.apps is not None:
        before, after = ({name.lower() for name in apps} for apps in (start.apps, expect.apps))
        yield from (Meant("close_app", {"name": name}) for name in sorted(before - after))
        yield from (Meant("open_app", {"name": name}) for name in sorted(after - before))
    if expect.volume and expect.volume.min != start.volume:
        yield Meant("set_volume", {"percent": expect.volume.min})
    if expect.muted not in (None, start.muted):
        yield Meant("set_muted", {"muted": expect.muted})
    if expect.playing not in (None, start.playing):
        yield Meant("media", {"action": "play" if expect.playing else "pause"})
    running = {timer.seconds for timer in start.timers}
    yield from (Meant("set_timer", {"seconds": length}) for length in expect.timers or () if length not in running)
