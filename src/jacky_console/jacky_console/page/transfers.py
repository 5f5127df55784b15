"""Private folders for a file on its way between a browser and memory, which imports and exports only by path."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jacky_common.files import paths


class Transfers:
    """They cannot lie in Jacky's home, into which memory exports nothing."""

    def __init__(self) -> None:
        self._prefix = f"jacky-page-{hashlib.sha256(bytes(paths.home())).hexdigest()[:12]}-"
        self._in_use: set[Path] = set()
        self.sweep()

    @contextmanager
    def folder(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix=self._prefix) as name:
            self._in_use.add(folder := Path(name))
            try:
                yield folder
            finally:
                self._in_use.discard(folder)

    def sweep(self) -> None:
        """Erase what a killed page left, and what memory wrote after the page had given up waiting."""
        for folder in set(Path(tempfile.gettempdir()).glob(f"{self._prefix}*")) - self._in_use:
            shutil.rmtree(folder, ignore_errors=True)
