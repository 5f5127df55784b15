"""The forget epoch: a count, for each workspace, of the times that its owner had something forgotten.

Memory advances it. Whoever holds conversation text notes the epoch beside that text, and drops the text once the two
differ. It is a file, so a node that was down during a forgetting still learns of it.
"""

import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from jacky_common.files import paths

FORGOTTEN_SERVICE = "forgotten"
"""A node that holds text offers `~/forgotten` (std_srvs/Trigger), and answers once it has obeyed every epoch."""


def epoch(workspace: str) -> int:
    try:
        return int((paths.workspace_dir(workspace) / "epoch").read_text(encoding="ascii"))
    except FileNotFoundError:
        return 0
    except ValueError:  # a damaged file counts as a forgetting, which is the safe side
        return int((paths.workspace_dir(workspace) / "epoch").stat().st_mtime)


def advance(workspace: str, bags: Callable[[], Iterable[Path]] | None = None) -> int:
    """Start a new epoch, and erase the conversation files of nodes that may not be running.

    All bags and tasks go, or those that `bags` names once no new one can have the old epoch, and any half-written bag.
    """
    new = epoch(workspace) + 1
    paths.write_private(paths.workspace_dir(workspace) / "epoch", f"{new}\n")
    erase_window(paths.workspace_dir(workspace))
    trash = [paths.trash_dir(paths.notes_dir())] if paths.workspace_name(workspace) == paths.OWNER else []
    folders = [paths.bags_dir(workspace), paths.tasks_dir(workspace)]
    going = [*bags(), *paths.bags_dir(workspace).glob(".*")] if bags else folders
    for path in filter(Path.exists, (*going, *trash)):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return new


def erase_window(workspace_dir: Path) -> None:
    """The saved window, with any copy that is half-written or was set aside."""
    for file in workspace_dir.glob(f"*{paths.window_file(paths.OWNER).name}*"):
        file.unlink(missing_ok=True)
