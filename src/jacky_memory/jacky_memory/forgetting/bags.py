"""Which failure bags and tasks hold some words. The recorder writes them; memory only has to know which must go."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from jacky_common.files import paths


def holding(workspace: str, tells: Callable[[str], bool], *, or_since: datetime | None = None) -> list[Path]:
    """With those that have sound or cannot be read, since they might."""
    since, found = or_since.timestamp() if or_since else math.inf, sorted(paths.bags_dir(workspace).glob("[!.]*"))
    going = [bag for bag in found if bag.stat().st_mtime >= since or _holds(bag, tells) or _says(bag, tells)]
    names, tasks = {bag.name for bag in going}, sorted(paths.tasks_dir(workspace).glob("*.json"))
    return going + [task for task in tasks if task.stem in names or _says(task, tells)]


def _says(path: Path, tells: Callable[[str], bool]) -> bool:
    """Of a JSON file, or of those in a bag's folder."""
    try:
        files = path.glob("*.json") if path.is_dir() else [path]
        return any(tells(text) for file in files for text in _texts(json.loads(file.read_bytes())))
    except (OSError, ValueError):
        return True


def _holds(bag: Path, tells: Callable[[str], bool]) -> bool:
    from rosbags.highlevel import AnyReader  # noqa: PLC0415  (slow to import, and most owners have no bags)

    try:
        with AnyReader(list(bag.glob("*.mcap"))) as reader:
            return any(
                connection.topic.endswith("/audio/mic") or any(map(tells, _texts(reader.deserialize(raw, kind))))
                for connection, _, raw in reader.messages()
                for kind in [connection.msgtype]
            )
    except Exception:  # noqa: BLE001  (on damaged bytes the reader raises whatever its parsing runs into)
        return True


def _texts(value: Any) -> Iterator[str]:
    """A tool's examples are no one's words."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        yield from (text for each in value for text in _texts(each))
    elif isinstance(value, dict):
        yield from _texts([each for name, each in value.items() if name != "tools"])
    elif is_dataclass(value):
        yield from _texts([getattr(value, each.name) for each in fields(value) if each.name != "tools"])
