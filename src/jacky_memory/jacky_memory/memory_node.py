"""The node that alone writes long-term memory."""

import json
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

import filelock
from jacky_msgs.msg import Turn
from jacky_msgs.srv import Curate, Remind
from std_srvs.srv import Trigger
from threadpoolctl import threadpool_limits

from jacky_common import calls, forgetting, paths, qos
from jacky_common.errors import JackyError
from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.tools import Call, Receipt
from jacky_memory import catalog, memory_tools, settings
from jacky_memory.cortex_link import CortexJudge
from jacky_memory.curation import Curation
from jacky_memory.embedder import OnnxEmbedder
from jacky_memory.extraction import Extraction
from jacky_memory.language import languages
from jacky_memory.memory import Memory, as_refusals
from jacky_memory.refusals import Code, Refusal
from jacky_memory.services import GUESTS, SERVICES, Fields

FORGOTTEN_SECONDS = 5.0
RETRY_SECONDS = 10.0
MAX_WAITING = 64


class MemoryNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("memory", settings.MEMORY)
        self.ready = False
        self._lock = _only_writer()
        threadpool_limits(1)  # a second thread for one matrix product only fights the language model for its core
        self._memory = Memory(self.settings)
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="memory")
        self._herald = ThreadPoolExecutor(1, thread_name_prefix="forgotten")
        self._extraction = Extraction(self._memory, self._worker, CortexJudge(self))
        self._forgotten: dict[str, Any] = {}
        self._waiting = 0
        self._embedding = self._closing = False
        self._queue(self._load)
        for service in SERVICES:
            self._serve(service.kind, f"memory/{service.name}", partial(service.answer, self._memory, guest=False))
            self._serve(service.kind, f"{GUESTS}/{service.name}", partial(service.answer, self._memory, guest=True))
        self._serve(Curate, "memory/curate", self._curate)
        self.create_service(Remind, "memory/remind", self._on_remind, callback_group=self.concurrent)
        self.create_subscription(Turn, "turns", self._on_turn, qos.STREAM)
        offer_tools(self, partial(memory_tools.on_offer, self._memory), self._perform)
        self.create_timer(0.5, partial(self._report, "extraction", lambda: self._extraction.trouble))
        self.create_timer(RETRY_SECONDS, self._retry_embedder)
        self._tell_if_off()
        self._extraction.start()

    def on_setting(self, name: str) -> None:
        if name in (settings.ENABLED.name, settings.ALLOWED.name):
            self._tell_if_off()
            self._queue(self._load)

    def close(self) -> None:
        self._closing = True
        self._extraction.stop()
        self._extraction.join(5)
        self._worker.submit(self._memory.close).result()  # behind every turn that has arrived
        self._worker.shutdown()

    def _tell_if_off(self) -> None:
        """Not to someone who has turned it off, which `jacky memory disable` does with both gates."""
        untouched = self.settings[settings.ENABLED]
        self._report("off", lambda: settings.HOW_TO_ENABLE if untouched and not self._memory.on else "")

    def _report(self, subject: str, trouble: Callable[[], str]) -> None:
        if line := trouble():
            self.warn(subject, line)
        else:
            self.recover(subject)

    def _load(self) -> None:
        languages()
        if self._lacks_embedder():
            self._load_embedder()
        try:
            self._memory.load()
        finally:  # a store that cannot be read can still be erased
            self.ready = True

    def _lacks_embedder(self) -> bool:
        return (
            self._memory.on and not self._memory.embedder and self.settings[settings.EMBEDDER] != settings.NO_EMBEDDER
        )

    def _load_embedder(self) -> None:
        try:
            self._memory.embedder = OnnxEmbedder(self.settings[settings.EMBEDDER])
        except JackyError as error:
            self.warn("embedder", f"Memory searches by keywords alone. {error}")
        else:
            self.recover("embedder")

    def _retry_embedder(self) -> None:
        if self._lacks_embedder():
            self._queue(self._load)

    def _queue(self, work: Callable[[], object]) -> None:
        def check(job: Future[None]) -> None:
            if not job.cancelled() and (error := job.exception()):  # its message may hold conversation text
                where = traceback.extract_tb(error.__traceback__)[-1]
                self.fail("fault", f"Memory has a bug: {type(error).__name__} at {where.filename}:{where.lineno}.")

        if not self._closing:
            self._worker.submit(self._in_background, work).add_done_callback(check)

    def _in_background(self, work: Callable[[], object]) -> None:
        """On the worker, for work that nobody waits for."""
        try:
            with as_refusals():
                work()
        except Refusal as refusal:
            self.warn("store", str(refusal))
        else:
            self.recover("store")
            self._embed_soon()

    def _embed_soon(self) -> None:
        """On the worker. Each step queues the next, so that requests get their turn in between."""
        if not self._embedding and self._memory.has_unembedded():
            self._embedding = True
            self._queue(self._embed_step)

    def _embed_step(self) -> None:
        self._embedding = False
        self._memory.embed_some()

    def _serve(self, kind: Any, name: str, answer: Callable[[Any], Fields]) -> None:
        def on_worker(request: Any) -> Fields:
            try:
                with as_refusals():
                    return answer(request)
            except Refusal as refusal:
                return {"error_code": int(refusal.code), "error_msg": str(refusal)}
            finally:
                self._embed_soon()

        async def on_request(request: Any, _: Any) -> Any:
            if self._waiting >= MAX_WAITING:
                return kind.Response(error_code=int(Code.UNAVAILABLE), error_msg="Too many requests are waiting.")
            self._waiting += 1
            before = self._memory.forgettings
            try:
                fields = await self.offload(self._worker, on_worker, request)
            finally:
                self._waiting -= 1
            if self._memory.forgettings != before:
                await self.offload(self._herald, self._announce_forgetting)
            return kind.Response(**fields)

        self.create_service(kind, name, on_request, callback_group=self.concurrent)

    def _curate(self, request: Any) -> Fields:
        result = Curation(self._memory, self._extraction, request.workspace).perform(request.verb, request.arguments)
        return {"result": json.dumps(result, ensure_ascii=False)}

    async def _on_remind(self, request: Any, response: Any) -> Any:
        def remind() -> None:
            response.facts, response.memories = self._memory.remind(
                request.workspace, request.request, request.max_bytes
            )

        response.enabled = self._memory.on
        if response.enabled:
            await self.offload(self._worker, self._in_background, remind)
        return response

    def _on_turn(self, turn: Turn) -> None:
        # A request to forget names what is to be forgotten.
        if turn.direct and self._memory.on and all(receipt.tool != catalog.FORGET.name for receipt in turn.receipts):
            keep = partial(self._memory.keep_exchange, turn.workspace, turn.epoch, turn.request, turn.said)
            if turn.error_code != Turn.BAD_REQUEST:
                self._queue(keep)

    def _perform(self, call: Call) -> Receipt:
        before = self._memory.forgettings
        receipt = self._worker.submit(memory_tools.perform, self._memory, call).result()
        if self._memory.forgettings != before:
            self._herald.submit(self._announce_forgetting).result()
        return receipt

    def _announce_forgetting(self) -> None:
        for name in calls.nodes_offering(self, forgetting.FORGOTTEN_SERVICE):
            if name not in self._forgotten:
                self._forgotten[name] = self.create_client(Trigger, f"{name}/{forgetting.FORGOTTEN_SERVICE}")
            try:
                calls.call(self._forgotten[name], Trigger.Request(), FORGOTTEN_SECONDS)
            except (ConnectionError, TimeoutError):
                self.get_logger().warning(f"{name} did not confirm the forgetting; it obeys the epoch when it is back.")


def _only_writer() -> filelock.BaseFileLock:
    lock = filelock.FileLock(paths.private_dir(paths.home()) / "memory.lock", mode=0o600)
    try:
        lock.acquire(timeout=5)
    except filelock.Timeout:
        raise JackyError(f"Another memory node is using {paths.home()}. Stop it, or set JACKY_HOME.") from None
    return lock


def main() -> None:
    run(MemoryNode)


if __name__ == "__main__":
    main()
