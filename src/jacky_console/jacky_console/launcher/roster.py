"""Which nodes a `jacky run` on this machine answers for, known before ROS has discovered any of them.

A claim is a bound abstract Unix socket that carries no data. The kernel drops it when its holder dies, and it has the
same reach as the private DDS profile: one network namespace.
"""

import hashlib
import os
import socket
from collections.abc import Mapping
from pathlib import Path

from jacky_common.errors import JackyError


def claim(namespace: str, node: str, environment: Mapping[str, str] = os.environ) -> socket.socket:
    """Hold a node's name until the socket is closed."""
    held = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    try:
        held.bind(f"\0{_prefix(namespace, environment)}{node}")
    except OSError:
        held.close()
        raise already_running(namespace, node) from None
    return held


def claimed(namespace: str) -> set[str]:
    prefix = f"@{_prefix(namespace, os.environ)}"
    words = Path("/proc/net/unix").read_text(encoding="utf-8", errors="replace").split()
    return {word.removeprefix(prefix) for word in words if word.startswith(prefix)}


def already_running(namespace: str, node: str) -> JackyError:
    return JackyError(
        f"A graph with the node {node} is already running in {namespace}. "
        "Stop it, or give this one another namespace:= or ROS_DOMAIN_ID."
    )


def _prefix(namespace: str, environment: Mapping[str, str]) -> str:
    graph = f"{int(environment.get('ROS_DOMAIN_ID') or 0)}{namespace}"
    return f"jacky-{hashlib.sha256(graph.encode()).hexdigest()[:16]}-"  # a socket's name holds only 107 bytes
