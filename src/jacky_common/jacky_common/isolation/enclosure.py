"""Closes the graph to other users: its DDS lives in a network and a /dev/shm that only the owner can join.

A process enters while it has one thread, and then makes its ROS node `within`. A network namespace belongs to a thread,
and a socket stays in the one where it was made, so all else that the process does keeps the machine's network.
"""

import os
import pwd
import socket
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import psutil

from jacky_common.errors import JackyError
from jacky_common.isolation import namespaces
from jacky_common.isolation.shared_memory import FOLDER

VARIABLE = "JACKY_NETWORK"
"""The launch argument `network`, as the launch files hand it to their nodes."""
OPEN = "machine"
APPARMOR_FILE = Path(__file__).with_name("jacky.apparmor")
_NETWORK_FILES = ".jacky-network-"
_NO_LOGIN = ("nologin", "false", "true", "sync", "shutdown", "halt")
_MAKING_SECONDS = 5.0

T = TypeVar("T")


@cache
def enter() -> bool:
    """Whether the graph is closed. Call it first: a process with threads starts anew, and rclpy makes some."""
    if is_wanted_open():
        return False
    if _is_inside():
        return True
    try:
        with _alone(), _host() as pid:
            if is_single := psutil.Process().num_threads() == 1:
                namespaces.join_folders(pid)
    except OSError as error:
        if others := _other_logins():
            raise JackyError(_refusal(error, others)) from None
        return False
    if not is_single:
        os.execv(sys.executable, [sys.executable, "-P", "-m", __name__, *sys.orig_argv[1:]])
    return True


def within(make: Callable[[], T]) -> T:
    """Run `make` in the graph's network. DDS opens all of a process's sockets with its first node."""

    def there() -> T:
        namespaces.join_network(file)
        return make()

    if not (enter() and (file := _network_file()).exists()):  # with no such file, this thread is there already
        return make()
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(there).result()


def move_in() -> None:
    """Leave the machine's network altogether, for a program that knows nothing of Jacky."""
    if enter() and (file := _network_file()).exists():
        namespaces.join_network(file)


def is_wanted_open() -> bool:
    """As the variable says. Without it, if the owner runs a Jacky with `network:=machine` in this ROS domain."""
    if VARIABLE in os.environ:
        return os.environ[VARIABLE] == OPEN
    for process in _own_processes():
        with suppress(psutil.Error, OSError):
            if "jacky" in " ".join(words := process.cmdline()):
                variables = process.environ()
                is_open = f"network:={OPEN}" in words or ("--ros-args" in words and variables.get(VARIABLE) == OPEN)
                if is_open and (variables.get("ROS_DOMAIN_ID") or "0") == (os.environ.get("ROS_DOMAIN_ID") or "0"):
                    return True
    return False


def _network_file() -> Path:
    """A user has one enclosure on each machine, where a container or another network namespace counts as one."""
    return FOLDER / f"{_NETWORK_FILES}{Path('/proc/thread-self/ns/net').stat().st_ino}-{Path('/').stat().st_dev}"


def _is_inside() -> bool:
    """Anyone can make a file of such a name in the machine's /dev/shm, so only a private one counts."""
    own = Path("/proc/thread-self/ns/net").stat()
    for file in FOLDER.glob(f"{_NETWORK_FILES}*") if _is_private(FOLDER) else ():
        if file == _network_file() or os.path.samestat(file.stat(), own):
            return True
    return False


def _is_private(shared_memory: Path) -> bool:
    with suppress(OSError):
        found = shared_memory.stat()
        return found.st_uid == os.getuid() and not found.st_mode & 0o077
    return False


@contextmanager
def _alone() -> Iterator[None]:
    """So that nodes which start together make one enclosure. Anyone can take the name, hence the deadline."""
    with socket.socket(socket.AF_UNIX) as lock:
        deadline = time.monotonic() + _MAKING_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError):
                lock.bind(f"\0jacky/enclosure/{os.getuid()}")
                break
            time.sleep(0.01)
        yield


@contextmanager
def _host() -> Iterator[int]:
    """A child that has joined the enclosure, or made it. Unlike any other process in it, that one will not end now."""
    ours, theirs = socket.socketpair()
    file = _network_file()
    if not (child := os.fork()):
        try:
            ours.close()
            theirs.send(bytes([_settle(file)]))
            theirs.recv(1)
        finally:
            os._exit(0)
    theirs.close()
    try:
        with ours:
            if (fault := ours.recv(1)) != b"\0":
                raise OSError(number := fault[0] if fault else 1, os.strerror(number))
            yield child
    finally:
        os.waitpid(child, 0)


def _settle(file: Path) -> int:
    """Returns the error's number, or 0."""
    for process in _own_processes():
        with suppress(OSError):
            seen = Path(f"/proc/{process.pid}/root{file}")
            if _is_private(seen.parent) and seen.exists():
                namespaces.join_folders(process.pid)
                return 0
    try:
        namespaces.make(FOLDER, file)
    except OSError as error:
        return error.errno or 1
    return 0


def _own_processes() -> Iterator[psutil.Process]:
    for pid in psutil.pids():
        with suppress(psutil.Error):
            if set((found := psutil.Process(pid)).uids()) == {os.getuid()}:
                yield found


def _other_logins() -> list[str]:
    """Root can read everything anyway."""
    others = (account for account in pwd.getpwall() if account.pw_uid not in (0, os.getuid()))
    return [account.pw_name for account in others if Path(account.pw_shell).name not in _NO_LOGIN]


def _refusal(error: OSError, others: list[str]) -> str:
    cure = "Allow user namespaces (for Docker: --security-opt seccomp=unconfined --security-opt apparmor=unconfined)"
    with suppress(OSError):
        if Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").read_text().strip() == "1":
            target = f"/etc/apparmor.d/{namespaces.APPARMOR_PROFILE}"
            cure = f"Run `sudo install -m644 {APPARMOR_FILE} {target} && sudo apparmor_parser -r {target}`"
    return (
        f"Jacky cannot keep this machine's other users ({', '.join(others[:3])}) out, since the system forbids it a "
        f"network of its own ({error.strerror}). {cure}, or let them in with network:={OPEN} or {VARIABLE}={OPEN}."
    )


if __name__ == "__main__":
    with suppress(JackyError):  # the program meets it again, and says so
        enter()
    os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
