"""Linux's calls for namespaces, which Python 3.11 lacks. Each raises `OSError`."""

import ctypes
import fcntl
import os
import socket
import struct
from contextlib import suppress
from pathlib import Path

USER, MOUNT, NETWORK = 0x10000000, 0x00020000, 0x40000000
APPARMOR_PROFILE = "jacky"

_BIND, _RECURSIVE_SLAVE, _NO_SUID_OR_DEVICES = 0x1000, 0x84000, 0x6
_SET_INTERFACE_FLAGS, _UP = 0x8914, 0x1
_CAPABILITIES_V3, _SYS_ADMIN, _AMBIENT, _RAISE = 0x20080522, 21, 47, 2
_libc = ctypes.CDLL(None, use_errno=True)


def make(shared_memory: Path, network_file: Path) -> None:
    """Move this process to a network with only loopback, and an empty `shared_memory` folder.

    The network is kept as `network_file`, so it lasts for as long as any process sees that folder.
    """
    try:
        _checked(_libc.unshare(MOUNT | NETWORK))
    except PermissionError:
        user, group = os.getuid(), os.getgid()
        with suppress(OSError):  # Ubuntu wants a profile for what follows; elsewhere there is none to change to
            Path("/proc/self/attr/apparmor/current").write_text(f"changeprofile {APPARMOR_PROFILE}")
        _checked(_libc.unshare(USER | MOUNT | NETWORK))
        for name, text in ("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1"):
            Path("/proc/self", name).write_text(text)
    _mount("none", Path("/"), flags=_RECURSIVE_SLAVE)  # the machine's mounts come in, and ours do not go out
    _mount("jacky", shared_memory, kind=b"tmpfs", flags=_NO_SUID_OR_DEVICES, options=b"mode=0700")
    network_file.touch()
    _mount("/proc/self/ns/net", network_file, flags=_BIND)
    with socket.socket(type=socket.SOCK_DGRAM) as control:
        fcntl.ioctl(control, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def join_folders(pid: int) -> None:
    """Take the user and mount namespaces of that process. This one must have a single thread."""
    folder, theirs = os.readlink("/proc/self/cwd"), Path(f"/proc/{pid}/ns")  # noqa: PTH115  (it may be deleted)
    with (theirs / "user").open() as users, (theirs / "mnt").open() as mounts:
        is_other = not os.path.samestat(os.fstat(users.fileno()), Path("/proc/self/ns/user").stat())
        if is_other:
            _checked(_libc.setns(users.fileno(), USER))
        _checked(_libc.setns(mounts.fileno(), MOUNT))
    if is_other:
        _bequeath_admin()
    with suppress(OSError):
        os.chdir(folder)


def join_network(file: Path) -> None:
    """For this thread alone, with the sockets, threads and processes that it then makes."""
    with file.open() as network:
        _checked(_libc.setns(network.fileno(), NETWORK))


def _bequeath_admin() -> None:
    """Keep only the right to join the network, also for children. It counts in this user namespace alone."""
    right = 1 << _SYS_ADMIN
    _checked(_libc.capset(struct.pack("Ii", _CAPABILITIES_V3, 0), struct.pack("6I", right, right, right, 0, 0, 0)))
    _checked(_libc.prctl(*map(ctypes.c_ulong, (_AMBIENT, _RAISE, _SYS_ADMIN, 0, 0))))


def _mount(source: str, target: Path, *, flags: int, kind: bytes | None = None, options: bytes | None = None) -> None:
    _checked(_libc.mount(source.encode(), bytes(target), kind, ctypes.c_ulong(flags), options))


def _checked(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
