"""Makes idle comments in the owner's workspace, and learns from the response. Memory's worker uses it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from jacky_common.files import forgetting, paths
from jacky_memory.asking.questions import Errand
from jacky_memory.heads.lessons import Authority, Head, Lesson
from jacky_memory.memory import Memory
from jacky_memory.settings import COMMENT_SILENCE, IDLE_COMMENTS, QUIET_FROM, QUIET_UNTIL
from jacky_memory.steering import topics
from jacky_memory.steering.exchange import Exchange, Sequel, sequel
from jacky_memory.steering.observations import INTERRUPTED, RATING
from jacky_memory.steering.wording import wording_of
from jacky_memory.store.records import Episode

SOURCE = "idle_comment"
"""Of the event, and of its turn. The cortex knows it too."""
RESPONSE_WITHIN = timedelta(minutes=3)
LOOK_EVERY = timedelta(minutes=1)
ASLEEP_AFTER = timedelta(minutes=5)
"""With no call for this long the machine was asleep, which is no silence."""
_INTEREST_IF_IGNORED = 0.25
_INTEREST_IF_ANSWERED = 0.75  # in words that do not name the topic


@dataclass
class _Comment:
    topic: Episode
    text: str
    epoch: int
    turn_id: str = ""  # once it has been said
    awaited_since: datetime | None = None
    is_last_turn: bool = False


class Commentator:
    def __init__(self, memory: Memory, say: Callable[[str], None]) -> None:
        self._memory = memory
        self._say = say
        self._silent_since = memory.clock()
        self._next_look = self._last_call = self._silent_since
        self._comment: _Comment | None = None

    def note_talk(self) -> None:
        """Any turn, or the first words of one, in any workspace."""
        self._silent_since = self._next_look = self._memory.clock()

    def observe(self, exchange: Exchange) -> None:
        comment = self._current()
        if not comment or exchange.workspace != paths.OWNER:
            return
        if exchange.source == SOURCE and exchange.said:
            comment.turn_id, comment.is_last_turn = exchange.turn_id, True
            comment.awaited_since = None if exchange.interrupted else exchange.time
            if exchange.interrupted:
                self._teach(comment, INTERRUPTED, 0)
        elif exchange.direct:
            if comment.awaited_since:
                self._learn_from(comment, exchange)
            comment.awaited_since, comment.is_last_turn = None, False

    def reminder(self, workspace: str) -> list[str]:
        """An event stays out of the window, so the model is told here what the user is responding to."""
        comment = self._current() if workspace == paths.OWNER else None
        if not comment or not comment.awaited_since:
            return []
        return [wording_of(comment.topic.text).comment["reminds"].format(comment.text)]

    def rate(self, workspace: str, turn_id: str, label: float | None) -> bool:
        """False if that turn is not the newest comment."""
        comment = self._current() if workspace == paths.OWNER else None
        if not comment or not (turn_id == comment.turn_id if turn_id else comment.is_last_turn):
            return False
        if label is None:
            self._memory.writable(paths.OWNER).heads.withdraw(Head.INTEREST, comment.topic.id, RATING)
        else:
            self._teach(comment, RATING, label, Authority.STATED)
        return True

    def next_errand(self) -> Errand | None:
        """Makes a comment that is due, or hands out the writing of it."""
        self._current()
        now = self._memory.clock()
        if abs(now - self._last_call) > ASLEEP_AFTER:
            self.note_talk()
        self._last_call = now
        if not self._may_speak() or now < self._next_look:
            return None
        self._next_look = now + LOOK_EVERY
        topic = topics.next_topic(self._memory.readable(paths.OWNER), self._memory.settings)
        if not topic:
            return None
        epoch = forgetting.epoch(paths.OWNER)
        if not (writing := wording_of(topic.text).writing.get("comment")):
            self._make(topic, "", epoch)
            return None
        return Errand(
            writing.question(topic.text),
            lambda: self._may_speak() and epoch == forgetting.epoch(paths.OWNER),
            lambda answer: self._make(topic, writing.sentence(answer), epoch),
        )

    def _learn_from(self, comment: _Comment, response: Exchange) -> None:
        # A bare "No" turns the subject down, although it also answers the question.
        asked = comment.text if len(response.request.split()) > 2 else ""
        step = sequel(comment.topic.text, asked, response.request, self._memory.embedder)
        if response.tools or step in (Sequel.CORRECTED, Sequel.CHANGED_SUBJECT):
            self._teach(comment, "turned_down", 0)
        elif step or asked:
            self._teach(comment, "took_up", 1 if step else _INTEREST_IF_ANSWERED)

    def _may_speak(self) -> bool:
        chosen, now = self._memory.settings, self._memory.clock()
        quiet = (now.hour - chosen[QUIET_FROM]) % 24 < (chosen[QUIET_UNTIL] - chosen[QUIET_FROM]) % 24
        silent = now - self._silent_since >= timedelta(seconds=chosen[COMMENT_SILENCE])
        return self._memory.on and chosen[IDLE_COMMENTS] and silent and not (quiet or self._memory.agenda.is_talking())

    def _make(self, topic: Episode, question: str, epoch: int) -> None:
        self._comment = _Comment(topic, topics.worded(topic, question), epoch)
        topics.note_down(self._memory.writable(paths.OWNER), topic)
        self._say(self._comment.text)

    def _current(self) -> _Comment | None:
        """The newest comment, unless memory has gone off or forgotten something since. Its wait may end here."""
        comment = self._comment
        if not comment or not self._memory.on or comment.epoch != forgetting.epoch(paths.OWNER):
            self._comment = None
        elif comment.awaited_since and self._memory.clock() - comment.awaited_since > RESPONSE_WITHIN:
            comment.awaited_since = None
            # Nobody may have been in the room, so this is a guess, and yields to all that the user has shown.
            self._teach(comment, "ignored", _INTEREST_IF_IGNORED, Authority.JUDGED)
        return self._comment

    def _teach(self, comment: _Comment, source: str, label: float, authority: Authority = Authority.OBSERVED) -> None:
        """It has the topic's own day and name, so that the head is never scored on words that it was trained on."""
        topic = comment.topic
        lesson = Lesson(
            head=Head.INTEREST,
            about=topic.id,
            source=source,
            authority=authority,
            texts=(topic.text,),
            label=label,
            time=topic.time,
            origins=(topic.id,),
        )
        self._memory.writable(paths.OWNER).heads.teach([lesson])
