"""Runs a turn within its workspace's conversation."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from jacky_common.errors import JackyError, whereabouts
from jacky_common.files import paths
from jacky_common.settings import LANGUAGE, Settings
from jacky_common.tools import Outcome
from jacky_cortex.backends.control import CancelledError
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.conversation.held_conversations import Conversation, HeldConversations, Question
from jacky_cortex.conversation.lessons import noticed
from jacky_cortex.conversation.under_way import UnderWay
from jacky_cortex.conversation.window import Window
from jacky_cortex.phrases import phrases
from jacky_cortex.settings import (
    MANNER,
    MODEL_READS_PICTURES,
    NAME,
    SECOND_DRAFTS,
    SEED,
    TEMPERATURE,
)
from jacky_cortex.turn.answer import Answer
from jacky_cortex.turn.prompting import Material, TooLongError, character, fitted, knowledge_bytes, whole
from jacky_cortex.turn.recollection import Recollection
from jacky_cortex.turn.rounds import Manner
from jacky_cortex.turn.sentences import Sentences
from jacky_cortex.turn.telling import Telling
from jacky_cortex.turn.turn import Fault, NoGuardError, OtherNodes, Turn
from jacky_cortex.understanding.advisers import Adviser, ModelAdviser, Planning, ScriptAdviser
from jacky_cortex.understanding.answers import agrees, declines
from jacky_cortex.understanding.context import Context, Exchange, Toolbox
from jacky_cortex.understanding.naming import without_name
from jacky_cortex.understanding.plan import Decider, Kind, Plan, Wish
from jacky_cortex.understanding.planner import Planner
from jacky_language.detection import by_common_words
from jacky_language.words import is_stop

QUESTION_SECONDS = 120
"""A "yes" that comes later than this confirms nothing."""
STOP_SECONDS = 4
"""For a provider to confirm that it has stopped."""
COMPANY_SECONDS, GUEST_TALKS_SECONDS = 3600, 60
READING_SECONDS = 10
"""The planner's prompt is read in stretches, since a provider that starts meanwhile changes it."""


