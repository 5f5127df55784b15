"""One run of an MCP server, or one session with it, for callers on threads."""

import logging
import os
import threading
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from typing import Any, TextIO, TypeVar

import anyio
import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from jacky_tools.connections.records import McpServer

START_SECONDS, LIST_SECONDS = 90.0, 3.0
MAX_TOOLS = 500
_MAX_PAGES = 50

T = TypeVar("T")

for _library in ("mcp", "httpx2", "httpcore2"):  # they would log addresses, and the lines that they cannot parse
    logging.getLogger(_library).addHandler(logging.NullHandler())
    logging.getLogger(_library).propagate = False


class Session:
    """The server gets no way to ask for a model's words, the user's input, or folders."""

    def __init__(self, config: McpServer) -> None:
        self.complaint = ""
        """The last line of the server's standard error, which goes to no log."""
        self._config = config
        self._stack = ExitStack()
        self._portal = self._stack.enter_context(start_blocking_portal())
        self._client: Client | None = None

    def open(self) -> None:
        self._client = self._portal.start_task(self._hold)[1]

    def tools(self) -> list[types.Tool]:
        async def listing(client: Client) -> list[types.Tool]:
            found, cursor = list[types.Tool](), None
            for _ in range(_MAX_PAGES):
                page = await client.list_tools(cursor=cursor)
                found += page.tools
                if not (cursor := page.next_cursor):
                    break
            return found[:MAX_TOOLS]

        return self._run(listing, LIST_SECONDS)

    def call(self, tool: str, arguments: dict[str, Any], seconds: float) -> types.CallToolResult:
        return self._run(lambda client: client.call_tool(tool, arguments), seconds)

    def close(self) -> None:
        with suppress(RuntimeError):  # another thread has closed it
            self._portal.call(self._portal.stop, True)
        self._stack.close()

    def _run(self, work: Callable[[Client], Awaitable[T]], seconds: float) -> T:
        async def timed() -> T:
            assert self._client
            with anyio.fail_after(seconds):
                return await work(self._client)

        return self._portal.call(timed)

    async def _hold(self, *, task_status: Any) -> None:
        config = self._config
        # No proxy of the environment's: Jacky contacts only what the owner has named.
        async with httpx2.AsyncClient(headers=config.headers, timeout=START_SECONDS, trust_env=False) as http:
            with self._errors() as errors:
                if config.url:
                    transport = streamable_http_client(config.url, http_client=http, keep_open_on_network_error=True)
                else:
                    command = StdioServerParameters(
                        command=config.command, args=config.args, env=config.env, cwd=config.cwd or None
                    )
                    transport = stdio_client(command, errors)
                client = Client(transport, read_timeout_seconds=START_SECONDS, cache=None, validate_tool_results=False)
                async with client:
                    task_status.started(client)
                    await anyio.sleep_forever()

    def _errors(self) -> TextIO:
        ours, theirs = os.pipe()

        def read() -> None:
            with os.fdopen(ours, encoding="utf-8", errors="replace") as lines:
                while line := lines.readline(2_000):
                    self.complaint = line.strip() or self.complaint

        threading.Thread(target=read, name="stderr", daemon=True).start()
        return os.fdopen(theirs, "w")
