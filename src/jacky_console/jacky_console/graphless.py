"""What the commands that read rows need in place of a graph."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_common.tools import Tool
from jacky_console import declarations
from jacky_console.model_files import fetching
from jacky_memory.catalog import TOOLS as MEMORY_TOOLS
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import Task
from jacky_tools.pc import status


def fetch_missing(nodes: Mapping[str, Settings]) -> None:
    for name in declarations.models(nodes):
        try:
            models.locate(name)
        except JackyError:
            fetching.fetch(models.lookup(name), declarations.conversions())


def default_pc() -> tuple[list[Tool], Mapping[str, Any]]:
    """The tools that a graph with the simulated PC and memory has, and the PC's state."""
    with tempfile.TemporaryDirectory() as folder:
        pc = SimulatedPc(Task.model_validate({"turns": ["-"]}), Path(folder))
        return [*pc.tools(), *MEMORY_TOOLS], status.read(pc)
