"""`jacky run`: a launch file in the foreground."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from jacky_common.errors import JackyError
from jacky_console.graph.client import Client
from jacky_console.launcher import graph_processes, launch_file, roster, starting
from jacky_console.launcher.launch_file import NodeSpec
from jacky_console.launcher.supervisor import Supervisor
from jacky_console.page import link


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="[FILE] name:=value",
        help="a launch file by name or path (default: companion), and its arguments",
    )


def run(arguments: argparse.Namespace) -> int:
    nodes = launched_nodes(arguments.words)
    starting.end_on_signals()
    with suppress(KeyboardInterrupt, SystemExit), ExitStack() as marks:
        for namespace in {node.namespace for node in nodes}:
            marks.enter_context(graph_processes.mark_launcher(namespace))
        _launch(nodes)
    return 0


def launched_nodes(words: Sequence[str]) -> list[NodeSpec]:
    """The nodes of `[FILE] name:=value ...`."""
    given = list(words)
    file = launch_file.find(given.pop(0) if given and ":=" not in given[0] else "companion")
    if nodes := launch_file.read(file, launch_file.given_arguments(given)):
        return nodes
    raise JackyError(f"{file.name} starts no node with these arguments.")


def _launch(nodes: Sequence[NodeSpec]) -> None:
    names, namespace = [node.name for node in nodes], nodes[0].namespace
    graph = argparse.Namespace(namespace=namespace, wait=None)
    with Client(graph) as client:
        if taken := starting.running_nodes(client, names).intersection(names):
            raise roster.already_running(namespace, min(taken))
    starting.fetch_missing(nodes)
    with Supervisor(nodes) as supervisor, graph_processes.mark_nodes(nodes):
        print(f"Running {', '.join(names)} in {namespace}. Ctrl-C or `jacky stop` stops them.", file=sys.stderr)
        print(starting.reach(), file=sys.stderr)
        if link.NODE in names:
            _show_link(graph)
        supervisor.wait()
    if any(process.returncode for process in supervisor.processes.values()):
        raise JackyError("No node is left running.")


def _show_link(graph: argparse.Namespace) -> None:
    """The link opens everything, so it stays out of a log file and of systemd's journal."""
    if not sys.stderr.isatty():
        print("`jacky page` prints the link to the page.", file=sys.stderr)
        return
    with Client(graph) as client, suppress(JackyError):  # a page that is down says why itself
        print(f"Page: {link.owner_link(client)}", file=sys.stderr)
