"""What the graph says unasked, passed on to each open page: its own workspace's chat, and the nodes' health."""

import asyncio
import contextlib
import json
import time
from dataclasses import asdict
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from jacky_msgs.msg import Speech, Transcript, Turn, Verdict
from jacky_msgs.srv import RecentTurns
from rcl_interfaces.msg import ParameterEvent
from starlette.websockets import WebSocket, WebSocketDisconnect

from jacky_common.errors import JackyError
from jacky_common.files import forgetting, paths
from jacky_common.lifecycle import lives
from jacky_common.ros.peers import Peers
from jacky_console.graph import node_states
from jacky_console.page import capabilities
from jacky_console.page.chat import Chat, News
from jacky_console.page.graph import CORTEX_STOPPED, Graph
from jacky_console.page.refusals import UnavailableError
from jacky_console.page.roll_call import RollCall
from jacky_console.page.visitor import Visitor

MAX_BACKLOG = 1000
"""Messages. A page that is further behind is dropped, and starts afresh when it has reconnected."""
GUESTS_NODES = ("cortex", "guard", "memory")
TICK_SECONDS = 0.5
MATCH_SECONDS = 5.0
"""Until then a subscription may still miss messages."""
BEAT_SECONDS = 10.0
"""The longest silence on a socket. A script cannot see pings, and must be able to tell that a tunnel has died."""
ROLL_CALL_SECONDS = 30.0
"""How long reports are read at the start, to learn which nodes belong to the graph."""


