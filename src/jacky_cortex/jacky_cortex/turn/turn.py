"""A turn, and the rest of the graph as a turn sees it."""

import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

from jacky_common.errors import JackyError
from jacky_common.files.paths import OWNER
from jacky_common.tools import Call, Receipt
from jacky_common.wordings import Wording
from jacky_cortex.backends.control import Control
from jacky_cortex.turn.prompting import Reminder
from jacky_cortex.understanding.context import Toolbox
from jacky_cortex.understanding.plan import Kind, Plan

LONGEST_REQUEST = 8_000  # characters


class Fault(IntEnum):
    """The error codes of `jacky_msgs/msg/Turn`."""

    NONE = 0
    BAD_REQUEST = 1
    BUSY = 2
    NO_MODEL = 3
    NO_GUARD = 4


class NoGuardError(JackyError):
    """The guard gave no verdict, so nothing can be said."""


@dataclass(frozen=True)
class Held:
    text: str
    reason: str
    seq: int = 0


@dataclass(kw_only=True)
class Turn:
    """Filled in as it runs. See `jacky_msgs/msg/Turn`."""

    text: str
    """The user's words, or for a turn that is not direct, the words to say."""
    workspace: str = OWNER
    direct: bool = True
    source: str = ""
    """Of an event: who sent it."""
    aloud: bool = True
    transcript_id: str = ""
    speaker: str = ""
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    control: Control = field(default_factory=Control)
    reopened: bool = False
    """The user went on speaking, so a later turn has these words too."""

    carried: list[Receipt] = field(default_factory=list)
    """Of calls that ran for these words before they were reopened, and must not run again."""

    epoch: int = 0
    before: str = ""
    earlier: tuple[Receipt, ...] = ()
    earlier_requests: tuple[str, ...] = ()
    toolbox: Toolbox = field(default_factory=Toolbox)
    reminder: Reminder = field(default_factory=Reminder)
    plan: Plan = ()
    drafts_twice: bool = False
    only_plans: bool = False
    """It stands apart from the conversation, and calls and says nothing."""
    lessons: Sequence[Wording] = ()

    receipts: list[Receipt] = field(default_factory=list)
    picture: str = ""
    """The newest one that a tool returned. It is kept out of receipts, so that nothing stores it."""
    passed: list[str] = field(default_factory=list)
    begun: str = ""
    """The first clause of a sentence, while that is all that has passed of it. It is the last of `passed`."""
    held: list[Held] = field(default_factory=list)
    model_output: list[str] = field(default_factory=list)
    timeline: dict[str, float] = field(default_factory=dict)
    said: str = ""
    fault: Fault = Fault.NONE
    error: str = ""

    @property
    def request(self) -> str:
        return self.text if self.direct else ""

    @property
    def notes(self) -> list[str]:
        """What the user has told, as far as the model was shown it."""
        reminder = self.reminder
        return [*reminder.facts.splitlines(), *reminder.story, *reminder.memories, *self.earlier_requests]

    @property
    def action_requested(self) -> bool:
        return any(wish.kind in (Kind.CHANGE, Kind.CANNOT) for wish in self.plan)

    @property
    def acted(self) -> bool:
        """It has called a tool that changes the world, with whatever outcome."""
        return any(receipt.changes_world for receipt in self.receipts)

    def finishes(self, early: "Turn | None") -> bool:
        """Whether it is the final transcript of that early one, with nothing changed."""
        heard = (self.transcript_id, self.text, self.workspace)
        return bool(self.transcript_id and early and heard == (early.transcript_id, early.text, early.workspace))

    def mark(self, name: str) -> None:
        self.timeline.setdefault(name, time.time())

    def forget(self) -> None:
        """Drop what came from before a forgetting."""
        self.reminder, self.before, self.earlier, self.earlier_requests = Reminder(), "", (), ()
        self.lessons = ()

    def refuse(self, fault: Fault, error: str) -> None:
        self.fault, self.error = fault, error


class OtherNodes(Protocol):
    """Each method may wait, up to a deadline of its own."""

    def tools(self, workspace: str) -> Toolbox: ...

    def call(self, call: Call) -> Receipt: ...

    def remind(self, workspace: str, request: str, max_bytes: int) -> Reminder: ...

    def weigh(self, turn: Turn, replies: Sequence[str]) -> Sequence[float]:
        """How welcome each reply would be; empty if nobody can tell."""

    def would_pass(self, turn: Turn, reply: str) -> bool:
        """Ask the guard about a whole reply, without saying it."""

    def progress(self, turn: Turn) -> None:
        """The turn has begun, or has a new receipt."""

    def offer(self, turn: Turn, sentence: str) -> Held | None:
        """Put a sentence before the guard, or the rest of one that is `begun`. Raises `NoGuardError`."""

    def await_sound(self, turn: Turn) -> None:
        """Until what has passed begins to play, if it will."""

    def conclude(self, turn: Turn) -> str:
        """End the turn's stream, and return the words that were really spoken."""
