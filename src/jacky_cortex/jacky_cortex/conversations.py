"""Each workspace's conversation: runs its turns, and keeps its window."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from jacky_common import paths
from jacky_common.errors import JackyError, whereabouts
from jacky_common.settings import LANGUAGE, Settings
from jacky_common.tools import Outcome, Receipt, Tool
from jacky_cortex.answering.answer import Answer
from jacky_cortex.answering.rounds import REPLY_TOKENS, SMALL_REPLY_TOKENS, Manner
from jacky_cortex.answering.telling import Telling
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.control import CancelledError, Control
from jacky_cortex.grounding import words_of
from jacky_cortex.intent import agrees, declines
from jacky_cortex.phrases import phrases
from jacky_cortex.prompting import Material, Reminder, TooLongError, fitted, knowledge_bytes
from jacky_cortex.sentences import Sentences
from jacky_cortex.settings import (
    MEMORY_MAX_TURNS,
    MEMORY_PERSIST,
    MODEL_READS_PICTURES,
    SECOND_DRAFTS,
    SEED,
    TEMPERATURE,
    TOOL_CHOICE,
)
from jacky_cortex.turn import Fault, NoGuardError, Surroundings, Turn
from jacky_cortex.window import Exchange, Window

QUESTION_SECONDS = 120
"""A "yes" that comes later than this confirms nothing."""
MAX_WORKSPACES = 64
"""Whose conversations are held. Beyond it the one that has been silent longest goes, but never the owner's."""


@dataclass(frozen=True)
class _Question:
    waiting: tuple[Receipt, ...]
    lacking: tuple[str, ...]
    asked_at: float


@dataclass
class _Conversation:
    window: Window
    question: _Question | None = None
    reopened: Turn | None = None
    """The first part of a sentence that the user went on with."""
    overtaken: bool = False
    """An event has asked something since the last reply, so a "yes" no longer answers that reply."""
    draft_credit: float = 0.0


