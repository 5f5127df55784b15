"""The `jacky` command. A command's module is imported only when that command runs."""

import argparse
import importlib
import importlib.util
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from jacky_common.errors import JackyError
from jacky_common.isolation import dds, enclosure, outside

VERSION = "0.1.0"
COMMANDS = {
    "chat": "Talk in the terminal; starts the graph unless one is running. This is the default.",
    "run": "Run a launch file in the foreground.",
    "status": "Show the nodes of the running graph, their health, and the link to the page.",
    "stop": "Stop the running graph, however it was started.",
    "exec": "Run another ROS tool in the graph, as in `jacky exec ros2 topic list`.",
    "service": "Run Jacky in the background from login on, as a systemd user unit.",
    "page": "Print the web page's link; add, list and revoke guests' links.",
    "pair": "Pair a robot and the machine that runs the rest, once, by a short code.",
    "ask": "Ask one thing, typed or from a WAV file.",
    "voices": "Add, list and erase the profiles by which Jacky tells who is speaking.",
    "settings": "Show and change the settings of the running graph.",
    "memory": "Switch, fill, search and erase long-term memory.",
    "mcp": "Offer long-term memory to another assistant, as an MCP server on standard input and output.",
    "tools": "Connect MCP servers, Home Assistant and robots, and allow their tools.",
    "agenda": "List, import and export alarms, reminders and events.",
    "learn": "Show what Jacky has learnt at night, learn now, or roll a head back.",
    "models": "List, fetch, verify and remove model files.",
    "doctor": "Check devices, models and the system, and name the cure for each fault.",
    "plan": "Show what Jacky would make of the requests in a file, with no call run.",
    "guard": "Judge replies from a file as the guard would.",
    "flag": "Mark a turn as a failure.",
    "task": "Make a task file from a recorded failure.",
    "replay": "Replay tasks and recorded failures on the simulated PC.",
}
_INTERMIXED = ("chat", "run", "service", "page", "models", "settings", "tools", "voices")
"""Their options may stand between their other words, which argparse allows only where there are no subcommands."""
_WITHOUT_ROS, _ABOUT_PROCESSES = ("models", "guard", "plan", "agenda"), ("stop", "service")
_STARTING_APPS = ("chat", "run", "memory")
"""By way of the desktop node, or the owner's editor."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message[:300]}. See `{self.prog} --help`.\n")


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _dispatch(list(sys.argv[1:] if words is None else words))
        sys.stdout.flush()
    except JackyError as error:
        print(f"jacky: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the closed pipe there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return status


def _dispatch(words: list[str]) -> int:
    if not words or ":=" in words[0] or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "chat")
    parser = _Parser(prog="jacky", description="A companion that runs on this machine, as a ROS 2 graph.")
    parser.add_argument("--version", action="version", version=f"jacky {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    parsers = {name: commands.add_parser(name, help=line, description=line) for name, line in COMMANDS.items()}
    if words[0] not in parsers:
        parser.parse_args(words[:1])  # exits, with the help, the version or the error
    _refuse_mixed_ros()
    if words[0] not in _WITHOUT_ROS:
        dds.check()
    if words[0] in _STARTING_APPS:
        outside.stay()
    if words[0] not in (*_WITHOUT_ROS, *_ABOUT_PROCESSES):
        with suppress(JackyError):  # a command that then needs the graph says so
            enclosure.enter()
    command = importlib.import_module(f"jacky_console.commands.{words[0]}")
    command.configure(parsers[words[0]])
    parse = parsers[words[0]].parse_intermixed_args if words[0] in _INTERMIXED else parsers[words[0]].parse_args
    return int(command.run(parse(words[1:])))


def _refuse_mixed_ros() -> None:
    """The ROS wheels and a system ROS cannot share a process: each would load some of the other's libraries."""
    rclpy = importlib.util.find_spec("rclpy")
    if rclpy is None:
        raise JackyError("ROS 2 was not found. Source its setup.bash, or install Jacky with `make run` or pip.")
    if "ros_wheels_bootstrapper" in sys.modules and not Path(str(rclpy.origin)).is_relative_to(sys.prefix):
        raise JackyError(
            "This Jacky brings its own ROS, and another is sourced in this shell. "
            "Use a shell without it, or build for it with `make ros`."
        )
