"""A machine with two ordinary accounts: a network namespace with its own /dev/shm and /etc/passwd."""

import os
import shlex
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from jacky_common.files import paths
from jacky_common.isolation import dds, enclosure, outside

USERS = {"root": 0, "owner": 61001, "lodger": 61002}


class Machine:
    def __init__(self, folder, pid):
        self.folder, self.pid = folder, pid

    def as_user(self, user, **variables):
        """The start of a command, as from that user's own shell."""
        ours = (*dds.PROFILE_VARIABLES, "ROS_AUTOMATIC_DISCOVERY_RANGE", enclosure.VARIABLE, outside.VARIABLE)
        home = self.folder / user
        variables |= {"HOME": home, "JACKY_HOME": home / "jacky", "JACKY_MODELS": paths.models_dir()}
        return [
            *("nsenter", f"--target={self.pid}", "--net", "--mount"),
            *("setpriv", f"--reuid={USERS[user]}", f"--regid={USERS[user]}", "--clear-groups"),
            *("env", f"--chdir={home}", *(f"--unset={name}" for name in ours)),
            *(f"{name}={value}" for name, value in variables.items()),
        ]

    def let_log_in(self, *users):
        shells = {user: "/bin/sh" if user in users else "/usr/sbin/nologin" for user in USERS}
        lines = (f"{user}:x:{number}:{number}::{self.folder / user}:{shells[user]}\n" for user, number in USERS.items())
        (self.folder / "passwd").write_text("".join(lines))


@contextmanager
def machine():
    if subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True, check=False).returncode:
        pytest.skip("needs the right to make network namespaces")
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        for user, number in USERS.items():
            (folder / user).mkdir(mode=0o700)
            os.chown(folder / user, number, number)
        (folder / "passwd").touch()
        steps = ["ip link set lo up", "mount -t tmpfs shm /dev/shm", f"mount --bind {folder}/passwd /etc/passwd"]
        script = " && ".join([*steps, *_opened(folder), "echo", "read _"])
        command = ["unshare", "--net", "--mount", "sh", "-c", script]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            assert holder.stdout.readline()
            made = Machine(folder, holder.pid)
            made.let_log_in(*USERS)
            yield made


def _opened(folder):
    """Steps that show Python, the checkout and the models to all, where they lie in a closed folder such as /root."""
    needed = [Path(each).resolve() for each in (sys.base_prefix, Path(__file__).parents[2], paths.models_dir())]
    closed = {path: [up for up in path.parents if not up.stat().st_mode & 0o1] for path in needed}
    hidden = {folder / str(number): shlex.quote(str(path)) for number, path in enumerate(needed) if closed[path]}
    yield from (f"mkdir {aside} && mount --bind {path} {aside}" for aside, path in hidden.items())
    for top in {each[-1] for each in closed.values() if each}:
        yield f"mount -t tmpfs -o mode=755 open {shlex.quote(str(top))}"
    yield from (f"mkdir -p {path} && mount --bind {aside} {path}" for aside, path in hidden.items())
