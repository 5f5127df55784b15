"""Memory's part in a live turn: before it, during it, and after it. Memory's worker uses it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jacky_common import wordings
from jacky_common.files import paths
from jacky_memory import catalog
from jacky_memory.asking.questions import Errand
from jacky_memory.heads.lessons import Head
from jacky_memory.memory import Memory
from jacky_memory.refusals import Refusal, within
from jacky_memory.steering.commentator import Commentator
from jacky_memory.steering.exchange import Exchange, episode_id, statements
from jacky_memory.steering.teacher import Teacher
from jacky_memory.store import self_description
from jacky_memory.store.records import MAX_TURN
from jacky_memory.wordings.phrasebook import Item, in_force

MAX_REPLIES = 8
_RATINGS = {-1: 0.0, 0: None, 1: 1.0}


@dataclass(frozen=True, kw_only=True)
class Reminder:
    """See `jacky_msgs/srv/Remind`."""

    facts: str
    memories: list[str]
    story: list[str]
    self_description: str
    tone: float
    reaction_trust: float
    wordings: str


@dataclass(frozen=True)
class Weighed:
    """See `jacky_msgs/srv/Weigh`."""

    welcome: list[float]
    trust: float


class Steering:
    def __init__(self, memory: Memory, say: Callable[[str], None]) -> None:
        self._memory = memory
        self._teacher = Teacher(memory)
        self._commentator = Commentator(memory, say)

    def remind(self, workspace: str, request: str, max_bytes: int) -> Reminder:
        space = self._memory.readable(workspace)
        about_self = self_description.load(space.store).text
        if 2 * len(about_self.encode()) > max_bytes:  # in a tiny context the facts matter more
            about_self = ""
        facts, memories = self._memory.remind(workspace, request, max_bytes - len(about_self.encode()))
        if request:
            self._commentator.note_talk()
            memories = self._commentator.reminder(space.name) + memories
        trust = space.heads.trust(Head.APPRAISAL)
        good = space.heads.predict(Head.APPRAISAL, (request,)) if trust and statements(request) else None
        return Reminder(
            facts=facts,
            memories=memories,
            story=self._memory.story(workspace, max_bytes),
            self_description=about_self,
            tone=0.0 if good is None else (2 * good - 1) * trust,
            reaction_trust=space.heads.trust(Head.REACTION),
            wordings=wordings.dumps(in_force(space.phrasebook.items)),
        )

    def weigh(self, workspace: str, request: str, replies: Sequence[str]) -> Weighed:
        within(MAX_TURN, "request", request)
        if not 0 < len(replies) <= MAX_REPLIES:
            raise Refusal(f"Give from 1 to {MAX_REPLIES} replies, not {len(replies):,}.")
        heads = self._memory.readable(workspace).heads
        chances = [heads.predict(Head.REACTION, (request, within(MAX_TURN, "reply", reply))) for reply in replies]
        return Weighed([chance for chance in chances if chance is not None], heads.trust(Head.REACTION))

    def take(self, exchange: Exchange) -> None:
        """Keep a finished turn, and learn from it. It may come twice."""
        self._commentator.note_talk()
        if not exchange.direct:
            self._commentator.observe(exchange)
        elif self._memory.on and catalog.FORGET.name not in exchange.tools:  # that names what is to be forgotten
            recalled = self._teacher.recalled(exchange)
            if self._memory.keep_exchange(
                exchange.workspace,
                exchange.epoch,
                exchange.request,
                exchange.said,
                key=exchange.id,
                is_command=exchange.only_calls,
            ):
                self._commentator.observe(exchange)
                self._teacher.observe(exchange, recalled)
                self._keep_lessons(exchange)

    def _keep_lessons(self, exchange: Exchange) -> None:
        if exchange.lessons:
            self._memory.writable(exchange.workspace).phrasebook.add(
                Item(wording=lesson, time=exchange.time, origins=(episode_id(lesson.id), exchange.id))
                for lesson in exchange.lessons
            )

    def rate(self, workspace: str, turn_id: str, rating: int) -> None:
        if rating not in _RATINGS:
            raise Refusal(f"The rating must be -1, 0 or 1, not {rating}.")
        if not self._commentator.rate(paths.workspace_name(workspace), turn_id, _RATINGS[rating]):
            self._teacher.rate(workspace, turn_id, _RATINGS[rating])

    def next_errand(self) -> Errand | None:
        return self._commentator.next_errand() or self._teacher.next_errand()
