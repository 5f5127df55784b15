"""Timers, kept in a file so that they outlive the process."""

import threading
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from jacky_common.files import paths
from jacky_tools.pc.desktop import DesktopError

MAX_TIMERS = 100


class Timer(BaseModel, frozen=True):
    seconds: int = Field(ge=0)
    due: float = Field(allow_inf_nan=False)  # seconds since the Unix epoch
    label: str = ""
    language: str = "en"
    paused: int = Field(default=0, ge=0)  # the seconds that are left, while it stands still

    def left(self, now: float) -> int:
        return self.paused or max(round(self.due - now), 1)


class _File(BaseModel):
    format: Literal[1] = 1
    timers: tuple[Timer, ...] = ()


class Timers:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._changing = threading.Lock()
        self.pending: tuple[Timer, ...] = ()
        """Soonest first. A timer is here only once it is on disk."""
        self.fault = ""
        """Why the saved timers could not be taken over."""
        try:
            self.pending = _File.model_validate_json(file.read_bytes()).timers
        except FileNotFoundError:
            pass
        except OSError as error:
            self.fault = f"The timers in {file} cannot be read: {error.strerror}."
        except ValidationError:
            aside = file.replace(file.with_suffix(".unreadable"))
            self.fault = f"The saved timers are damaged or from a newer Jacky. They were moved to {aside}."

    def add(self, *timers: Timer) -> None:
        with self._changing:
            if len(self.pending) + len(timers) > MAX_TIMERS:
                raise DesktopError(f"{MAX_TIMERS} timers is the limit")
            self._save(tuple(sorted((*self.pending, *timers), key=lambda each: each.due)))

    def remove(self, timers: Collection[Timer]) -> None:
        with self._changing:
            left = Counter(self.pending) - Counter(timers)  # two timers can be alike in all
            self._save(tuple(sorted(left.elements(), key=lambda each: each.due)))

    def exchange(self, old: Timer, new: Timer) -> None:
        with self._changing:
            others = Counter(self.pending) - Counter([old])
            self._save(tuple(sorted((*others.elements(), new), key=lambda each: each.due)))

    def _save(self, timers: tuple[Timer, ...]) -> None:
        paths.write_private(self._file, _File(timers=timers).model_dump_json())
        self.pending = timers
