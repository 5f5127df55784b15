"""Turns live turns and ratings into lessons. Memory's worker uses it."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from jacky_common.files import forgetting
from jacky_memory import settings
from jacky_memory.asking.questions import Errand
from jacky_memory.heads.lessons import Authority, Head, Lesson
from jacky_memory.index.ranking import Candidate
from jacky_memory.memory import Memory
from jacky_memory.recall import memories
from jacky_memory.recall.search import MAX_QUERY
from jacky_memory.refusals import Code, Refusal
from jacky_memory.settings import JUDGE_EXCHANGES
from jacky_memory.steering import judgements, observations
from jacky_memory.steering.exchange import Exchange, Sequel, episode_id, sequel
from jacky_memory.steering.observations import INTERRUPTED, RATING
from jacky_memory.store.records import MAX_NAME
from jacky_memory.workspace import Workspace

SEQUEL_WITHIN = timedelta(minutes=5)
"""Later words are no response to a reply."""
MAX_UNJUDGED = 300
"""Beyond it the oldest go. They are kept in RAM only, since a lost one costs no more than a lesson."""
_TURNS_SEARCHED = 50


@dataclass(frozen=True)
class _Last:
    exchange: Exchange
    recalled: Sequence[Candidate]


@dataclass(frozen=True)
class _Unjudged:
    exchange: Exchange
    lesson: Lesson


class Teacher:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._last: dict[str, _Last] = {}
        self._unjudged: deque[_Unjudged] = deque(maxlen=MAX_UNJUDGED)
        self._judging: Head | None = None

    def recalled(self, exchange: Exchange) -> list[Candidate]:
        """The earlier turns that rank best for a request. Ask before it is kept, or it would find itself."""
        space = self._memory.readable(exchange.workspace)
        if found := memories.candidates(space, exchange.request):
            return found
        # Where a fact had the answer, no turn was ranked; but these are the questions that some turn answers.
        asks = "?" in exchange.request and not exchange.tools
        return space.ranking(exchange.request[:MAX_QUERY]).candidates(memories.CANDIDATES) if asks else []

    def observe(self, exchange: Exchange, recalled: Sequence[Candidate]) -> None:
        """A turn that memory has just kept."""
        self._drop_stale()
        space = self._memory.writable(exchange.workspace)
        lessons: list[Lesson] = []
        if last := self._last.pop(space.name, None):
            earlier = last.exchange
            if earlier.transcript_id and earlier.transcript_id == exchange.transcript_id:
                self._take_back(space, earlier)
            else:
                step = sequel(earlier.request, earlier.said, exchange.request, space.embedder)
                # "So, open it, thanks" says nothing of the reply before it.
                if step and not (exchange.tools and step in (Sequel.ASKED_ON, Sequel.THANKED)):
                    lessons += observations.afterwards(earlier, last.recalled, step)
        if not exchange.failed:
            self._last[space.name] = _Last(exchange, recalled)
            self._unjudged += (_Unjudged(exchange, lesson) for lesson in judgements.unlabelled(exchange, recalled))
            lessons += observations.at_once(exchange)
        if lessons:
            space.heads.teach(lessons)

    def rate(self, workspace: str, turn_id: str, label: float | None) -> None:
        """None withdraws the rating. With no id it is the workspace's last turn."""
        space = self._memory.readable(workspace)
        if turn_id:
            turns = [*space.store.with_ids([episode_id(turn_id[:MAX_NAME])]).values()]
        else:
            turns = space.store.before(math.inf, _TURNS_SEARCHED)
        if not (turn := next((turn for turn in reversed(turns) if turn.reply), None)):
            raise Refusal("Memory has no such reply. It may be forgotten, or from when memory was off.", Code.NOT_FOUND)
        if label is None:
            space.heads.withdraw(Head.REACTION, turn.id, RATING)
        else:
            space.heads.teach([observations.rated(turn, label)])

    def next_errand(self) -> Errand | None:
        """One judgement, once the talk has paused and facts are extracted."""
        self._drop_stale()
        if not self._unjudged or not self._has_leisure(self._unjudged[-1].exchange):
            return None
        # The model keeps one rubric's examples in its cache, so it stays with a head while there is more for it.
        case = next((case for case in self._unjudged if case.lesson.head is self._judging), self._unjudged[0])
        self._judging = case.lesson.head
        rubric = judgements.RUBRICS[case.lesson.head]

        def settle(answer: str) -> None:
            if case in self._unjudged:
                self._unjudged.remove(case)
                if (label := rubric.label(answer)) is not None:
                    judged = replace(case.lesson, label=label, authority=Authority.JUDGED)
                    self._memory.writable(case.exchange.workspace).heads.teach([judged])

        return Errand(rubric.question(case.lesson.texts), lambda: self._holds(case.exchange), settle)

    def _has_leisure(self, newest: Exchange) -> bool:
        pause = timedelta(seconds=self._memory.settings[settings.IDLE_SECONDS])
        return self._memory.clock() - newest.time >= pause

    def _take_back(self, space: Workspace, first_part: Exchange) -> None:
        """The user did not cut a reply off, but went on with their own sentence."""
        space.heads.withdraw(Head.REACTION, first_part.id, INTERRUPTED)
        self._unjudged = deque((case for case in self._unjudged if case.exchange is not first_part), MAX_UNJUDGED)

    def _holds(self, exchange: Exchange) -> bool:
        return self._memory.on and exchange.is_current()

    def _drop_stale(self) -> None:
        now = self._memory.clock()
        self._last = {
            name: last
            for name, last in self._last.items()
            if now - last.exchange.time < SEQUEL_WITHIN and self._holds(last.exchange)
        }
        judges = self._memory.on and self._memory.settings[JUDGE_EXCHANGES]
        epochs = {name: forgetting.epoch(name) for name in {case.exchange.workspace for case in self._unjudged}}
        current = (case for case in self._unjudged if case.exchange.epoch == epochs[case.exchange.workspace])
        self._unjudged = deque(current if judges else (), MAX_UNJUDGED)
