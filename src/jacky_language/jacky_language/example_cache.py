"""What was learned from examples, kept on disk so that a start need not learn it again."""

import contextlib
import hashlib
import os
import zipfile
from collections.abc import Callable

import numpy as np

from jacky_common.files import paths
from jacky_language.classifier import Arrays

KEPT_FILES = 200
_RECIPE = 3
"""Rises whenever the code would learn something else from the same examples."""


def cached(inputs: object, make: Callable[[], Arrays]) -> Arrays:
    """What `make` gave for these inputs before. It is on disk, so they must never hold a user's words."""
    folder = paths.models_dir() / ".examples"
    name = hashlib.sha256(repr((_RECIPE, inputs)).encode(errors="replace")).hexdigest()[:32]
    file, partial = folder / f"{name}.npz", folder / f"{name}.{os.getpid()}.npz"
    with contextlib.suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(file) as stored:
        arrays: Arrays = dict(stored)
        with contextlib.suppress(OSError):
            file.touch()
        return arrays
    arrays = make()
    with contextlib.suppress(OSError):  # a read-only or full model folder only costs time
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(partial, allow_pickle=False, **arrays)
        partial.replace(file)
        for stale in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-KEPT_FILES]:
            stale.unlink()
    return arrays
