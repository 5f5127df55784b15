"""A tab as Jacky's microphone and loudspeaker. Its sound takes the same way as the sound card's."""

import asyncio
import contextlib
import secrets
from array import array
from collections import deque

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from jacky_msgs.msg import Period

from jacky_console.page.graph import Graph
from jacky_console.page.visitor import Anyone

TO_AUDIO, FROM_AUDIO = "audio/remote/in", "audio/remote/out"
FRAME_BYTES = 3072
"""32 ms of 16-bit samples at 48 kHz."""
MAX_BACKLOG = 16  # frames
NO_AUDIO, REPLACED = 4404, 4409
"""The codes with which the socket is closed."""


def routes(graph: Graph) -> APIRouter:
    router = APIRouter()

    @router.websocket("/voice")
    async def exchange(socket: WebSocket, visitor: Anyone) -> None:
        if not visitor.is_owner:
            return await socket.close()
        await socket.accept()
        if not graph.publishers(FROM_AUDIO):
            return await socket.close(NO_AUDIO)
        device, backlog, fresh = secrets.token_hex(8), deque[bytes](maxlen=MAX_BACKLOG), asyncio.Event()

        def take(period: Period) -> None:
            if period.device == device:
                backlog.append(bytes(period.samples))
                fresh.set()

        async def play() -> None:
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # both say that the socket has closed
                while await fresh.wait():
                    fresh.clear()
                    while backlog:
                        await (socket.send_bytes(sound) if (sound := backlog.popleft()) else socket.close(REPLACED))

        microphone, loudspeaker = await graph.publisher(Period, TO_AUDIO), await graph.follow(Period, FROM_AUDIO, take)
        playing = asyncio.create_task(play())
        try:
            while len(heard := (await socket.receive()).get("bytes") or b"") == FRAME_BYTES:
                microphone.publish(Period(device=device, samples=array("h", heard)))
        finally:
            playing.cancel()
            microphone.publish(Period(device=device))
            await graph.unfollow(loudspeaker)

    return router
