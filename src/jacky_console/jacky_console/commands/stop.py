"""`jacky stop`: ends the running graph, however it was started."""

import argparse
import sys

from jacky_console.graph import addresses
from jacky_console.graph.client import add_options, emit
from jacky_console.launcher import graph_processes, stopping


def configure(parser: argparse.ArgumentParser) -> None:
    add_options(parser, wait=None)


def run(arguments: argparse.Namespace) -> int:
    namespace = graph_processes.local_namespace(arguments.namespace)
    nodes = stopping.stop(namespace)
    if arguments.json:
        emit({"stopped": nodes is not None, "nodes": nodes or []})
    elif nodes is None:
        print(f"No graph of yours is running in {namespace} on ROS domain {addresses.domain()}.")
    else:
        print(f"Stopped {', '.join(nodes) or 'the launcher'} in {namespace}.")
    if graph_processes.find(senses := graph_processes.senses_of(namespace)):
        print(f"jacky: The senses in {senses} are still running. `jacky stop` again ends them.", file=sys.stderr)
    return 0
