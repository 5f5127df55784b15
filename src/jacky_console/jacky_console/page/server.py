"""An HTTP server on loopback, with an event loop on a thread of its own."""

import asyncio
import contextlib
import socket
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from jacky_console.page.settings import LOOPBACK

MAX_CONNECTIONS = 256
MAX_SOCKET_MESSAGE = 4096  # bytes; the most that a browser sends there is a frame of sound
STOP_SECONDS = 5.0

Work = Coroutine[Any, Any, None]


def listen(wanted: int, last: int) -> socket.socket:
    """On the port that is wanted, else on the last one, else on any."""
    for port in filter(None, (wanted, last)):
        with contextlib.suppress(OSError):
            return socket.create_server((LOOPBACK, port))
    return socket.create_server((LOOPBACK, 0))


class Server:
    def __init__(self, listener: socket.socket) -> None:
        self.loop = asyncio.new_event_loop()
        self._listener = listener

    def start(self, app: ASGIApp, beside: Callable[[], Work]) -> None:
        """Serve the app, and run `beside` for as long."""
        config = uvicorn.Config(
            app,
            http="h11",
            ws="websockets-sansio",
            lifespan="off",
            # Every path holds a capability, and uvicorn logs a socket's path even with no access log.
            log_config=None,
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
            ws_max_size=MAX_SOCKET_MESSAGE,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, args=(beside,), name="page", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def submit(self, work: Work) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    def stop(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(STOP_SECONDS)

    def _run(self, beside: Callable[[], Work]) -> None:
        async def serve() -> None:
            async with asyncio.TaskGroup() as tasks:
                side = tasks.create_task(beside())
                await self._uvicorn.serve([self._listener])
                side.cancel()

        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(serve())
