"""Tells whoever starts Jacky where its page is."""

import os
import sys
from contextlib import suppress

from jacky_common.errors import JackyError
from jacky_console.client import Client
from jacky_console.page import link


def show_link(client: Client) -> None:
    """The link opens everything, so it is kept out of systemd's journal. A page that is down says why itself."""
    stream = os.fstat(2)
    if os.environ.get("JOURNAL_STREAM") != f"{stream.st_dev}:{stream.st_ino}":
        with suppress(JackyError):
            print(f"Page: {link.owner_link(client)}", file=sys.stderr)
