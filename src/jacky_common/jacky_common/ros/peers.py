"""Who is at the other end of a topic or a service, by DDS id. A respawned node has the same name, but a new id.

A process that was killed stays listed for a moment, and one that is paused stays for good.
"""

from collections.abc import Iterable
from typing import Any

from rclpy.node import Node

Peers = frozenset[bytes]


def publishers(node: Node, topic: str) -> Peers:
    return _ids(node.get_publishers_info_by_topic(topic))


def subscribers(node: Node, topic: str) -> Peers:
    return _ids(node.get_subscriptions_info_by_topic(topic))


def servers(node: Node, service: str) -> Peers:
    """On DDS a server is the publisher of the service's topic of replies."""
    return _ids(node.get_publishers_info_by_topic(f"rr{node.resolve_service_name(service)}Reply", no_mangle=True))


def _ids(endpoints: Iterable[Any]) -> Peers:
    return frozenset(bytes(endpoint.endpoint_gid) for endpoint in endpoints)
