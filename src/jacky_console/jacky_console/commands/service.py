"""`jacky service`: Jacky as a systemd user unit."""

import argparse
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_console.commands.run import launched_nodes
from jacky_console.launcher import graph_processes, starting, unit_file
from jacky_console.launcher.launch_file import NodeSpec

UNIT = "jacky.service"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("install", "uninstall", "print", "start", "stop", "restart", "status"))
    parser.add_argument(
        "words", nargs="*", metavar="[FILE] name:=value", help="for install and print: as for `jacky run`"
    )
    parser.add_argument("--headless", action="store_true", help="run without a desktop session, as on a robot")
    parser.add_argument("--no-start", action="store_true", help="install it for the next login, and not for now")


def run(arguments: argparse.Namespace) -> int:
    if arguments.action in ("install", "print"):
        nodes = launched_nodes(arguments.words)
        unit = _unit(arguments.words, headless=arguments.headless)
        if arguments.action == "print":
            print(unit, end="")
        else:
            _install(unit, nodes, start=not arguments.no_start)
        return 0
    if arguments.words or arguments.headless or arguments.no_start:
        raise JackyError(
            f"`jacky service {arguments.action}` takes nothing more. To change the unit, install it again."
        )
    if arguments.action == "uninstall":
        _uninstall()
    elif not _file().exists():
        raise JackyError("The service is not installed. Run `jacky service install`.")
    elif arguments.action == "status":
        return 1 if subprocess.call(_command("status", "--no-pager", UNIT)) else 0
    else:
        _systemctl(arguments.action, UNIT)
    return 0


def _unit(words: list[str], *, headless: bool) -> str:
    with_desktop = not headless and _is_active(unit_file.DESKTOP_TARGET)
    # A bare window manager tells systemd of no session, so its screen is written down. One forwarded by SSH is not.
    screen = not (headless or with_desktop or "SSH_CONNECTION" in os.environ)
    environment = {**os.environ, "JACKY_HOME": str(paths.home()), "JACKY_MODELS": str(paths.models_dir())}
    return unit_file.text(
        [sys.executable, "-P", "-m", "jacky_console", "run", *words],
        folder=str(Path.cwd()),
        environment=unit_file.carried(environment, prefix=sys.prefix, screen=screen),
        with_desktop=with_desktop,
    )


def _install(unit: str, nodes: list[NodeSpec], *, start: bool) -> None:
    _command()  # before anything is changed
    _refuse_foreign_unit()
    starting.fetch_missing(nodes)  # here, where the progress is seen and a proxy or a token is set
    try:
        paths.write_private(_file(), unit)
    except OSError as error:
        raise JackyError(f"{_file()} cannot be written: {error.strerror}.") from None
    _systemctl("reenable", UNIT)
    print(f"Installed {_file()}.", flush=True)
    if not start:
        print("It starts at your next login, or with `jacky service start`.")
    elif graph_processes.find(nodes[0].namespace) and not _is_active(UNIT):
        print("Jacky is running already. To hand it over to the service: jacky stop && jacky service start")
    else:
        with suppress(JackyError):
            _systemctl("reset-failed", UNIT)
        _systemctl("restart", UNIT)
        print("Jacky is starting. `jacky status` shows its nodes, and `journalctl --user -u jacky` its log.")


def _uninstall() -> None:
    if not _file().exists():
        print("The service is not installed.")
        return
    _refuse_foreign_unit()
    with suppress(JackyError):  # where systemd is not running, neither is the unit
        _systemctl("stop", UNIT)
    _systemctl("disable", UNIT)
    _file().unlink()
    with suppress(JackyError):
        _systemctl("daemon-reload")
    print("The service is removed. Settings, memory and models are kept.")


def _file() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user" / UNIT


def _refuse_foreign_unit() -> None:
    with suppress(OSError):
        if not _file().read_bytes().startswith(unit_file.HEADER.encode()):
            raise JackyError(f"{_file()} was not written by Jacky, and is left as it is. Move it away first.")


def _is_active(unit: str) -> bool:
    try:
        _systemctl("is-active", unit)
    except JackyError:
        return False
    return True


def _systemctl(*words: str) -> None:
    done = subprocess.run(
        _command(*words), stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0].rstrip(".")
        cure = " Log in as this user, and not by `su` or `sudo`." if "connect to" in cause else ""
        raise JackyError(f"`systemctl --user {words[0]}` failed: {cause}.{cure}")


def _command(*words: str) -> list[str]:
    if not (program := shutil.which("systemctl")):
        raise JackyError("This machine has no systemd. Have its own service manager start `jacky run`.")
    return [program, "--user", *words]