class Live:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._roll_call = RollCall(graph.namespace)
        self._began = time.monotonic()
        self._run = {"page": time.time(), "launcher": lives.launched_at()}
        self._has_caught_up = False
        self._nodes: dict[str, dict[str, Any]] = {}
        self._chats: dict[str, Chat] = {}
        self._pages: dict[asyncio.Queue[News], Visitor] = {}
        self._diagnostics: asyncio.Task[Any] | None = None
        self._cortex: Peers = frozenset()
        self.chat(paths.OWNER)

    def chat(self, workspace: str) -> Chat:
        """A guest's is kept from their first visit."""
        if workspace not in self._chats:
            self._chats[workspace] = Chat(partial(forgetting.epoch, workspace), partial(self.tell, workspace))
        return self._chats[workspace]

    def keeps(self, workspace: str, chat: Chat) -> bool:
        """False once a guest's link has been revoked."""
        return self._chats.get(workspace) is chat

    def obey_epochs(self) -> None:
        for chat in self._chats.values():
            chat.obey_epoch()

    def tell(self, workspace: str, news: News) -> None:
        for backlog, visitor in self._pages.items():
            if visitor.workspace == workspace and backlog.qsize() <= MAX_BACKLOG:
                backlog.put_nowait(news)

    async def serve(self, socket: WebSocket, visitor: Visitor) -> None:
        await socket.accept()
        chat = self.chat(visitor.workspace)
        chat.obey_epoch()
        backlog: asyncio.Queue[News] = asyncio.Queue()
        backlog.put_nowait(chat.whole() | {"run": self._run})
        self._pages[backlog] = visitor
        sending = asyncio.create_task(self._send(socket, backlog, visitor))
        try:
            await self._look_at_nodes()
            backlog.put_nowait(self._health_for(visitor))
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            del self._pages[backlog]
            sending.cancel()

    async def run(self) -> None:
        for kind, topic, take in (
            (Speech, "speech", Chat.sentence),
            (Verdict, "verdicts", Chat.verdict),
            (Turn, "turns", self.finish),
        ):
            await self._graph.follow(kind, topic, partial(self._route, take))
        await self._graph.follow(Transcript, "transcript", self._on_transcript)
        await self._graph.follow(ParameterEvent, "/parameter_events", self._on_parameters)
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.obey_epochs()  # in case memory died before it could say so
            self._drop_revoked_chats()
            self._end_orphaned_turns()
            self.chat(paths.OWNER).unflag(lambda bag: not (paths.bags_dir(paths.OWNER) / bag).exists())
            await self._look_at_nodes()
            await self._catch_up()

    def finish(self, chat: Chat, turn: Turn, key: str = "") -> None:
        if turn.error_code == Turn.NO_MODEL and turn.workspace != paths.OWNER:
            turn.error_msg = "Jacky's language model is not working."  # the cause may name its file
        chat.finish(turn, key)

    async def _catch_up(self) -> None:
        """With what rang before this node was listening."""
        if not self._has_caught_up and self._graph.offers("cortex/rings"):
            with contextlib.suppress(UnavailableError):
                for turn in (
                    await self._graph.call("cortex", RecentTurns, "cortex/rings", RecentTurns.Request(), 2)
                ).turns:
                    self.chat(paths.OWNER).finish(turn)
                self._has_caught_up = time.monotonic() > self._began + MATCH_SECONDS

    async def _send(self, socket: WebSocket, backlog: asyncio.Queue[News], visitor: Visitor) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # both say that the socket has closed
            while backlog.qsize() <= MAX_BACKLOG:
                try:
                    news = await asyncio.wait_for(backlog.get(), BEAT_SECONDS)
                except TimeoutError:
                    news = {"type": "beat"}
                await socket.send_text(visitor.screened(json.dumps(news, ensure_ascii=False)))
            await socket.close()

    def _route(self, take: Any, message: Any) -> None:
        if chat := self._chats.get(message.workspace or paths.OWNER):
            take(chat, message)

    def _on_transcript(self, transcript: Transcript) -> None:
        if transcript.kind == Transcript.FINAL and transcript.text and not transcript.workspace:
            self.chat(paths.OWNER).heard(transcript)

    def _on_parameters(self, event: ParameterEvent) -> None:
        if event.changed_parameters and (event.node.rpartition("/")[0] or "/") == self._graph.namespace:
            self.tell(paths.OWNER, {"type": "settings"})

    def _on_diagnostics(self, report: DiagnosticArray) -> None:
        self._roll_call.hear(report, time.monotonic())

    def _drop_revoked_chats(self) -> None:
        if len(self._chats) > 1:
            with contextlib.suppress(JackyError):
                guests = known.guests if (known := capabilities.read()) else {}
                for workspace in self._chats.keys() - {paths.OWNER, *map(capabilities.workspace_of, guests)}:
                    del self._chats[workspace]

    async def _look_at_nodes(self) -> None:
        """Twenty reports a second are not worth reading while no page is open."""
        wanted = self._pages or time.monotonic() < self._began + ROLL_CALL_SECONDS
        if wanted and not self._diagnostics:
            self._roll_call.listen_from(time.monotonic())
            self._roll_call.expected |= node_states.launched(self._graph.namespace)
            self._diagnostics = asyncio.create_task(
                self._graph.follow(DiagnosticArray, "/diagnostics", self._on_diagnostics)
            )
        elif not wanted and self._diagnostics:
            following, self._diagnostics = self._diagnostics, None
            await self._graph.unfollow(await following)
        if self._pages and (nodes := await self._states()) != self._nodes:
            self._nodes = nodes
            for backlog, visitor in self._pages.items():
                backlog.put_nowait(self._health_for(visitor))

    async def _states(self) -> dict[str, dict[str, Any]]:
        health, expected = self._roll_call.health(self._graph.nodes(), time.monotonic()), set(self._roll_call.expected)
        states = await asyncio.to_thread(node_states.states, self._graph.namespace, health, expected)
        return {name: asdict(state) for name, state in states.items()}

    def _end_orphaned_turns(self) -> None:
        before, self._cortex = self._cortex, self._graph.publishers("turns")
        for chat in self._chats.values() if before - self._cortex or not self._cortex else ():
            for exchange in chat.under_way():
                chat.fail(exchange.key, CORTEX_STOPPED)

    def _health_for(self, visitor: Visitor) -> News:
        if visitor.is_owner:
            return {"type": "health", "nodes": self._nodes}
        needed = {name: {**node, "troubles": {}} for name, node in self._nodes.items() if name in GUESTS_NODES}
        return {"type": "health", "nodes": needed}
