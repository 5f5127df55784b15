"""The ROS graph as the page's event loop sees it. Whatever changes the node is done on the executor's thread."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from action_msgs.msg import GoalStatus
from jacky_msgs.action import Ask
from rclpy.node import Node

from jacky_common.ros import peers, qos
from jacky_common.ros.goals import GoalClient
from jacky_console.page.refusals import UnavailableError

APPEAR_SECONDS = 3.0
ANSWER_SECONDS = 30.0
CHECK_SECONDS = 1.0
"""How often a call under way is checked for a node that has died."""
CORTEX_STOPPED = "The cortex stopped before it had answered. Anything that it had done stays done."


class Graph:
    """Make it before the node spins."""

    def __init__(self, node: Node, loop: asyncio.AbstractEventLoop) -> None:
        self.namespace = node.get_namespace()
        self._node, self._loop = node, loop
        self._clients: dict[str, Any] = {}
        self._publishers: dict[str, Any] = {}
        self._ask: Any = GoalClient(node, Ask, "ask")

    def nodes(self) -> set[str]:
        """Those that ROS knows of in this namespace, less the hidden ones of commands."""
        found = self._node.get_node_names_and_namespaces()
        return {name for name, space in found if space == self.namespace and not name.startswith("_")}

    def offers(self, service: str) -> bool:
        return bool(self._node.count_services(self._node.resolve_service_name(service)))

    def publishers(self, topic: str) -> peers.Peers:
        return peers.publishers(self._node, topic)

    async def follow(self, kind: Any, topic: str, callback: Callable[[Any], object]) -> Any:
        return await self._run(lambda: self._node.create_subscription(kind, topic, self._here(callback), qos.STREAM))

    async def publisher(self, kind: Any, topic: str) -> Any:
        if topic not in self._publishers:
            self._publishers[topic] = await self._run(lambda: self._node.create_publisher(kind, topic, qos.STREAM))
        return self._publishers[topic]

    async def unfollow(self, subscription: Any) -> None:
        await self._run(lambda: self._node.destroy_subscription(subscription))

    async def call(self, node: str, kind: Any, service: str, request: Any, seconds: float = ANSWER_SECONDS) -> Any:
        """One call to a service of that node, never repeated."""
        client = await self._run(lambda: self._client(kind, service))
        await self._appeared(node, client.service_is_ready)
        servers = peers.servers(self._node, client.srv_name)
        pending, answer = await self._begin(lambda: client.call_async(request))
        deadline = self._loop.time() + seconds
        try:
            while self._loop.time() < deadline:
                if (await asyncio.wait([answer], timeout=min(seconds, CHECK_SECONDS)))[0]:
                    return answer.result()
                if servers and not servers & peers.servers(self._node, client.srv_name):
                    break
        finally:
            client.remove_pending_request(pending)
        raise UnavailableError(f"The node {node} did not answer, so this may or may not have been done.")

    async def begin_turn(self, goal: Ask.Goal, progress: Callable[[Any], object]) -> Any:
        """The goal's handle, once the cortex has taken it."""
        await self._appeared("cortex", self._ask.server_is_ready)
        _, answer = await self._begin(lambda: self._ask.send_goal_async(goal, self._here(progress)))
        if not (await asyncio.wait([answer], timeout=ANSWER_SECONDS / 2))[0] or not answer.result().accepted:
            raise UnavailableError("The cortex did not take the message; it may be restarting. Send it again.")
        return answer.result()

    async def finished_turn(self, handle: Any) -> Any:
        while self._ask.server_is_ready():
            # Asking afresh is what reveals a respawned cortex: it answers at once that it does not know the goal.
            _, answer = await self._begin(handle.get_result_async)
            if (await asyncio.wait([answer], timeout=CHECK_SECONDS))[0]:
                if answer.result().status == GoalStatus.STATUS_UNKNOWN:
                    break
                return answer.result().result.turn
        raise UnavailableError(CORTEX_STOPPED)

    async def cancel_turn(self, handle: Any) -> None:
        await self._run(handle.cancel_goal_async)

    def _client(self, kind: Any, service: str) -> Any:
        if service not in self._clients:
            self._clients[service] = self._node.create_client(kind, service)
        return self._clients[service]

    async def _appeared(self, node: str, is_ready: Callable[[], bool]) -> None:
        deadline = self._loop.time() + APPEAR_SECONDS
        while not is_ready():
            if self._loop.time() > deadline:
                raise UnavailableError(f"The node {node} is not running.")
            await asyncio.sleep(0.02)

    def _here(self, callback: Callable[[Any], object]) -> Callable[[Any], None]:
        def hand_over(message: Any) -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed, and the process is ending
                self._loop.call_soon_threadsafe(callback, message)

        return hand_over

    async def _begin(self, send: Callable[[], Any]) -> tuple[Any, asyncio.Future[Any]]:
        """The rclpy future that `send` returns, and one of this loop that gets its result."""
        answer = self._loop.create_future()

        def begin() -> Any:
            pending = send()
            pending.add_done_callback(self._here(lambda done: answer.set_result(done.result())))
            return pending

        return await self._run(begin), answer

    async def _run(self, work: Callable[[], Any]) -> Any:
        job: Future[Any] = Future()

        def perform() -> None:
            if job.set_running_or_notify_cancel():
                try:
                    job.set_result(work())
                except Exception as error:  # noqa: BLE001  (raised again where it is awaited, and not in the executor)
                    job.set_exception(error)

        while not (executor := self._node.executor):  # for a moment, at the start
            await asyncio.sleep(0.01)
        executor.create_task(perform)
        return await asyncio.wrap_future(job)
