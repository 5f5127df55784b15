"""What the cortex holds of each workspace between turns, in line with the settings and the forget epoch."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from jacky_common.errors import JackyError
from jacky_common.files import forgetting, paths
from jacky_common.settings import Settings
from jacky_common.tools import Outcome, Receipt
from jacky_cortex.conversation.lessons import Said
from jacky_cortex.conversation.window import Window
from jacky_cortex.settings import MEMORY_MAX_TURNS, MEMORY_PERSIST
from jacky_cortex.turn.turn import Turn
from jacky_cortex.understanding.context import Exchange
from jacky_cortex.understanding.plan import Plan, Wish
from jacky_language.words import plain

MAX_WORKSPACES = 64
"""Beyond it the conversation that has been silent longest is let go, but never the owner's."""


@dataclass(frozen=True)
class Question:
    """What Jacky's last reply asked for: a yes to the calls that are `waiting`, or what a `pending` wish needs."""

    waiting: tuple[Receipt, ...]
    pending: Wish | None
    asked_at: float


@dataclass
class Conversation:
    window: Window
    question: Question | None = None
    reopened: Turn | None = None
    """The first part of a sentence that the user went on with."""
    foreseen: Turn | None = None
    """The words of an unfinished turn, with the tools, the reminder and the plan that were got for them."""
    overtaken: bool = False
    """An event has asked something since the last reply, so a "yes" no longer answers that reply."""
    draft_credit: float = 0.0
    said: Said | None = None


class HeldConversations:
    """Any thread may use it."""

    def __init__(self, settings: Settings, warn: Callable[[str], None], clock: Callable[[], float]) -> None:
        self.cached_for: str | None = None
        """The workspace whose conversation the model's cache may hold; None if it must hold none."""
        self._settings = settings
        self._warn = warn
        self._clock = clock
        self._held: dict[str, Conversation] = {}  # the one that was used last comes last
        self._lock = threading.RLock()  # a forgetting must not fall between reading a window and writing it

    def of(self, workspace: str) -> Conversation:
        with self._lock:
            conversation = self._held.pop(workspace, None) or Conversation(self._opened(workspace))
            if conversation.window.obey_epoch():
                conversation.question = conversation.reopened = conversation.foreseen = self.cached_for = None
                conversation.said = None
            self._held[workspace] = conversation
            if len(self._held) > MAX_WORKSPACES:
                del self._held[next(name for name in self._held if name != paths.OWNER)]
            return conversation

    def keep(self, turn: Turn) -> None:
        with self._lock:
            conversation = self.of(turn.workspace)
            window = conversation.window
            window.exchanges = _with_endings(window.exchanges, turn.receipts)
            if not turn.direct:
                if "?" in turn.said:
                    conversation.question, conversation.overtaken = None, True
                return
            turn.receipts += turn.carried
            if window.epoch != turn.epoch:
                turn.forget()
            elif turn.reopened:
                conversation.reopened = turn
            elif not turn.fault or turn.acted:
                exchange = Exchange(turn.request, turn.said, tuple(turn.receipts))
                window.exchanges += (exchange,)
                conversation.question, conversation.overtaken = self._question(exchange, turn.plan), False
                self._store(window)

    def replace_window(self, workspace: str, exchanges: Sequence[Exchange]) -> None:
        with self._lock:
            window = self.of(workspace).window
            window.exchanges = tuple(exchanges)
            self._held[workspace] = Conversation(window, self._question(exchanges[-1]) if exchanges else None)
            self.cached_for = None
            self.store()

    def obey_epochs(self) -> None:
        with self._lock:
            for workspace in list(self._held):
                self.of(workspace)

    def store(self) -> None:
        """Bring the windows, and their files, in line with the settings."""
        with self._lock:
            self.of(paths.OWNER)
            for conversation in self._held.values():
                self._store(conversation.window)

    def setting_changed(self, name: str) -> None:
        """Only the owner's switching it off erases the saved windows. A start without it leaves them as they are."""
        with self._lock:
            if name in (MEMORY_PERSIST.name, MEMORY_MAX_TURNS.name):
                self.store()
            if name == MEMORY_PERSIST.name and not self._settings[MEMORY_PERSIST]:
                for folder in paths.workspace_dir(paths.OWNER).parent.glob("*/"):
                    forgetting.erase_window(folder)

    def _question(self, exchange: Exchange, plan: Plan = ()) -> Question:
        """Only a question that was heard to its end can be answered."""
        heard = set(plain(exchange.said).split()) if "?" in exchange.said else set()

        def was_heard(question: str) -> bool:
            return bool(heard) and heard.issuperset(plain(question).split())

        asked = (receipt for receipt in exchange.receipts if receipt.outcome is Outcome.UNCONFIRMED)
        waiting = tuple(receipt for receipt in asked if was_heard(receipt.summary))
        answerable = any(receipt.summary for receipt in waiting)  # the others were only put off
        pending = next((wish for wish in plan if wish.asks and was_heard(wish.says)), None)
        return Question(waiting if answerable else (), pending, self._clock())

    def _store(self, window: Window) -> None:
        if self._catch_up(window):
            try:
                window.save()
            except JackyError as error:
                self._warn(str(error))

    def _catch_up(self, window: Window) -> bool:
        """Whether it is kept on disk. That may have been switched on since the start, so its file is taken in first."""
        is_kept = self._settings[MEMORY_PERSIST] and window.workspace != paths.VISITOR
        if is_kept and not window.is_loaded:
            try:
                window.load()
            except JackyError as error:
                self._warn(str(error))
        window.exchanges = window.exchanges[-self._settings[MEMORY_MAX_TURNS] :]
        return is_kept

    def _opened(self, workspace: str) -> Window:
        self._catch_up(window := Window(workspace))
        if self.cached_for == workspace:  # it was let go, and may have missed a forgetting
            self.cached_for = None
        return window


def _with_endings(exchanges: tuple[Exchange, ...], receipts: Sequence[Receipt]) -> tuple[Exchange, ...]:
    """A call that was under way takes its latest outcome, and its words stay as they were said."""
    latest = {receipt.call_id: receipt for receipt in receipts if receipt.call_id}

    def updated(receipt: Receipt) -> Receipt:
        new = latest.get(receipt.call_id, receipt)
        return replace(receipt, outcome=new.outcome, state=new.state, undo=new.undo)

    return tuple(replace(each, receipts=tuple(map(updated, each.receipts))) for each in exchanges)
