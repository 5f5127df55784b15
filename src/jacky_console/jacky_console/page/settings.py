"""The page node's settings."""

import errno
import socket

from jacky_common.errors import JackyError
from jacky_common.settings import AnySetting, Setting

LOOPBACK = "127.0.0.1"


def _check_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        cause = "is taken" if error.errno == errno.EADDRINUSE else "cannot be had"
        raise JackyError(f"Port {port} {cause}. Give another from 1024 to 65535, or 0 for a free one.") from None


PORT = Setting(
    "port",
    8765,
    "The page's port on 127.0.0.1; 0 takes a free one. The link changes.",
    (0, 65535),
    needs_restart=True,
    check=_check_port,
)
PROXY_HOST = Setting(
    "proxy_host", "", "The name under which an HTTPS proxy of yours offers the page, such as jacky.example.net."
)
SET_UP = Setting("set_up", False, "The first steps are done, so the page no longer begins with them.")

PAGE: tuple[AnySetting, ...] = (PORT, PROXY_HOST, SET_UP)
