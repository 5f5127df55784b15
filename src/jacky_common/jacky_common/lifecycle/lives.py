"""What a node keeps from one life to the next under one launcher.

A node that is restarted gets the same launch arguments again. Without this note, a crash would switch back on what the
owner had just switched off.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil
from pydantic import BaseModel

from jacky_common.files import paths


class Lives(BaseModel):
    launcher: tuple[int, float]
    pid: int = 0
    """Of the last life. It stays when a node restarts itself for a setting."""
    restarts: int = 0
    superseded_arguments: set[str] = set()
    """The launch arguments whose settings the owner has changed since."""


def begin(node: str) -> Lives:
    lives = noted(node)
    lives.restarts += lives.pid not in (0, os.getpid())
    lives.pid = os.getpid()
    with suppress(OSError):  # a full disk must not keep a node from starting
        paths.write_private(_file(node), lives.model_dump_json())
    return lives


def supersede_arguments(node: str, arguments: Iterable[str]) -> None:
    lives = noted(node)
    lives.superseded_arguments.update(arguments)
    paths.write_private(_file(node), lives.model_dump_json())


def launched_at() -> float:
    """In seconds from boot, since the clock may be set."""
    return round(psutil.Process(os.getppid() or None).create_time() - psutil.boot_time(), 2)


def noted(node: str) -> Lives:
    first = Lives(launcher=(os.getppid(), launched_at()))
    with suppress(OSError, ValueError):
        if (note := Lives.model_validate_json(_file(node).read_bytes())).launcher == first.launcher:
            return note
    return first


def _file(node: str) -> Path:
    return paths.home() / "settings" / f".{node}.lives"
