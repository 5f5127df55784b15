"""The forget epoch: a count, for each workspace, of the times that its owner had something forgotten.

Memory advances it. Whoever holds conversation text notes the epoch beside that text, and drops the text once the two
differ. It is a file, so a node that was down during a forgetting still learns of it.
"""

import shutil
from pathlib import Path

from jacky_common import paths

FORGOTTEN_SERVICE = "forgotten"
"""A node that holds text offers `~/forgotten` (std_srvs/Trigger), and answers once it has obeyed every epoch."""


def epoch(workspace: str) -> int:
    try:
        return int((paths.workspace_dir(workspace) / "epoch").read_text(encoding="ascii"))
    except FileNotFoundError:
        return 0
    except ValueError:  # a damaged file counts as a forgetting, which is the safe side
        return int((paths.workspace_dir(workspace) / "epoch").stat().st_mtime)


def advance(workspace: str) -> int:
    """Start a new epoch, and erase the conversation files of nodes that may not be running."""
    new = epoch(workspace) + 1
    paths.write_private(paths.workspace_dir(workspace) / "epoch", f"{new}\n")
    erase_window(paths.workspace_dir(workspace))
    trash = [paths.trash_dir(paths.notes_dir())] if paths.workspace_name(workspace) == paths.OWNER else []
    for folder in filter(Path.exists, (paths.bags_dir(workspace), *trash)):
        shutil.rmtree(folder)
    return new


def erase_window(workspace_dir: Path) -> None:
    """The saved window, with any copy that is half-written or was set aside."""
    for file in workspace_dir.glob(f"*{paths.window_file(paths.OWNER).name}*"):
        file.unlink(missing_ok=True)
