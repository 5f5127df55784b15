"""A process that stays outside the enclosure, and does there what cannot be done from inside.

In a user namespace `sudo` and snaps fail, and the user's other processes cannot be looked into. So the owner's apps are
started and found from here.
"""

import os
import secrets
import select
import signal
import socket
import struct
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

VARIABLE = "_JACKY_OUTSIDE"

T = TypeVar("T")


def stay() -> None:
    """Before entering. It serves this process and its children, and ends with this one."""
    if VARIABLE in os.environ:
        return
    name = f"jacky/outside/{secrets.token_hex(8)}"
    ended, alive = os.pipe()
    os.set_inheritable(alive, True)  # a node restarts in place
    with socket.create_server(f"\0{name}", family=socket.AF_UNIX) as listener:
        listener.set_inheritable(True)
        os.set_inheritable(ended, True)
        command = [sys.executable, "-P", "-m", __name__, str(listener.fileno()), str(ended)]
        os.posix_spawn(sys.executable, command, os.environ, file_actions=[(os.POSIX_SPAWN_CLOSE, alive)])
    os.close(ended)
    os.environ[VARIABLE] = name


def call(work: Callable[..., T], *arguments: Any) -> T:
    """Run a module's function outside; here, if this process has nobody there."""
    if VARIABLE not in os.environ:
        return work(*arguments)
    with socket.socket(socket.AF_UNIX) as line:
        line.connect(f"\0{os.environ[VARIABLE]}")
        with _with_owner(line) as connection:
            connection.send((work, arguments))
            try:
                result, error = connection.recv()
            except EOFError:
                raise ConnectionError("the process that starts apps has ended") from None
    if error:
        raise error
    return cast(T, result)


def _with_owner(line: socket.socket) -> Connection:
    """An abstract socket has no permissions, and what comes over it is unpickled."""
    _, user, _ = struct.unpack("iII", line.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    if user != os.getuid():
        raise PermissionError("another user is at the other end")
    return Connection(line.detach())


def _answer(line: socket.socket) -> None:
    with suppress(OSError, EOFError), line, _with_owner(line) as connection:
        work, arguments = connection.recv()
        try:
            outcome: tuple[Any, Exception | None] = work(*arguments), None
        except Exception as error:  # noqa: BLE001  (the caller raises it)
            outcome = None, error
        connection.send(outcome)


def _serve(listener: socket.socket, ended: int) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # not SIG_IGN, which the apps would inherit
    while ended not in select.select([listener.fileno(), ended], [], [])[0]:
        threading.Thread(target=_answer, args=(listener.accept()[0],), daemon=True).start()


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2]))
