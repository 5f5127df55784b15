"""Looks after the files in /dev/shm through which Fast DDS passes images.

A process has a segment that holds what it sends, and numbered ports that tell it what has come. Each one in use has
a lock file held.
"""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

FOLDER = Path("/dev/shm")
SEGMENT_BYTES = 64 * 2**20
"""What each process with the image profile takes."""
ROOM_BYTES = SEGMENT_BYTES * 5 // 2
"""For both image nodes, which start together. A container has 64 MB in all unless it is given more."""


def has_room() -> bool:
    return os.access(FOLDER, os.W_OK) and shutil.disk_usage(FOLDER).free >= ROOM_BYTES


def sweep_segments(folder: Path = FOLDER) -> None:
    """Delete the image segments and the ports that killed processes left."""
    for lock in (*folder.glob("fastdds_*_[es]l"), *folder.glob("fastrtps_*_[es]l")):
        segment = lock.with_name(lock.name[: -len("_el")])
        with suppress(OSError):
            if lock.stat().st_uid == os.getuid() and ("_port" in lock.name or segment.stat().st_size >= SEGMENT_BYTES):
                with lock.open("rb") as held:
                    fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    for file in (segment, folder / f"sem.{segment.name}_mutex", lock):
                        file.unlink(missing_ok=True)


def sweep_unread_ports(folder: Path = FOLDER) -> None:
    """A node that sends to a dead one makes that one's port anew, without the lock file that a reader holds.

    A port that is just being opened looks the same, so this is not for a time when nodes start.
    """
    for port in (*folder.glob("fastdds_port*[0-9]"), *folder.glob("fastrtps_port*[0-9]")):
        with suppress(OSError):
            if port.stat().st_uid == os.getuid() and not any(folder.glob(f"{port.name}_[es]l")):
                port.unlink()
                (folder / f"sem.{port.name}_mutex").unlink()
