"""The node that alone writes long-term memory."""

import json
from functools import partial

import filelock
from jacky_msgs.srv import Curate
from threadpoolctl import threadpool_limits

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.tools import Call, Receipt
from jacky_memory import settings
from jacky_memory.curation import tools
from jacky_memory.curation.verbs import Curation
from jacky_memory.extraction.extraction import Extraction
from jacky_memory.fleet.services import FOR_ROBOTS, SERVICES, Fields
from jacky_memory.language import embedder
from jacky_memory.language.lexicon import languages
from jacky_memory.language.sorting import sorter_for
from jacky_memory.learning.nightly import Nightly
from jacky_memory.memory import Memory
from jacky_memory.ros.cortex_link import CortexJudge
from jacky_memory.ros.examiner import GraphExaminer
from jacky_memory.ros.names_link import NamesLink
from jacky_memory.ros.turn_link import TurnLink
from jacky_memory.ros.worker import Worker
from jacky_memory.steering.idle_work import IdleWork

RETRY_SECONDS = 10.0


class MemoryNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("memory", settings.MEMORY)
        self.ready = False
        self._lock = _only_writer()
        threadpool_limits(1)  # a second thread for one matrix product only fights the language model for its core
        memory = self._memory = Memory(self.settings)
        worker = self._worker = Worker(self, memory)
        worker.queue(self._load)
        for service in SERVICES:
            worker.serve(service.kind, f"memory/{service.name}", partial(service.answer, memory, robot=False))
            worker.serve(service.kind, f"{FOR_ROBOTS}/{service.name}", partial(service.answer, memory, robot=True))
        worker.serve(Curate, "memory/curate", self._curate)
        offer_tools(self, partial(tools.on_offer, memory), self._perform, withheld=partial(tools.withheld, memory))
        NamesLink(self, memory)

        judge = CortexJudge(self)
        self._extraction = Extraction(memory, worker.executor, judge)
        idle_work = IdleWork(memory, TurnLink(self, memory, worker).steering, worker.executor, judge)
        self._threads: tuple[Extraction | IdleWork | Nightly, ...] = (
            self._extraction,
            idle_work,
            Nightly(memory, worker.executor, after=idle_work.reflect, examiner=GraphExaminer(self)),
        )
        self.create_timer(0.5, self._report_threads)
        self.create_timer(RETRY_SECONDS, self._retry_embedder)
        self._tell_if_off()
        for thread in self._threads:
            thread.start()

    def on_setting(self, name: str) -> None:
        if name in (settings.ENABLED.name, settings.ALLOWED.name):
            self._tell_if_off()
            self._worker.queue(self._load)

    def close(self) -> None:
        for thread in self._threads:
            thread.stop()
        for thread in self._threads:
            thread.join(5)
        self._worker.close()

    def _tell_if_off(self) -> None:
        """Not to someone who has turned it off, which `jacky memory disable` does with both gates."""
        untouched = self.settings[settings.ENABLED]
        self._report("off", settings.HOW_TO_ENABLE if untouched and not self._memory.on else "")

    def _report_threads(self) -> None:
        for thread in self._threads:
            self._report(thread.name, thread.trouble)

    def _report(self, subject: str, trouble: str) -> None:
        if trouble:
            self.warn(subject, trouble)
        else:
            self.recover(subject)

    def _load(self) -> None:
        languages()
        if self._lacks_embedder():
            self._load_embedder()
        try:
            self._memory.load()
            if self._memory.on:
                sorter_for(self._memory.embedder)
        finally:  # a store that cannot be read can still be erased
            self.ready = True

    def _lacks_embedder(self) -> bool:
        return (
            self._memory.on and not self._memory.embedder and self.settings[settings.EMBEDDER] != settings.NO_EMBEDDER
        )

    def _load_embedder(self) -> None:
        try:
            self._memory.embedder = embedder.chosen(self.settings)
        except JackyError as error:
            self.warn("embedder", f"Memory searches by keywords alone. {error}")
        else:
            self.recover("embedder")

    def _retry_embedder(self) -> None:
        if self._lacks_embedder():
            self._worker.queue(self._load)

    def _curate(self, request: Curate.Request) -> Fields:
        result = Curation(self._memory, self._extraction, request.workspace).perform(request.verb, request.arguments)
        return {"result": json.dumps(result, ensure_ascii=False)}

    def _perform(self, call: Call) -> Receipt:
        return self._worker.perform(partial(tools.perform, self._memory, call))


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
