"""The camera's pictures, for as long as the owner watches and `allow_camera` permits it."""

import asyncio
import contextlib
import json
from asyncio.subprocess import Process
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from rcl_interfaces.srv import GetParameters

from jacky_console.page import programs
from jacky_console.page.graph import Graph
from jacky_console.page.refusals import UnavailableError
from jacky_console.page.visitor import Anyone
from jacky_perception import settings

CHECK_SECONDS = 0.5
STALE_SECONDS = 3.0
RETRY_SECONDS = 10.0
IDLE_SECONDS = 30.0
"""A page that asks for no picture in this time is not watching."""

_TOPICS = (settings.COLOR_TOPIC, settings.DEPTH_TOPIC, settings.INFO_TOPIC)


class Sight:
    """All who watch share one viewfinder. Each asks for the next picture, so a slow page only sees fewer."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._watchers: set[asyncio.Event] = set()
        self._newest = ""
        self._task: asyncio.Task[None] | None = None

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        if not self._watchers:
            self._state("waiting")
            self._task = asyncio.create_task(self._run())
        self._watchers.add(fresh := asyncio.Event())
        fresh.set()
        try:
            with contextlib.suppress(WebSocketDisconnect, TimeoutError):
                while (await asyncio.wait_for(socket.receive(), IDLE_SECONDS))["type"] != "websocket.disconnect":
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(fresh.wait(), 1)
                    fresh.clear()
                    await socket.send_text(self._newest)
        finally:
            self._watchers.discard(fresh)
            if not self._watchers and self._task:
                self._task.cancel()
                self._newest = ""

    async def _run(self) -> None:
        while True:
            if isinstance(topics := await self._topics(), str):
                self._state(topics)
            else:
                self._state("waiting")
                async with programs.running("jacky_console.page.viewfinder", self._graph.namespace, *topics) as process:
                    showing = asyncio.create_task(self._show(process))
                    try:
                        while not showing.done() and await self._topics() == topics:
                            await asyncio.sleep(CHECK_SECONDS)
                    finally:
                        showing.cancel()
                        await asyncio.wait([showing])
                    self._state("waiting" if showing.cancelled() else "broken")
                if not showing.cancelled():
                    await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(CHECK_SECONDS)

    async def _show(self, process: Process) -> None:
        assert process.stdout
        while True:
            try:
                if not (line := await asyncio.wait_for(process.stdout.readline(), STALE_SECONDS)):
                    return
                self._offer(line.decode())
            except TimeoutError:
                self._state("waiting")

    async def _topics(self) -> list[str] | str:
        """Those of colour, depth and calibration; or else the reason to show nothing."""
        running = self._graph.nodes()
        if "bodies" not in running:
            return "absent"
        try:
            allowed, *topics = await self._values("bodies", settings.ALLOW_CAMERA, *_TOPICS)
            gates = [allowed, *(await self._values("kinect", settings.ALLOW_CAMERA) if "kinect" in running else ())]
        except UnavailableError:
            return "absent"
        if not all(gate.bool_value for gate in gates):
            return "forbidden"
        names = [topic.string_value for topic in topics]
        return names if any(map(self._graph.publishers, (names[0], settings.RAW_BODIES))) else "absent"

    async def _values(self, node: str, *wanted: Any) -> list[Any]:
        request = GetParameters.Request(names=[setting.name for setting in wanted])
        return list((await self._graph.call(node, GetParameters, f"{node}/get_parameters", request, 5)).values)

    def _state(self, state: str) -> None:
        self._offer(json.dumps({"state": state}))

    def _offer(self, text: str) -> None:
        self._newest = text
        for fresh in self._watchers:
            fresh.set()


def routes(graph: Graph) -> APIRouter:
    router, sight = APIRouter(), Sight(graph)

    @router.websocket("/sight")
    async def watch(socket: WebSocket, visitor: Anyone) -> None:
        await (sight.serve(socket) if visitor.is_owner else socket.close())

    return router
