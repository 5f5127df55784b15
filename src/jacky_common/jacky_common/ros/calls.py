"""Service calls with a deadline, for worker threads and clients. Never use them in a callback."""

import threading
import time
from contextlib import suppress
from typing import Any

from rclpy.node import Node

from jacky_common.errors import JackyError
from jacky_common.ros import peers

LOOK_SECONDS, APPEAR_SECONDS = 0.25, 5.0


def outcome(future: Any, seconds: float) -> Any:
    """The result of an rclpy future that another thread's executor completes."""
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    if not future.done() and not done.wait(seconds):
        raise TimeoutError
    return future.result()


def call(client: Any, request: Any, seconds: float, node: Node | None = None) -> Any:
    """One call, never repeated. `ConnectionError`: it was not sent. `TimeoutError`: it may or may not have run.

    Given the client's `node`, it also gives up once the server that got the request has died.
    """
    deadline = time.monotonic() + seconds
    if not client.wait_for_service(timeout_sec=seconds):
        raise ConnectionError(f"nobody offers {client.srv_name}")
    deadline = max(deadline, time.monotonic() + seconds / 2)
    servers = peers.servers(node, client.srv_name) if node else None
    future = client.call_async(request)
    cause = f"did not answer in {seconds:g} s"
    while (left := deadline - time.monotonic()) > 0:
        with suppress(TimeoutError):
            return outcome(future, min(left, LOOK_SECONDS) if servers else left)
        if node and servers and not servers & peers.servers(node, client.srv_name):
            cause = "stopped before it had answered"
            break
    client.remove_pending_request(future)
    raise TimeoutError(f"{client.srv_name} {cause}")


def answer(client: Any, request: Any, seconds: float, node: Node) -> Any:
    """`call`, for a caller that only reports what went wrong: it raises `JackyError`, also for an `error_msg`."""
    if not client.wait_for_service(timeout_sec=APPEAR_SECONDS):
        raise JackyError(f"Nothing offers {client.srv_name}.")
    try:
        response = call(client, request, seconds, node)
    except (ConnectionError, TimeoutError) as error:
        raise JackyError(f"{error}.") from None
    if error_msg := getattr(response, "error_msg", ""):
        raise JackyError(error_msg)
    return response


def nodes_offering(node: Node, service: str) -> list[str]:
    """The names of the nodes in exactly this node's namespace that offer `~/<service>`."""
    namespace = node.get_namespace()
    names = {name for name, space in node.get_node_names_and_namespaces() if space == namespace}
    return sorted(name for name in names if node.count_services(f"{namespace.rstrip('/')}/{name}/{service}"))
