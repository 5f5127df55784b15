"""Where Jacky keeps things, and how a private file is written."""

import os
import re
import tempfile
from pathlib import Path

import platformdirs

from jacky_common.errors import JackyError

OWNER = "home"
"""The owner's workspace: the only one with the PC and the camera."""
VISITOR = "guest--voice"
"""The workspace of every voice that is not the owner's and has no profile. Nothing of it is stored.

No guest of the page can have its name, since theirs start with a letter or a digit."""


def home() -> Path:
    """Settings and all user data."""
    return _folder("JACKY_HOME", platformdirs.user_data_path("jacky"))


def models_dir() -> Path:
    """Model files, which hold nothing personal and can be fetched again."""
    return _folder("JACKY_MODELS", platformdirs.user_cache_path("jacky") / "models")


def workspace_name(name: str) -> str:
    """The checked name of a workspace; empty means the owner's."""
    if name and not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name):
        raise JackyError(f"{name[:70]!r} is no workspace name: use up to 64 of a-z, 0-9, '-' and '_'.")
    return name or OWNER


def workspace_dir(workspace: str) -> Path:
    return home() / "workspaces" / workspace_name(workspace)


def window_file(workspace: str) -> Path:
    return workspace_dir(workspace) / "memory.json"


def bags_dir(workspace: str) -> Path:
    return workspace_dir(workspace) / "bags"


def tasks_dir(workspace: str) -> Path:
    return workspace_dir(workspace) / "tasks"


def notes_dir() -> Path:
    return home() / "notes"


def agenda_file() -> Path:
    return home() / "agenda.sqlite"


def trash_dir(notes: Path) -> Path:
    return notes / "trash"


def private_dir(folder: Path) -> Path:
    """Create a folder, and any missing parent, for its owner alone."""
    if not folder.is_dir():
        private_dir(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_private(path: Path, text: str) -> None:
    """Replace a file with mode 0600. A crash leaves the old content or the new, never a part."""
    handle, partial = tempfile.mkstemp(dir=private_dir(path.parent), prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()
