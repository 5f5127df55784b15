"""Keeps the model's state after the fixed head of the prompt on disk, so that a start need not read it again."""

import contextlib
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import llama_cpp

from jacky_common.files import paths
from jacky_cortex.backends.llama.context import Context

KEPT = 20
"""Most heads differ by language, and the planner's by the tools. That one takes 300 MB, and the others under 100."""


class HeadCache:
    def __init__(self, model_file: Path) -> None:
        found = model_file.stat()
        self._model = f"{llama_cpp.__version__} {model_file.resolve()} {found.st_size} {found.st_mtime_ns}"
        self._folder = paths.models_dir() / ".prompt-heads"

    def restore(self, context: Context, head: Sequence[int]) -> bool:
        file = self._file(head)
        if not file.is_file():
            return False
        is_loaded = context.load(file, head)
        with contextlib.suppress(OSError):
            if is_loaded:
                file.touch()
            else:  # each further try would empty the context, so that a head that is read in parts never got whole
                file.unlink()
        return is_loaded

    def store(self, context: Context) -> None:
        file = self._file(context.tokens)
        partial = file.with_suffix(f".{os.getpid()}")
        with contextlib.suppress(OSError):  # a read-only or full model folder only costs time
            self._folder.mkdir(parents=True, exist_ok=True)
            if context.save(partial):
                partial.replace(file)
            partial.unlink(missing_ok=True)
            for stale in sorted(self._folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-KEPT]:
                stale.unlink()

    def _file(self, head: Sequence[int]) -> Path:
        return self._folder / f"{hashlib.sha256(f'{self._model} {list(head)}'.encode()).hexdigest()[:32]}.state"
