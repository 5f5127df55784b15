"""`jacky doctor`: what Jacky needs of this machine, and the cure for what is missing."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import asdict

from jacky_common.errors import JackyError
from jacky_common.findings import Finding
from jacky_common.node import NAMESPACE
from jacky_console import checkup, declarations
from jacky_console.graph.client import Client, emit
from jacky_console.launcher import launch_file, starting

REPORT_SECONDS = 1.5
"""Time enough for every running node to be discovered and to report."""
STAND_INS = (".sim_desktop_node", "_relay_node")
"""These nodes take the name of one that has a device or a desktop, and need neither here."""
FACING = ("gateway_node", "link_node")
"""These face the network."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="name:=value", help="check for these launch arguments")
    parser.add_argument("--json", action="store_true", help="print JSON Lines only")


def run(arguments: argparse.Namespace) -> int:
    errors = 0
    for finding in _findings(launch_file.given_arguments(arguments.words)):
        errors += finding.level == "error"
        if arguments.json:
            emit(asdict(finding))
        else:
            print(f"{finding.level:<8}{finding.subject}: {finding.detail}", flush=True)
            if finding.cure:
                print(f"{'':<8}Cure: {finding.cure}")
    return 1 if errors else 0


def _findings(given: dict[str, str]) -> Iterator[Finding]:
    nodes = launch_file.read(launch_file.find("companion"), given)
    chosen = declarations.choose(nodes)
    yield checkup.home()
    yield from checkup.settings(chosen)
    yield from checkup.model_files(declarations.models(chosen))
    real = declarations.choose(node for node in nodes if not node.module.endswith(STAND_INS))
    for package in declarations.declared():
        yield from package.findings(real)
    yield checkup.shared_memory()
    try:
        with Client(argparse.Namespace(namespace=given.get("namespace", NAMESPACE), wait=None)) as client:
            facing = ", ".join(node.name for node in nodes if node.module.endswith(FACING))
            yield Finding("ROS", "ok", starting.reach() + (f" Facing the network: {facing}." if facing else ""))
            time.sleep(REPORT_SECONDS)
            yield from checkup.running_nodes(client.health())
    except JackyError as error:
        yield Finding("ROS", "error", str(error))
