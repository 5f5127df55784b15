"""The thread that extracts facts in the background."""

from concurrent.futures import Executor

from jacky_memory.asking.background import Background
from jacky_memory.asking.questions import Judge
from jacky_memory.extraction.errands import Errands
from jacky_memory.memory import Memory


class Extraction(Background):
    def __init__(self, memory: Memory, worker: Executor, judge: Judge) -> None:
        super().__init__("extraction", worker, judge, stalled_line="Facts cannot be extracted for now")
        self._errands = Errands(memory)

    def step(self) -> bool:
        step = self._on_worker(self._errands.next)
        return step if isinstance(step, bool) else self._run(step)