class Conversations:
    """`run` and `read_ahead` belong to one thread; the other methods may be called from any."""

    def __init__(
        self,
        settings: Settings,
        model: Callable[[], LanguageModel],
        world: Surroundings,
        warn: Callable[[str], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._settings = settings
        self._model = model
        self._world = world
        self._warn = warn
        self._clock = clock
        self._held: dict[str, _Conversation] = {}
        """The one that was used last comes last."""
        self._lock = threading.RLock()  # a forgetting must not fall between reading a window and writing it
        self._cached_for: str | None = None
        """The workspace whose conversation the model's cache may hold; None if it must hold none."""

    def run(self, turn: Turn) -> Turn:
        conversation = self._conversation(turn.workspace)
        turn.epoch = conversation.window.epoch
        turn.mark("start")
        try:
            self._world.progress(turn)
            turn.tools = self._world.tools(turn.workspace)
            if turn.direct:
                self._answer(turn, conversation)
            else:
                self._announce(turn)
        except CancelledError:
            pass
        except JackyError as error:
            faults = {NoGuardError: Fault.NO_GUARD, TooLongError: Fault.BAD_REQUEST}
            turn.refuse(faults.get(type(error), Fault.NO_MODEL), str(error))
        except Exception as error:  # noqa: BLE001  (whatever a provider or a model sends, the next turn is answered)
            turn.refuse(Fault.NO_MODEL, f"The turn failed with {whereabouts(error)}.")
        turn.said = self._world.conclude(turn)
        with self._lock:
            self._keep(turn)
        return turn

    def read_ahead(self, request: str, control: Control) -> None:
        """Read the owner's next prompt as far as it is known."""
        model = self._model_for(paths.OWNER)
        reminder = self._world.remind(paths.OWNER, request, knowledge_bytes(model))
        material = self._material(paths.OWNER, request, self._world.tools(paths.OWNER), reminder, model)
        model.read_ahead(fitted(material, model, SMALL_REPLY_TOKENS if model.small else REPLY_TOKENS), control)

    def replace_window(self, workspace: str, exchanges: Sequence[Exchange]) -> None:
        with self._lock:
            window = self._conversation(workspace).window
            window.exchanges = tuple(exchanges)
            self._held[workspace] = _Conversation(window, self._question(exchanges[-1]) if exchanges else None)
            self._cached_for = None
            self.store()

    def obey_epochs(self) -> None:
        for workspace in list(self._held):
            self._conversation(workspace)

    def store(self) -> None:
        """Bring the windows, and their files, in line with the settings."""
        with self._lock:
            self._conversation(paths.OWNER)
            for conversation in list(self._held.values()):
                self._store(conversation.window)
            if not self._settings[MEMORY_PERSIST]:
                for folder in paths.workspace_dir(paths.OWNER).parent.glob("*/"):
                    (folder / paths.window_file(paths.OWNER).name).unlink(missing_ok=True)

    def _answer(self, turn: Turn, conversation: _Conversation) -> None:
        model, window = self._model_for(turn.workspace), conversation.window
        first_part, conversation.reopened = conversation.reopened, None
        if first_part:
            turn.carried = [receipt for receipt in first_part.receipts if receipt.outcome is not Outcome.UNCONFIRMED]
        turn.before = window.exchanges[-1].said if window.exchanges and not conversation.overtaken else ""
        turn.earlier = tuple(receipt for exchange in window.exchanges for receipt in exchange.receipts)
        turn.reminder = self._world.remind(turn.workspace, turn.request, knowledge_bytes(model))
        turn.mark("recall")
        turn.drafts_twice = self._earns_second_draft(conversation, turn.reminder.reaction_trust)

        def material() -> Material:
            if self._conversation(turn.workspace).window.epoch != turn.epoch:
                turn.forget()
            return self._material(turn.workspace, turn.request, turn.tools, turn.reminder, model)

        settings = self._settings
        manner = Manner(
            language=settings[LANGUAGE],
            narrow=self._narrow(model),
            reads_pictures=settings[MODEL_READS_PICTURES],
            temperature=settings[TEMPERATURE],
            seed=settings[SEED],
        )
        answer = Answer(turn, model, self._world, manner, material)
        question = conversation.question
        open_question = question if question and self._clock() - question.asked_at < QUESTION_SECONDS else None
        if open_question and open_question.waiting and agrees(turn.request):
            answer.confirm(open_question.waiting)
        elif open_question and (open_question.waiting or open_question.lacking) and declines(turn.request):
            answer.decline()
        else:
            answer.reply(open_question.lacking if open_question else ())

    def _earns_second_draft(self, conversation: _Conversation, trust: float) -> bool:
        """A second draft makes the user wait, so the reaction head's trust is the share of turns that get one."""
        earned, conversation.draft_credit = divmod(conversation.draft_credit + trust, 1)
        return earned > 0 and self._settings[SECOND_DRAFTS]

    def _announce(self, turn: Turn) -> None:
        language = self._settings[LANGUAGE]
        sentences, telling = Sentences(language), Telling(turn, self._world, phrases(language))
        whole = any(receipt.summary == turn.text for receipt in turn.receipts)
        for sentence in [turn.text] if whole else sentences.feed(turn.text) + sentences.finish():
            telling.say(sentence)

    def _keep(self, turn: Turn) -> None:
        conversation = self._conversation(turn.workspace)
        window = conversation.window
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
            conversation.question, conversation.overtaken = self._question(exchange, turn.lacking), False
            self._store(window)

    def _question(self, exchange: Exchange, lacking: tuple[str, ...] = ()) -> _Question:
        """Only a question that was heard to its end can be answered."""
        heard = words_of(exchange.said) if "?" in exchange.said else set()
        asked = (receipt for receipt in exchange.receipts if receipt.outcome is Outcome.UNCONFIRMED)
        waiting = tuple(receipt for receipt in asked if heard and words_of(receipt.summary) <= heard)
        answerable = any(receipt.summary for receipt in waiting)  # the others were only put off
        return _Question(waiting if answerable else (), lacking if heard else (), self._clock())

    def _store(self, window: Window) -> None:
        window.exchanges = window.exchanges[-self._settings[MEMORY_MAX_TURNS] :]
        if self._settings[MEMORY_PERSIST]:
            try:
                window.save()
            except JackyError as error:
                self._warn(str(error))

    def _conversation(self, workspace: str) -> _Conversation:
        with self._lock:
            conversation = self._held.pop(workspace, None) or _Conversation(self._opened(workspace))
            if conversation.window.obey_epoch():
                conversation.question = conversation.reopened = self._cached_for = None
            self._held[workspace] = conversation
            if len(self._held) > MAX_WORKSPACES:
                del self._held[next(name for name in self._held if name != paths.OWNER)]
            return conversation

    def _opened(self, workspace: str) -> Window:
        window = Window(workspace)
        if self._settings[MEMORY_PERSIST]:
            try:
                window.load()
            except JackyError as error:
                self._warn(str(error))
            window.exchanges = window.exchanges[-self._settings[MEMORY_MAX_TURNS] :]
        if self._cached_for == workspace:  # it was let go, and may have missed a forgetting
            self._cached_for = None
        return window

    def _model_for(self, workspace: str) -> LanguageModel:
        model = self._model()
        self._conversation(workspace)
        if self._cached_for != workspace:
            self._cached_for = workspace
            model.forget()
        return model

    def _narrow(self, model: LanguageModel) -> bool:
        choice = self._settings[TOOL_CHOICE]
        return model.small if choice == "auto" else choice == "narrow"

    def _material(
        self, workspace: str, request: str, tools: tuple[Tool, ...], reminder: Reminder, model: LanguageModel
    ) -> Material:
        # A small model talks about the time once it is shown it, so it gets it from a tool instead.
        now = "" if model.small else f"{datetime.fromtimestamp(self._clock()):%A, %Y-%m-%d %H:%M}"
        return Material(
            phrases=phrases(self._settings[LANGUAGE]),
            tools=() if self._narrow(model) else tools,  # a small model that is shown tools talks of little else
            reminder=reminder,
            history=self._conversation(workspace).window.exchanges,
            request=request,
            time=now,
        )
