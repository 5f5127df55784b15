"""Service calls with a deadline, for worker threads and clients. Never use them in a callback."""

import threading
import time
from typing import Any

from rclpy.node import Node


def outcome(future: Any, seconds: float) -> Any:
    """The result of an rclpy future that another thread's executor completes."""
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    if not future.done() and not done.wait(seconds):
        raise TimeoutError
    return future.result()


def call(client: Any, request: Any, seconds: float) -> Any:
    """One call, never repeated. `ConnectionError`: it was not sent. `TimeoutError`: it may or may not have run."""
    deadline = time.monotonic() + seconds
    if not client.wait_for_service(timeout_sec=seconds):
        raise ConnectionError(f"nobody offers {client.srv_name}")
    future = client.call_async(request)
    try:
        return outcome(future, max(deadline - time.monotonic(), seconds / 2))
    except TimeoutError:
        client.remove_pending_request(future)
        raise TimeoutError(f"{client.srv_name} did not answer in {seconds:g} s") from None


def nodes_offering(node: Node, service: str) -> list[str]:
    """The names of the nodes in exactly this node's namespace that offer `~/<service>`."""
    namespace = node.get_namespace()
    names = {name for name, space in node.get_node_names_and_namespaces() if space == namespace}
    return sorted(name for name in names if node.count_services(f"{namespace.rstrip('/')}/{name}/{service}"))
