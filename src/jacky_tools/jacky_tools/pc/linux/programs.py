"""Runs the desktop's own programs: never through a shell, and never without a deadline."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from jacky_common.isolation import dds, enclosure, outside
from jacky_tools.pc.desktop import DesktopError

DEADLINE = 3.0  # seconds


def output(*command: str) -> str:
    """What a short-lived program prints, untranslated."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=DEADLINE,
            env=_environment() | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError(command[0]) from None
    if done.returncode:
        raise DesktopError(_complaint(command[0], done.stderr))
    return done.stdout.decode(errors="replace")


def start_app(*command: str, wait: float = DEADLINE) -> int:
    """Out of the service's cgroup, so that what befalls the one spares the other. Returns its session's id."""
    is_service = os.environ.get("SYSTEMD_EXEC_PID") and "/jacky" in Path("/proc/self/cgroup").read_text("utf-8")
    scope = ("systemd-run", "--user", "--scope", "--quiet", "--collect", "--") if is_service else ()
    return outside.call(_start, (*scope, *command), "", wait, _environment())


def hand_over(*command: str, given: str) -> None:
    """To a program that leaves a child to hold it. One that hangs is ended, or it would do so at some later time."""
    outside.call(_start, ("timeout", "--foreground", f"{DEADLINE - 0.5}", *command), given, DEADLINE, _environment())


def _start(command: Sequence[str], given: str, wait: float, environment: Mapping[str, str]) -> int:
    """A program that may stay, or leave a child behind. Either outlives Jacky."""
    with tempfile.TemporaryFile() as stdin:
        stdin.write(given.encode())
        stdin.seek(0)
        # No pipes: a child would hold them open.
        process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            cwd=Path.home(),
            start_new_session=True,
        )
    try:
        status = process.wait(wait)
    except subprocess.TimeoutExpired:
        threading.Thread(target=process.wait, daemon=True).start()
        status = 0
    if status:
        raise DesktopError(f"the program failed with status {status}")
    return process.pid


def _complaint(program: str, stderr: bytes) -> str:
    lines = stderr.decode(errors="replace").strip().splitlines()
    return f"{program} says {lines[0][:100]}" if lines else f"{program} failed"


def _environment() -> dict[str, str]:
    """The user's, without what ROS added: an app must not load the libraries of Jacky's environment."""
    ours = [*dds.PROFILE_VARIABLES, enclosure.VARIABLE, outside.VARIABLE]
    ours += ["ROS_AUTOMATIC_DISCOVERY_RANGE", "_ROS_WHEELS_BOOTSTRAP_COMPLETE"]
    environment = {name: value for name, value in os.environ.items() if name not in ours}
    folders = environment.pop("LD_LIBRARY_PATH", "").split(":")
    if kept := [folder for folder in folders if folder and not folder.startswith(f"{sys.prefix}/")]:
        environment["LD_LIBRARY_PATH"] = ":".join(kept)
    return environment
