"""A command's connection to the running graph."""

import argparse
import contextlib
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Collection
from typing import Any, Self

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions

from jacky_common.errors import JackyError
from jacky_common.isolation import dds
from jacky_common.lifecycle.health import SILENT_SECONDS, Health, reports
from jacky_common.node import NAMESPACE
from jacky_common.ros import calls, qos
from jacky_common.ros.goals import GoalClient
from jacky_common.settings import Value
from jacky_console.graph import addresses
from jacky_console.launcher import roster

APPEAR_SECONDS = 10.0
"""Without `--wait`, how long a command looks for a node of which there is no sign."""
LOAD_SECONDS = 600.0
"""Without `--wait`, how long a command waits for a node that it needs, if that node is silent or keeps crashing."""
QUIET_SECONDS = 60.0
"""How long a command waits for such a node before it says why."""
OPTIONAL_SECONDS = 90.0
"""The same, for a node that it can do without."""
LEAST_SECONDS = 2.0
"""The shortest wait, since discovery alone takes a moment."""
ROUND_SECONDS = 0.7
"""Time enough for every node to report once."""
_WAIT = f"how long to wait for the graph (default: {APPEAR_SECONDS:g}, and longer for one that is starting)"


def add_options(parser: argparse.ArgumentParser, *, wait: str | None = _WAIT) -> None:
    """`wait` is the help of `--wait`, or None for a command that has nothing to wait for."""
    if wait:
        parser.add_argument("--wait", type=_seconds, metavar="SECONDS", help=wait)
    parser.add_argument("--json", action="store_true", help="print JSON Lines only")
    parser.add_argument("--namespace", default=NAMESPACE, help="the graph's namespace (default: %(default)s)")


def emit(record: object) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


