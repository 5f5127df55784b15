"""`jacky replay`: tasks and failure bags through a cortex and a guard of their own, on the simulated PC."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from jacky_console.graph import addresses
from jacky_console.launcher import starting
from jacky_console.launcher.launch_file import NodeSpec
from jacky_sim.benchmark_node import replay
from jacky_sim.settings import REPLAY


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="task files, bags or folders (default: Jacky's own tasks)"
    )
    for option in REPLAY:
        default = f" (default: {option.default})" if option.default else ""
        parser.add_argument(f"--{option.name}", help=option.description + default)
    parser.add_argument("--json", action="store_true", help="print JSON Lines only: one a task, then the totals")
    parser.add_argument("--wait", help=argparse.SUPPRESS)  # as every client takes it; this one starts its own graph


def run(arguments: argparse.Namespace) -> int:
    given = vars(arguments)
    options = {option.name: option.read(given[option.name]) for option in REPLAY if given[option.name] is not None}
    addresses.domain()
    starting.end_on_signals()
    return replay(arguments.paths, options, as_json=arguments.json, prepare=_fetch_model)


def _fetch_model(parameters: Mapping[str, str]) -> None:
    starting.fetch_missing([NodeSpec(name="cortex", namespace="/", module="", parameters=parameters)])
