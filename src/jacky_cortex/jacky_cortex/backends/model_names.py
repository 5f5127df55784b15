"""The kinds of name that the `model` setting takes."""

from pathlib import Path
from typing import Literal

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_cortex.backends.server_facts import Server

Kind = Literal["fetched", "file", "server", "script", "borrowed"]


def kind_of(name: str) -> Kind:
    if name.startswith(("http://", "https://")):
        return "server"
    if name.startswith("borrow:"):
        return "borrowed"
    if name.endswith((".yaml", ".yml")):
        return "script"
    on_hub = name.count("/") >= 2 and not name.startswith(("/", "~", ".")) and not Path(name).exists()
    return "fetched" if name in models.table() or on_hub else "file"


def check(name: str) -> None:
    """It asks no network, so a name on the hub or a server is only read."""
    known = [each.name for each in models.table().values() if "language model" in each.purpose]
    kind = kind_of(name)
    if kind == "server":
        Server(name)
    elif name and kind != "borrowed":
        is_there = (name in known or name.endswith(".gguf")) if kind == "fetched" else Path(name).expanduser().is_file()
        if not is_there:
            raise JackyError(
                f"There is no language model {name[:200]!r}. Give one of {', '.join(known)}; a GGUF file; "
                "owner/repository/file.gguf on the hub; or a local server's URL."
            )
