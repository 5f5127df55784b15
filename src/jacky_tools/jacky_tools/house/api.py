"""Home Assistant's WebSocket API, for callers on threads."""

import itertools
import json
import threading
from contextlib import ExitStack
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from jacky_common.errors import JackyError
from jacky_tools.connections.records import House

ANSWER_SECONDS = 5.0
_MAX_BYTES = 64_000_000  # a large house's states


class RefusedError(JackyError):
    """Home Assistant has answered, with an error."""


class UnsentError(JackyError):
    """There is no connection, so nothing was asked."""


class Api:
    def __init__(self, house: House) -> None:
        self._house = house
        self._socket: ClientConnection | None = None
        self._ids = itertools.count(1)
        self._lock = threading.Lock()

    def ask(self, kind: str, /, **fields: Any) -> Any:
        """Never repeated. Any other `JackyError` leaves it open whether it was done."""
        with self._lock:
            socket = self._socket if self._socket and self._socket.close_code is None else self._opened()
            self._socket, number = socket, next(self._ids)
            try:
                socket.send(json.dumps({"id": number, "type": kind, **fields}))
                while (answer := json.loads(socket.recv(ANSWER_SECONDS))).get("id") != number:
                    pass
            except (OSError, WebSocketException, ValueError):
                self.close()
                raise JackyError("Home Assistant gave no answer.") from None
        if answer.get("success"):
            return answer.get("result")
        if answer["error"].get("code") == "unauthorized":
            raise RefusedError("Only an administrator's token may ask Home Assistant which entities are exposed.")
        raise RefusedError(str(answer["error"].get("message")))

    def close(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            socket.close()

    def _opened(self) -> ClientConnection:
        address = f"ws{self._house.url.removeprefix('http').rstrip('/')}/api/websocket"
        try:
            # No proxy of the environment's: Jacky contacts only what the owner has named.
            opening = connect(address, proxy=None, open_timeout=ANSWER_SECONDS, close_timeout=1, max_size=_MAX_BYTES)
            socket = ExitStack().enter_context(opening)  # `close` ends it
            if json.loads(socket.recv(ANSWER_SECONDS)).get("type") != "auth_required":
                socket.close()
                raise ValueError("that is no Home Assistant")
            socket.send(json.dumps({"type": "auth", "access_token": self._house.token}))
            is_in = json.loads(socket.recv(ANSWER_SECONDS)).get("type") == "auth_ok"
        except (OSError, WebSocketException, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error) or "no answer"
            raise UnsentError(f"Home Assistant cannot be reached at that address: {cause}.") from None
        if not is_in:
            socket.close()
            raise UnsentError("Home Assistant refuses the token. Make a long-lived one on your profile's Security tab.")
        return socket
