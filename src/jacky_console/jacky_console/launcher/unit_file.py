"""The text of Jacky's systemd user unit."""

import os
import re
from collections.abc import Mapping, Sequence

from jacky_common.errors import JackyError

HEADER = (
    "# Written by `jacky service install`, which overwrites it. Keep your changes in `systemctl --user edit jacky`."
)
DESKTOP_TARGET = "graphical-session.target"

_CARRIED = re.compile(
    r"(JACKY|ROS|RCUTILS|LIBFREENECT2|PULSE)_\w+|PATH|TZ|XDG_DATA_HOME|CUDA_VISIBLE_DEVICES|HF_(ENDPOINT|HOME|HUB_OFFLINE)"
    r"|AMENT_PREFIX_PATH|PYTHONPATH|LD_LIBRARY_PATH"  # what sourcing ROS and the colcon install has set
)
_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_CURRENT_DESKTOP", "XDG_DATA_DIRS")


def carried(environment: Mapping[str, str], *, prefix: str, screen: bool) -> dict[str, str]:
    """What a unit needs of a shell's environment. `prefix` is Python's, whose libraries the ROS wheels add again."""
    kept = {
        name: value for name, value in environment.items() if _CARRIED.fullmatch(name) or (screen and name in _SCREEN)
    }
    libraries = kept.pop("LD_LIBRARY_PATH", "").split(os.pathsep)
    kept["LD_LIBRARY_PATH"] = os.pathsep.join(folder for folder in libraries if not folder.startswith(f"{prefix}/"))
    return {name: value for name, value in sorted(kept.items()) if value}


def text(command: Sequence[str], *, folder: str, environment: Mapping[str, str], with_desktop: bool) -> str:
    """`with_desktop` ties the unit to the desktop session, which then gives it the screen's variables."""
    for word in (*command, folder, *environment.values()):
        if not word.isprintable():
            raise JackyError(f"A unit cannot hold {word[:60]!r}, which has a character that cannot be printed.")
    if re.search(r"""["'\\]""", command[0]):
        raise JackyError(f"systemd runs no program with a quote or backslash in its path, as {command[0]} has.")
    lines = [
        HEADER,
        "[Unit]",
        "Description=Jacky, a companion",
        *([f"After={DESKTOP_TARGET}", f"PartOf={DESKTOP_TARGET}"] if with_desktop else []),
        "StartLimitIntervalSec=300",
        "StartLimitBurst=5",
        "",
        "[Service]",
        "Type=exec",
        "# The colon keeps a $ in an argument as it is.",
        f"ExecStart=:{' '.join(map(_quoted, command))}",
        f"WorkingDirectory=-{folder.rstrip('/').replace('%', '%%')}/",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in environment.items()),
        "SyslogIdentifier=jacky",
        "Restart=on-failure",
        "RestartSec=5",
        "# The launcher ends its nodes, even when it is killed. The apps that Jacky opened are yours, and stay open.",
        "KillMode=process",
        "# A node that runs out of memory is started again by the launcher.",
        "OOMPolicy=continue",
        "TimeoutStopSec=20",
        "",
        "[Install]",
        f"WantedBy={DESKTOP_TARGET if with_desktop else 'default.target'}",
    ]
    return "\n".join(lines) + "\n"


def _quoted(word: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
