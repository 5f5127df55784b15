"""What every node that faces the network does: it says so, and follows the machine's addresses."""

import socket

import psutil

from jacky_common.node import JackyNode

SENSES = "senses"
"""The namespace of a robot's nodes, inside Jacky's own."""
NOTICE = "network"
"""The subject of the warning that a node faces the network."""
CHECK_SECONDS = 2.0


def face(node: JackyNode) -> None:
    """For a node that is run with `lan=True`."""
    node.warn(
        NOTICE,
        "Anyone on this network can hear, see and speak as if they stood beside the robot: "
        "network:=lan is for trusted networks only.",
    )

    def follow() -> None:
        # Fast DDS announces only the addresses that it started with, so a Wi-Fi that joins late would never be used.
        if not _addresses() <= _AT_START and not _is_linked(node):
            node.get_logger().info("This machine has a new address. Starting anew.")
            node.due_to_restart = True

    node.create_timer(CHECK_SECONDS, follow)


def _is_linked(node: JackyNode) -> bool:
    """Whether its counterpart is in sight: a node of the same name, in or around the robot's namespace."""
    spaces = {space for name, space in node.get_node_names_and_namespaces() if name == node.get_name()}
    return any(f"{space.rstrip('/')}/{SENSES}" in spaces for space in spaces)


def _addresses() -> set[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (address for name, addresses in psutil.net_if_addrs().items() if name in running for address in addresses)
    return {address.address for address in found if address.family == socket.AF_INET}


_AT_START = _addresses()
"""Read before ROS starts, so that an address which comes in between costs one restart, and is never missed."""
