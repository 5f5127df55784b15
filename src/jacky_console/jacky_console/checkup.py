"""The checks of `jacky doctor` that belong to no one package."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rich.filesize import decimal

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.findings import Finding
from jacky_common.isolation.shared_memory import FOLDER, ROOM_BYTES
from jacky_common.lifecycle.health import Health
from jacky_console.declarations import Chosen
from jacky_console.model_files import fetching


def home() -> Finding:
    existing = next(folder for folder in (paths.home(), *paths.home().parents) if folder.exists())
    if existing.is_dir() and os.access(existing, os.W_OK | os.X_OK):
        return Finding("data folder", "ok", str(paths.home()))
    return Finding("data folder", "error", f"{existing} is no writable folder.", "Set JACKY_HOME to one that is.")


def settings(chosen: Chosen) -> Iterator[Finding]:
    for node, values in chosen.items():
        for fault in values.faults:
            yield Finding(f"{node} settings", "warning", fault, "Correct the value, or remove it to get the default.")


def model_files(names: Sequence[str]) -> Iterator[Finding]:
    for name in names:
        try:
            fetching.verify(models.lookup(name))
        except JackyError as error:
            yield Finding(f"model {name}", "error", str(error))
        else:
            yield Finding(f"model {name}", "ok", "whole")


def shared_memory(folder: Path = FOLDER) -> Finding:
    if not os.access(folder, os.W_OK):
        return Finding(str(folder), "warning", "Not writable, which camera images need.", "Mount a tmpfs there.")
    if (free := shutil.disk_usage(folder).free) < ROOM_BYTES:
        cure = "Run `fastdds shm clean`; in a container, raise --shm-size."
        return Finding(str(folder), "warning", f"Only {decimal(free)} free, too little for camera images.", cure)
    return Finding(str(folder), "ok", f"{decimal(free)} free; Jacky uses it for camera images alone")


def running_nodes(health: Mapping[str, Health]) -> Iterator[Finding]:
    if not health:
        yield Finding("graph", "ok", "not running; `jacky` starts it")
    for node, report in sorted(health.items()):
        if report.troubles:
            yield Finding(f"node {node}", "error" if report.failed else "warning", " ".join(report.troubles.values()))
        else:
            yield Finding(f"node {node}", "ok", report.state)
