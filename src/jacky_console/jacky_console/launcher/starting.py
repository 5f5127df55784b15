"""What `jacky` and `jacky run` do before the first node starts."""

import signal
import sys
import time
from collections.abc import Collection, Sequence

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.isolation import enclosure
from jacky_console import declarations
from jacky_console.graph.client import Client
from jacky_console.launcher import graph_processes, roster
from jacky_console.launcher.launch_file import NodeSpec

DISCOVERY_SECONDS = 1.0
"""How long ROS is given to show nodes that are not among this user's processes."""


def running_nodes(client: Client, sought: Collection[str]) -> set[str]:
    """The nodes that are running or starting. It looks until one of those sought turns up, or for a moment."""
    local = set(graph_processes.find(client.namespace).nodes.values())  # ROS may take seconds to discover them
    deadline = time.monotonic() + DISCOVERY_SECONDS
    while True:
        present = local | roster.claimed(client.namespace) | client.discovered()
        if present.intersection(sought) or time.monotonic() > deadline:
            return present
        time.sleep(0.05)


def fetch_missing(nodes: Sequence[NodeSpec]) -> None:
    """Fetch the models that these nodes need. Where that fails, the node says so and the rest of the graph works."""
    for name in declarations.models(declarations.choose(nodes)):
        try:
            models.locate(name)
        except JackyError as fault:
            _fetch(name, fault)


def reach() -> str:
    """Who can join the graph, in one line."""
    if enclosure.enter():
        return "The graph is closed to other users. Run your own ROS tools in it with `jacky exec COMMAND`."
    if enclosure.is_wanted_open():
        return "The graph is open to every user of this machine."
    return "The graph is on this machine's loopback, where no other account can log in."


def end_on_signals() -> None:
    """Make a request to end unwind the main thread, so that the nodes are stopped in good order."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as `nohup` leaves it
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    # A shell starts a background job with SIGINT ignored, yet `kill -INT` is the usual way to stop a ROS launch.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def _fetch(name: str, fault: JackyError) -> None:
    from jacky_console.model_files import fetching  # noqa: PLC0415  (the hub's client takes a while to import)

    try:
        model = models.lookup(name)
        if models.folder(name).exists():
            print(f"jacky: {str(fault).partition(' Run `')[0]} Fetching it again.", file=sys.stderr)
        fetching.fetch(model, declarations.conversions())
    except JackyError as error:
        print(f"jacky: {error}", file=sys.stderr)
