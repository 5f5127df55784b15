"""Runs a turn within its workspace's conversation."""

import time
from collections.abc import Callable
from datetime import datetime

from jacky_common import paths
from jacky_common.errors import JackyError, whereabouts
from jacky_common.settings import LANGUAGE, Settings
from jacky_common.tools import Outcome, Tool
from jacky_cortex.answering.answer import Answer
from jacky_cortex.answering.rounds import REPLY_TOKENS, SMALL_REPLY_TOKENS, Manner
from jacky_cortex.answering.telling import Telling
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.control import CancelledError, Control
from jacky_cortex.held_conversations import Conversation, HeldConversations
from jacky_cortex.intent import agrees, declines
from jacky_cortex.phrases import phrases
from jacky_cortex.prompting import Material, Reminder, TooLongError, fitted, knowledge_bytes
from jacky_cortex.sentences import Sentences
from jacky_cortex.settings import (
    MODEL_READS_PICTURES,
    SECOND_DRAFTS,
    SEED,
    TEMPERATURE,
    TOOL_CHOICE,
)
from jacky_cortex.turn import Fault, NoGuardError, Surroundings, Turn

QUESTION_SECONDS = 120
"""A "yes" that comes later than this confirms nothing."""


class Conversations:
    """One thread uses it."""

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
        self._clock = clock
        self.held = HeldConversations(settings, warn, clock)

    def run(self, turn: Turn) -> Turn:
        conversation = self.held.of(turn.workspace)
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
        self.held.keep(turn)
        return turn

    def read_ahead(self, request: str, control: Control) -> None:
        """Read the owner's next prompt as far as it is known."""
        model = self._model_for(paths.OWNER)
        reminder = self._world.remind(paths.OWNER, request, knowledge_bytes(model))
        material = self._material(paths.OWNER, request, self._world.tools(paths.OWNER), reminder, model)
        model.read_ahead(fitted(material, model, SMALL_REPLY_TOKENS if model.small else REPLY_TOKENS), control)

    def _answer(self, turn: Turn, conversation: Conversation) -> None:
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
            if self.held.of(turn.workspace).window.epoch != turn.epoch:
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

    def _earns_second_draft(self, conversation: Conversation, trust: float) -> bool:
        """A second draft makes the user wait, so the reaction head's trust is the share of turns that get one."""
        earned, conversation.draft_credit = divmod(conversation.draft_credit + trust, 1)
        return earned > 0 and self._settings[SECOND_DRAFTS]

    def _announce(self, turn: Turn) -> None:
        language = self._settings[LANGUAGE]
        sentences, telling = Sentences(language), Telling(turn, self._world, phrases(language))
        whole = any(receipt.summary == turn.text for receipt in turn.receipts)
        for sentence in [turn.text] if whole else sentences.feed(turn.text) + sentences.finish():
            telling.say(sentence)

    def _model_for(self, workspace: str) -> LanguageModel:
        model = self._model()
        self.held.of(workspace)
        if self.held.cached_for != workspace:
            self.held.cached_for = workspace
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
            history=self.held.of(workspace).window.exchanges,
            request=request,
            time=now,
        )
