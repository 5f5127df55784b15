"""`jacky exec`: another ROS tool, in the graph."""

import argparse
import os
import signal

from jacky_common.errors import JackyError
from jacky_common.isolation import dds, enclosure


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("command", nargs=argparse.REMAINDER, metavar="COMMAND ...", help="such as: ros2 topic list")


def run(arguments: argparse.Namespace) -> int:
    command = arguments.command[arguments.command[:1] == ["--"] :]
    if not command:
        raise JackyError("Name a command, as in `jacky exec ros2 topic list`.")
    dds.keep_private(images=True)
    enclosure.move_in()
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, and the command would too
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except (OSError, ValueError) as error:
        raise JackyError(f"{command[0][:200]!r} cannot be run: {getattr(error, 'strerror', error)}.") from None
