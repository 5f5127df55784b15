"""The thread for judgements and idle comments, and the night's work on the self-description."""

from concurrent.futures import Executor
from contextlib import suppress

from jacky_common.files import forgetting
from jacky_memory.asking.background import Background
from jacky_memory.asking.questions import Judge
from jacky_memory.memory import Memory
from jacky_memory.refusals import Refusal
from jacky_memory.steering import reflection
from jacky_memory.steering.steering import Steering


class IdleWork(Background):
    def __init__(self, memory: Memory, steering: Steering, worker: Executor, judge: Judge) -> None:
        super().__init__("idle_work", worker, judge, stalled_line="Exchanges cannot be judged for now")
        self._memory = memory
        self._steering = steering

    def step(self) -> bool:
        return self._run(self._on_worker(self._steering.next_errand))

    def reflect(self, workspace: str) -> None:
        """On the nightly thread. With no language model, only the lines that code counts are revised."""
        epoch = forgetting.epoch(workspace)

        def wanted() -> bool:
            return self._memory.on and not self._stopping and epoch == forgetting.epoch(workspace)

        if not wanted():
            return
        past = self._on_worker(lambda: reflection.look_back(self._memory.readable(workspace)))
        written = []
        for occasion in past.occasions if self.judge.is_there() else ():
            with suppress(Refusal):  # the next night tries again
                if line := occasion.line(self.judge.ask(occasion.question, wanted)):
                    written.append(line)

        def revise() -> None:
            if wanted():
                reflection.revise(self._memory.writable(workspace), past.habits, written)

        self._on_worker(revise)