class Conversations:
    """One thread uses it."""

    def __init__(
        self,
        settings: Settings,
        model: Callable[[], LanguageModel],
        planner: Callable[[], Planner],
        world: OtherNodes,
        warn: Callable[[str], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._settings = settings
        self._model = model
        self._planner = planner
        self._planning: Planning | None = None
        self._recollection: Recollection | None = None
        self._world = world
        self._clock = clock
        self.held = HeldConversations(settings, warn, clock)
        self.under_way = UnderWay()
        self._guest, self._guest_spoke_at, self._guest_is_next = paths.VISITOR, -math.inf, False

    @property
    def has_company(self) -> bool:
        """A guest's voice has lately been heard in the room."""
        return self._clock() - self._guest_spoke_at < COMPANY_SECONDS

    def is_stop(self, turn: Turn) -> bool:
        """Any thread may ask."""
        is_in_the_room = turn.workspace == paths.OWNER or bool(turn.transcript_id)
        return is_in_the_room and is_stop(without_name(turn.request, self._settings[NAME]))

    def run(self, turn: Turn) -> Turn:
        if turn.only_plans:
            return self._plan_apart(turn)
        conversation = self.held.of(turn.workspace)
        turn.epoch = conversation.window.epoch
        turn.mark("start")
        self._note_who_speaks(turn)
        foreseen, conversation.foreseen = conversation.foreseen, None
        try:
            self._world.progress(turn)
            if self.is_stop(turn) and not self.under_way.is_empty:
                self._tell_of_stop(turn)
            elif turn.direct:
                self._answer(turn, conversation, foreseen if turn.finishes(foreseen) else None)
            elif not self.under_way.is_told(turn.receipts):
                turn.toolbox = self._tools(turn.workspace)
                self._announce(turn)
        except CancelledError:
            pass
        except JackyError as error:
            faults = {NoGuardError: Fault.NO_GUARD, TooLongError: Fault.BAD_REQUEST}
            turn.refuse(faults.get(type(error), Fault.NO_MODEL), str(error))
        except Exception as error:  # noqa: BLE001  (whatever a provider or a model sends, the next turn is answered)
            turn.refuse(Fault.NO_MODEL, f"The turn failed with {whereabouts(error)}.")
        self.under_way.begin(turn.receipts)
        turn.said = self._world.conclude(turn)
        self.held.keep(turn)
        return turn

    def read_ahead(self, turn: Turn) -> None:
        """Prepare for the next turn: for these words of an unfinished one, or with none for any."""
        if not turn.text and self._guest_is_next and self._clock() - self._guest_spoke_at < GUEST_TALKS_SECONDS:
            turn.workspace = self._guest
        model, conversation = self._model_for(turn.workspace), self.held.of(turn.workspace)
        conversation.foreseen, question = None, self._open_question(conversation)
        if turn.text and (self.is_stop(turn) or (question and (question.waiting or question.pending))):
            return  # most likely it needs no plan
        self._gather(turn, model)
        if turn.text:
            self._foresee(turn, conversation, model)
            return
        self._planner().learn_wordings(turn.reminder.wordings, turn.toolbox)
        model.read_ahead(fitted(self._material(turn, model), model), turn.control)
        if turn.toolbox.tools:
            limit = threading.Timer(READING_SECONDS, turn.control.cancel, kwargs={"urgent": False})
            limit.start()
            try:
                ModelAdviser(self._planning_model(model), turn.toolbox.tools, turn.control).read_ahead()
                if recollection := self._recollection_of(model):
                    recollection.read_ahead(turn.reminder, self._settings[LANGUAGE], turn.control)
            finally:
                limit.cancel()

    def _foresee(self, turn: Turn, conversation: Conversation, model: LanguageModel) -> None:
        """It calls nothing and says nothing. The plan comes first, since only talk has a prompt to read."""
        material, recollection = self._material(turn, model), self._recollection_of(model)
        turn.plan = self._plan(turn, conversation, model, model.script(whole(material)))
        conversation.foreseen = turn
        if any(wish.kind is not Kind.TALK for wish in turn.plan):
            return
        if recollection and recollection.is_asked(turn.plan[-1].words, turn.reminder.memories):
            recollection.prime(material, self._settings[LANGUAGE], turn.control)
        else:
            prompt, chosen = fitted(material, model), self._settings
            model.prime(replace(prompt, temperature=chosen[TEMPERATURE], seed=chosen[SEED]), turn.control)

    def _plan_apart(self, turn: Turn) -> Turn:
        try:
            self._gather(turn, model := self._model_for(turn.workspace))
            script = model.script(whole(self._material(turn, model)))
            turn.plan = self._plan(turn, Conversation(Window(turn.workspace)), model, script)
        except CancelledError:
            turn.refuse(Fault.BUSY, "Jacky was stopped meanwhile. Try it again.")
        except JackyError as error:
            turn.refuse(Fault.NO_MODEL, str(error))
        return turn

    def _note_who_speaks(self, turn: Turn) -> None:
        if turn.direct:
            self._guest_is_next = bool(turn.transcript_id) and turn.workspace != paths.OWNER
            if self._guest_is_next:
                self._guest, self._guest_spoke_at = turn.workspace, self._clock()

    def _gather(self, turn: Turn, model: LanguageModel) -> None:
        turn.epoch = self.held.of(turn.workspace).window.epoch
        turn.toolbox = self._tools(turn.workspace)
        turn.reminder = self._world.remind(turn.workspace, turn.request, knowledge_bytes(model))

    def _open_question(self, conversation: Conversation) -> Question | None:
        question = conversation.question
        return question if question and self._clock() - question.asked_at < QUESTION_SECONDS else None

    def _plan(self, turn: Turn, conversation: Conversation, model: LanguageModel, script: str | None) -> Plan:
        question = self._open_question(conversation)
        context = Context(
            language=self._languages(turn)[0],
            name=self._settings[NAME],
            exchanges=conversation.window.exchanges,
            is_answer=question is not None,
            pending=question.pending if question else None,
            wordings=turn.reminder.wordings,
        )
        return self._planner().plan(turn.request, turn.toolbox, context, self._adviser(turn, model, script))

    def _tools(self, workspace: str) -> Toolbox:
        toolbox = self._world.tools(workspace)
        self.under_way.listed(toolbox.running)
        return toolbox

    def _tell_of_stop(self, turn: Turn) -> None:
        """The providers have had the word on `halt`. Only their own receipts can say that something has stopped."""
        words = phrases(self._languages(turn)[0])
        turn.plan = (Wish(words=turn.request, kind=Kind.CHANGE, decided_by=Decider.VETO),)
        news, has_ended = self.under_way.endings(STOP_SECONDS)
        turn.receipts += news
        (telling := Telling(turn, self._world, words)).report()
        if not has_ended:
            turn.plan = (replace(turn.plan[0], says=words.stop_unconfirmed),)
            telling.say(words.stop_unconfirmed)

    def _answer(self, turn: Turn, conversation: Conversation, foreseen: Turn | None) -> None:
        model, window = self._model_for(turn.workspace), conversation.window
        if foreseen:
            turn.epoch, turn.toolbox, turn.reminder = foreseen.epoch, foreseen.toolbox, foreseen.reminder
        else:
            self._gather(turn, model)
        first_part, conversation.reopened = conversation.reopened, None
        if first_part:
            turn.carried = [receipt for receipt in first_part.receipts if receipt.outcome is not Outcome.UNCONFIRMED]
        turn.before = window.exchanges[-1].said if window.exchanges and not conversation.overtaken else ""
        turn.earlier = tuple(receipt for exchange in window.exchanges for receipt in exchange.receipts)
        if turn.workspace == paths.OWNER:
            turn.earlier = self.under_way.as_of_now(turn.earlier)
        turn.earlier_requests = tuple(exchange.request for exchange in window.exchanges if self._was_talk(exchange))
        turn.mark("recall")
        turn.drafts_twice = self._earns_second_draft(conversation, turn.reminder.reaction_trust)

        def material() -> Material:
            if self.held.of(turn.workspace).window.epoch != turn.epoch:
                turn.forget()
            return self._material(turn, model)

        settings = self._settings
        language, last = self._languages(turn)
        manner = Manner(
            language=language,
            is_new_language=not language == last == settings[LANGUAGE],
            reads_pictures=settings[MODEL_READS_PICTURES],
            temperature=settings[TEMPERATURE],
            seed=settings[SEED],
        )
        answer = Answer(turn, model, self._world, manner, material=material, recollection=self._recollection_of(model))
        question = self._open_question(conversation)
        said, conversation.said = conversation.said, None
        if question and _settles(turn, question, answer, settings[NAME]):
            plan = turn.plan
        else:
            script = model.script(whole(material()))
            turn.plan = plan = foreseen.plan if foreseen else self._plan(turn, conversation, model, script)
            turn.mark("plan")
            conversation.said = noticed(None, turn, plan, self._clock())[1]  # it may be cut off by its correction
            answer.reply(scripted=script is not None)
        if turn.workspace == paths.OWNER and self.held.of(turn.workspace).window.epoch == turn.epoch:
            turn.lessons, conversation.said = noticed(said, turn, plan, self._clock())

    def _was_talk(self, exchange: Exchange) -> bool:
        """The words of a wish do not show that it came true."""
        wordings = map(phrases, LANGUAGE.choices)
        refusals = (line for words in wordings for line in (words.cannot, words.not_done, words.owners_only))
        return not exchange.receipts and not any(line in exchange.said for line in refusals)

    def _adviser(self, turn: Turn, model: LanguageModel, script: str | None) -> Adviser:
        if script is None:
            return ModelAdviser(self._planning_model(model), turn.toolbox.tools, turn.control)
        return ScriptAdviser(script, turn.toolbox.tools)

    def _planning_model(self, model: LanguageModel) -> Planning:
        self._planning = self._planning or Planning(model)
        return self._planning

    def _recollection_of(self, model: LanguageModel) -> Recollection | None:
        """A large model needs none."""
        if model.small and not self._recollection:
            self._recollection = Recollection(model, self._planner().reader)
        return self._recollection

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
            for each in {model, self._planning or model, self._recollection or model}:
                each.forget()
        return model

    def _languages(self, turn: Turn) -> tuple[str, str]:
        """Of this reply and of the last. Ears and voice know one language; typed words are answered in their own."""
        chosen = self._settings[LANGUAGE]
        earlier = (each.request for each in reversed(self.held.of(turn.workspace).window.exchanges))
        last = next(filter(None, map(by_common_words, earlier)), chosen)
        own = by_common_words(turn.request.partition(": ")[0]) or last  # a text to work on follows the colon
        return chosen if turn.transcript_id else own, last

    def _material(self, turn: Turn, model: LanguageModel) -> Material:
        settings, words = self._settings, phrases(self._settings[LANGUAGE])
        offered = [tool.name for tool in turn.toolbox.offered]
        # A small model talks about the time once it is shown it, so it gets it from a tool instead.
        now = "" if model.small else f"{datetime.fromtimestamp(self._clock()):%A, %Y-%m-%d %H:%M}"
        return Material(
            phrases=words,
            system=character(words, name=settings[NAME], manner=settings[MANNER], tools=offered),
            reminder=turn.reminder,
            history=self.held.of(turn.workspace).window.exchanges,
            request=turn.request,
            time=now,
            spoken=bool(turn.transcript_id),
        )


def _settles(turn: Turn, question: Question, answer: Answer, name: str) -> bool:
    """A bare yes releases the calls that asked first, and a bare no ends any question."""
    answered = partial(Wish, words=turn.request, decided_by=Decider.ANSWER)
    tools = filter(None, (turn.toolbox.get(receipt.tool) for receipt in question.waiting))
    request = without_name(turn.request, name)
    if question.waiting and agrees(request, [verb for tool in tools for verb in tool.verbs]):
        turn.plan = tuple(answered(kind=Kind.CHANGE, tool=r.tool, arguments=r.arguments) for r in question.waiting)
        answer.confirm(question.waiting)
    elif (question.waiting or question.pending) and declines(request):
        turn.plan = (answered(kind=Kind.TALK),)
        answer.decline()
    return bool(turn.plan)
