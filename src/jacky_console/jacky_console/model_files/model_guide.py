"""Which language models fit this machine."""

import contextlib
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

import psutil

from jacky_common import models
from jacky_common.models import Model

OTHER_NODES = 2.5
"""Gigabytes of memory that the rest of Jacky takes."""
ON_THE_CARD = 3.0
"""Gigabytes of the card that hearing and the voice take in profile gpu."""


@dataclass(frozen=True)
class Machine:
    """In gigabytes."""

    memory: float
    card: float = 0

    @staticmethod
    def here() -> "Machine":
        command = ["nvidia-smi", "--query-gpu=memory.total", "--format=csv,noheader,nounits"]
        mebibytes = 0
        with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
            mebibytes = max(map(int, subprocess.check_output(command, timeout=10, stderr=subprocess.DEVNULL).split()))
        return Machine(psutil.virtual_memory().total / 1e9, mebibytes * 2**20 / 1e9)

    def fit(self, model: Model) -> str:
        """ "card", "memory" or "no"; empty for what is no language model."""
        if not model.gigabytes:
            return ""
        if model.gigabytes + ON_THE_CARD <= self.card:
            return "card"
        return "memory" if model.gigabytes + OTHER_NODES <= self.memory else "no"


def guide(machine: Machine) -> Iterator[str]:
    card = f"a card of {machine.card:.0f} GB" if machine.card else "no NVIDIA card"
    yield f"Language models for this machine, with {machine.memory:.0f} GB of memory and {card}:"
    verdicts = {"card": "fits the card, with profile gpu", "memory": "fits in memory", "no": "does not fit"}
    for model in sorted(filter(machine.fit, models.table().values()), key=lambda model: model.gigabytes):
        untried = "" if model.tested else "; not run by Jacky's makers"
        yield f"    {model.name:<14}needs about {model.gigabytes:2.0f} GB: {verdicts[machine.fit(model)]}{untried}"
    yield "On a CPU the wait grows with the size. Choose with `jacky settings model NAME`."
