"""The links of the running graph's page."""

from typing import TextIO

import segno
from std_srvs.srv import Trigger

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_console.graph.client import Client
from jacky_console.page import capabilities

NODE = "page"


def owner_link(client: Client) -> str:
    """Raises `JackyError` if the graph has no page. Show it to the owner, and keep it out of every log."""
    address, owner = _running(client)
    return f"{address}/{owner}/"


def by_proxy(proxy_host: str) -> str:
    """The owner's link for another device; empty with no proxy."""
    host, known = proxy_host.lower().removeprefix("https://").strip("/"), capabilities.read()
    return f"https://{host}/{known.owner}/" if host and known else ""


def qr_rows(link: str) -> list[str]:
    """A 1 for each dark module, with the quiet zone."""
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix_iter()]


def announcement(link: str, stream: TextIO) -> str:
    """The link opens everything, so it stays out of a file, a pipe and systemd's journal."""
    return f"Page: {link}" if stream.isatty() else "`jacky page` prints the link to the page."


def new_guest_link(client: Client, guest: str) -> str:
    address, _ = _running(client)
    return f"{address}/{capabilities.add_guest(guest)}/"


def _running(client: Client) -> tuple[str, str]:
    """The page's address, which opens nothing and so may travel over ROS, and the owner's capability."""
    client.wait_for(NODE)
    answer = client.call(Trigger, f"{NODE}/address", Trigger.Request())
    if not answer.success:
        raise JackyError(answer.message)
    if not (known := capabilities.read()):
        raise JackyError(f"The running Jacky does not live in {paths.home()}. Give this command the same JACKY_HOME.")
    return answer.message, known.owner