class Client:
    """A hidden node in the graph's namespace, spun on a thread of its own."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.namespace = addresses.namespace(arguments.namespace)
        self._wait: float | None = arguments.wait
        self._reports: dict[str, tuple[float, Health]] = {}
        self._services: dict[str, Any] = {}
        self._closing = threading.Event()
        self._passed_over: set[str] = set()
        self._first_heard: float | None = None
        self._found_by_cortex: set[str] | None = None

    def __enter__(self) -> Self:
        dds.keep_private()
        self._context = rclpy.Context()
        rclpy.init(
            args=dds.QUIET,
            context=self._context,
            domain_id=addresses.domain(),
            signal_handler_options=SignalHandlerOptions.NO,
        )
        self.node = dds.create_node(
            f"_console_{os.getpid()}",
            namespace=self.namespace,
            context=self._context,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self.node.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.STREAM)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._thread = threading.Thread(target=self._spin, name="client", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._executor.wake()
        self._thread.join()
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.shutdown()

    def health(self) -> dict[str, Health]:
        """The nodes of this namespace that are reporting now."""
        now = time.monotonic()
        return {name: last for name, (heard, last) in self._reports.copy().items() if now - heard < SILENT_SECONDS}

    def discovered(self) -> set[str]:
        """The names of the nodes that ROS knows of in this namespace."""
        return {name for name, space in self.node.get_node_names_and_namespaces() if space == self.namespace}

    def follow(self, kind: Any, topic: str, callback: Callable[[Any], object]) -> None:
        """Subscribe to a stream. A callback that finds standard output closed leaves that to the main thread."""

        def deliver(message: Any) -> None:
            with contextlib.suppress(BrokenPipeError):
                callback(message)

        self.node.create_subscription(kind, topic, deliver, qos.STREAM)

    def wait_for(self, *nodes: str) -> None:
        """Wait until each of these nodes is ready or has said why it cannot be.

        No limit suits the first start on every machine, so a node has as long as it reports. One that hangs fails.
        """
        late = self._wait_out(lambda: nodes, time.monotonic(), QUIET_SECONDS)
        if late and self._wait is None and self._is_coming(late[0]):
            print(f"jacky: The node {late[0]} is still loading. A first start takes minutes.", file=sys.stderr)
            restarts = {name: health.restarts for name, health in self.health().items()}
            while late := self._wait_out(lambda: nodes, time.monotonic(), LOAD_SECONDS):
                health = self.health().get(late[0])
                if health is None or health.restarts > restarts.get(late[0], 0):
                    break
        if late:
            raise self._absent(late[0])

    def wait_for_graph(self, *needed: str) -> None:
        """Wait for the nodes that are needed, and for a while for all others. One that is late is not awaited twice."""

        def others() -> set[str]:
            return ({*self.health(), *roster.claimed(self.namespace)} or {"cortex"}) - self._passed_over

        began = time.monotonic()
        self.wait_for(*needed)
        late = self._wait_out(others, began, OPTIONAL_SECONDS)
        if late and not self.health():
            raise self._absent(late[0])
        for name in late:
            print(f"jacky: The node {name} is not ready; going on without it.", file=sys.stderr)
        self._passed_over.update(late)
        if not roster.claimed(self.namespace) and self._first_heard:
            # Under `ros2 launch` no roster says which nodes there are, so give each its turn to report.
            time.sleep(max(self._first_heard + ROUND_SECONDS - time.monotonic(), 0))
        if "cortex" in needed:  # or the first request could find no tool
            deadline = time.monotonic() + APPEAR_SECONDS
            while self._cortex_lacks_a_provider() and time.monotonic() < deadline:
                time.sleep(0.05)

    def action(self, kind: Any, name: str) -> Any:
        """An action client, made on the spinning thread: rclpy shows it to the executor before it is complete."""
        return calls.outcome(self._executor.create_task(GoalClient, self.node, kind, name), APPEAR_SECONDS)

    def offers(self, kind: Any, service: str, seconds: float = 0.0) -> bool:
        if service not in self._services:
            self._services[service] = self.node.create_client(kind, service)
        return bool(self._services[service].wait_for_service(timeout_sec=max(seconds, LEAST_SECONDS)))

    def call(self, kind: Any, service: str, request: Any, seconds: float = 30.0) -> Any:
        """Call a service once. `seconds` is for the answer; `--wait` is for the service to appear."""
        if not self.offers(kind, service, APPEAR_SECONDS if self._wait is None else self._wait):
            raise JackyError(f"Nothing offers {service} in {self.namespace}. Start Jacky with `jacky run`.")
        try:
            return calls.call(self._services[service], request, seconds, self.node)
        except (ConnectionError, TimeoutError) as error:
            raise JackyError(f"{error}.") from None

    def set_setting(self, node: str, name: str, value: Value) -> None:
        """Have a node change and save a setting. The value must have the setting's type."""
        request = SetParameters.Request(parameters=[Parameter(name, value=value).to_parameter_msg()])
        result = self.call(SetParameters, f"{node}/set_parameters", request).results[0]
        if not result.successful:
            raise JackyError(f"{node} refused {name}: {result.reason}")

    def no_graph(self) -> JackyError:
        return JackyError(
            f"No graph is running in {self.namespace} on ROS domain {addresses.domain()}. Start one with `jacky run`."
        )

    def _wait_out(self, wanted: Callable[[], Collection[str]], began: float, loading: float) -> list[str]:
        """The nodes that are still not settled when patience ends. One that is starting has `loading` seconds."""
        while True:
            health = self.health()
            late = [name for name in wanted() if name not in health or not (health[name].ready or health[name].failed)]
            if self._wait is not None:
                patience = max(self._wait, LEAST_SECONDS)
            else:
                patience = loading if any(map(self._is_coming, late)) else APPEAR_SECONDS
            if not late or time.monotonic() - began > patience:
                return late
            time.sleep(0.05)

    def _is_coming(self, node: str) -> bool:
        return node in self.health() or node in roster.claimed(self.namespace)

    def _cortex_lacks_a_provider(self) -> bool:
        found = self._found_by_cortex
        return found is not None and not found.issuperset(calls.nodes_offering(self.node, "list_tools"))

    def _absent(self, node: str) -> JackyError:
        if self._is_coming(node):
            return JackyError(f"The node {node} is still starting. Try again, or give a longer --wait.")
        if self.health():
            return JackyError(f"The graph in {self.namespace} runs without the node {node}.")
        return self.no_graph()

    def _on_health(self, message: DiagnosticArray) -> None:
        for name, health in reports(message, self.namespace).items():
            self._first_heard = self._first_heard or time.monotonic()
            self._reports[name] = (time.monotonic(), health)
        for status in message.status:
            if status.name == f"{self.namespace.rstrip('/')}/cortex/providers":
                self._found_by_cortex = {name for pair in status.values for name in pair.value.split()}

    def _spin(self) -> None:
        while not self._closing.is_set():
            self._executor.spin_once(timeout_sec=0.2)


def _seconds(given: str) -> float:
    try:
        if 0 <= (seconds := float(given)) <= 86_400:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of seconds from 0 to 86400, not {given[:60]!r}")
