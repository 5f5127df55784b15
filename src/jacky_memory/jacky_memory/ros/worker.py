"""The one thread that touches memory, and the services that wait their turn on it."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from std_srvs.srv import Trigger

from jacky_common.errors import whereabouts
from jacky_common.files import forgetting
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode
from jacky_common.ros import calls
from jacky_memory.fleet.services import Fields
from jacky_memory.memory import Memory, as_refusals
from jacky_memory.refusals import Code, Refusal

R = TypeVar("R")

FORGOTTEN_SECONDS = 5.0
MAX_WAITING = 64


class Worker:
    def __init__(self, node: JackyNode, memory: Memory) -> None:
        self.executor = WorkerThread("memory")
        self._node = node
        self._memory = memory
        self._herald = WorkerThread("forgotten")
        self._forgotten: dict[str, Any] = {}
        self._waiting = 0
        self._embedding = self._closing = False

    def queue(self, work: Callable[[], object]) -> None:
        """For work that nobody waits for."""

        def check(job: Future[None]) -> None:
            if not job.cancelled() and (error := job.exception()):
                self._node.fail("fault", f"Memory has a bug: {whereabouts(error)}.")

        if not self._closing:
            self.executor.submit(self._unattended, work).add_done_callback(check)

    def serve(
        self, kind: Any, name: str, answer: Callable[[Any], Fields], refuse: Callable[[Refusal], Fields] | None = None
    ) -> None:
        """`refuse` is for a service that has no `error_code` and `error_msg`."""
        refused = refuse or _as_error

        def on_worker(request: Any) -> Fields:
            try:
                with as_refusals():
                    return answer(request)
            except Refusal as refusal:
                return refused(refusal)
            finally:
                self._embed_soon()

        async def on_request(request: Any, _: Any) -> Any:
            if self._waiting >= MAX_WAITING:
                return kind.Response(**refused(Refusal("Too many requests are waiting.", Code.BUSY)))
            self._waiting += 1
            before = self._memory.forgettings
            try:
                fields = await self._node.offload(self.executor, on_worker, request)
            finally:
                self._waiting -= 1
            if self._memory.forgettings != before:
                await self._node.offload(self._herald, self._announce_forgetting)
            return kind.Response(**fields)

        self._node.create_service(kind, name, on_request, callback_group=self._node.concurrent)

    def perform(self, work: Callable[[], R]) -> R:
        """From another thread. It returns once every node has obeyed any forgetting."""
        before = self._memory.forgettings
        result = self.executor.submit(work).result()
        if self._memory.forgettings != before:
            self._herald.submit(self._announce_forgetting).result()
        return result

    def close(self) -> None:
        self._closing = True
        self.executor.submit(self._memory.close).result()  # behind every turn that has arrived
        self.executor.shutdown()

    def _unattended(self, work: Callable[[], object]) -> None:
        try:
            with as_refusals():
                work()
        except Refusal as refusal:
            self._node.warn("store", str(refusal))
        else:
            self._node.recover("store")
            self._embed_soon()

    def _embed_soon(self) -> None:
        """On the worker. Each step queues the next, so that requests get their turn in between."""
        if not self._embedding and self._memory.has_unembedded():
            self._embedding = True
            self.queue(self._embed_step)

    def _embed_step(self) -> None:
        self._embedding = False
        self._memory.embed_some()

    def _announce_forgetting(self) -> None:
        node = self._node
        for name in calls.nodes_offering(node, forgetting.FORGOTTEN_SERVICE):
            if name not in self._forgotten:
                self._forgotten[name] = node.create_client(Trigger, f"{name}/{forgetting.FORGOTTEN_SERVICE}")
            try:
                calls.call(self._forgotten[name], Trigger.Request(), FORGOTTEN_SECONDS)
            except (ConnectionError, TimeoutError):
                node.get_logger().warning(f"{name} did not confirm the forgetting; it obeys the epoch when it is back.")


def _as_error(refusal: Refusal) -> Fields:
    return {"error_code": int(refusal.code), "error_msg": str(refusal)}
