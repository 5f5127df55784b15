"""Knows `ros2 launch`, which respawns a node whatever its exit status, and leaves its nodes behind on SIGTERM."""

import os
from contextlib import suppress
from pathlib import Path

import psutil


def is_ros_launch(pid: int) -> bool:
    with suppress(psutil.Error):
        return [Path(word).name for word in psutil.Process(pid).cmdline()[1:3]] == ["ros2", "launch"]
    return False


def parent() -> int | None:
    """The process id of the `ros2 launch` that started this process, if one did."""
    return pid if is_ros_launch(pid := os.getppid()) else None
