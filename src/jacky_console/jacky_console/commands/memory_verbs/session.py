"""One run of `jacky memory`: its calls to the memory node, and what it prints."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from jacky_msgs.srv import Curate
from rich.console import Console
from rich.progress import Progress

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.text import is_text
from jacky_console.graph.client import Client, emit

ANSWER_SECONDS = 300.0


@dataclass(frozen=True)
class Session:
    graph: Client
    arguments: argparse.Namespace

    def call(self, kind: Any, name: str, /, **fields: object) -> Any:
        if not all(is_text(value) for value in fields.values() if isinstance(value, str)):
            raise JackyError("The input is not UTF-8 text.")
        workspace = self.arguments.workspace and paths.workspace_name(self.arguments.workspace)
        request = kind.Request(workspace=workspace, **fields)
        response = self.graph.call(kind, f"memory/{name}", request, seconds=ANSWER_SECONDS)
        if response.error_code:
            raise JackyError(response.error_msg)
        return response

    def curate(self, verb: str, /, **arguments: object) -> Any:
        return json.loads(
            self.call(Curate, "curate", verb=verb, arguments=json.dumps(arguments, ensure_ascii=False)).result
        )

    def tell(self, record: object, text: str) -> None:
        if self.arguments.json:
            emit(record)
        else:  # a robot's or a file's words must not steer the terminal
            print("".join(c if c.isprintable() or c == "\n" else " " for c in text), flush=True)

    @contextmanager
    def progress(self, what: str, total: int = 0) -> Iterator[Callable[[int], None]]:
        """A bar on the terminal. Tell it how many are left; with no total it only pulses."""
        is_shown = sys.stderr.isatty() and not self.arguments.json
        with Progress(console=Console(stderr=True), transient=True, disable=not is_shown) as bar:
            task = bar.add_task(what, total=total or None)
            yield lambda left: bar.update(task, completed=max(total - left, 0))
