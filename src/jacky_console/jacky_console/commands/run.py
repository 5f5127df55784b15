"""`jacky run`: a launch file in the foreground."""

import argparse
import sys

from jacky_common.errors import JackyError
from jacky_console import launch_file, roster, starting
from jacky_console.client import Client
from jacky_console.supervisor import Supervisor


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="[FILE] name:=value",
        help="a launch file by name or path (default: companion), and its arguments",
    )


def run(arguments: argparse.Namespace) -> int:
    words = list(arguments.words)
    file = launch_file.find(words.pop(0) if words and ":=" not in words[0] else "companion")
    nodes = launch_file.read(file, launch_file.given_arguments(words))
    if not nodes:
        raise JackyError(f"{file.name} starts no node with these arguments.")
    names, namespace = [node.name for node in nodes], nodes[0].namespace
    starting.end_on_signals()
    with Client(argparse.Namespace(namespace=namespace, wait=None)) as client:
        if taken := starting.running_nodes(client, names).intersection(names):
            raise roster.already_running(namespace, min(taken))
    starting.fetch_missing(nodes)
    try:
        with Supervisor(nodes) as supervisor:
            print(f"Running {', '.join(names)} in {namespace}. Ctrl-C stops them.", file=sys.stderr)
            supervisor.wait()
    except (KeyboardInterrupt, SystemExit):
        return 0
    if any(process.returncode for process in supervisor.processes.values()):
        raise JackyError("No node is left running.")
    return 0
