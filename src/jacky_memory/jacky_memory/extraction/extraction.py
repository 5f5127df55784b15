"""The thread that extracts facts in the background."""

from concurrent.futures import Executor

from jacky_memory.asking.background import Background
from jacky_memory.asking.questions import Judge
from jacky_memory.memory import Doubt, Memory
from jacky_memory.reading import doubts


class Extraction(Background):
    def __init__(self, memory: Memory, worker: Executor, judge: Judge) -> None:
        super().__init__("extraction", worker, judge, stalled_line="Facts cannot be extracted for now")
        self._memory = memory

    def step(self) -> bool:
        doubt = self._on_worker(self._memory.extract_some)
        if not isinstance(doubt, Doubt):
            return doubt

        def wanted() -> bool:
            return self._memory.on and not self._stopping and doubt.is_current()

        answer = self.judge.ask(doubts.question(doubt.fact, may_drop=doubt.may_drop), wanted)
        if wanted():
            understood = self._on_worker(lambda: self._memory.resolve(doubt, answer))
            self.trouble = (
                "" if understood else "The language model's label was unusable, so a sentence was kept whole."
            )
        return True
