"""Carries out a plan: its calls, the model's words where some are wanted, and what follows a held claim."""

from collections.abc import Callable, Sequence

from jacky_common.tools import FOUND_NOTHING, Receipt
from jacky_cortex.backends.chat import ToolCall
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.phrases import phrases
from jacky_cortex.turn.calling import Calling
from jacky_cortex.turn.prompting import Material
from jacky_cortex.turn.recollection import Recollection
from jacky_cortex.turn.rounds import Manner, Rounds
from jacky_cortex.turn.telling import Telling
from jacky_cortex.turn.turn import OtherNodes, Turn
from jacky_cortex.understanding.amounts import with_levels
from jacky_cortex.understanding.answers import negates
from jacky_cortex.understanding.plan import Decider, Kind, Source, Topic, Wish
from jacky_cortex.understanding.times import with_times

MEMORY_SEARCH = "search_memory"
"""Its receipt lists notes, which are not worded for the ear."""
SCRIPTED_ROUNDS = 2
"""A held claim gets one chance to come true."""


class Answer:
    """Whatever the model writes in its rounds, only the plan's calls are run, and each at most once."""

    def __init__(
        self,
        turn: Turn,
        model: LanguageModel,
        world: OtherNodes,
        manner: Manner,
        *,
        material: Callable[[], Material],
        recollection: Recollection | None,
    ) -> None:
        self._material = material
        self._recollection = recollection
        self._turn = turn
        self._model = model
        self._language = manner.language
        self._phrases = phrases(manner.language)
        self._telling = Telling(turn, world, self._phrases)
        self._calling = Calling(turn, world, manner.language)
        self._rounds = Rounds(turn, model, world, manner, material=material, telling=self._telling)

    def reply(self, *, scripted: bool) -> None:
        """`scripted`: a script has a rule for this request, and a change is made only once that writes its call."""
        turn, telling = self._turn, self._telling
        if scripted:
            self._recollection = None
        turn.plan = tuple(map(self._levelled, turn.plan))
        telling.pass_over_reads()  # of the levels
        kinds = {wish.kind for wish in turn.plan}
        changes, reads = ([w for w in turn.plan if w.is_call and w.kind is kind] for kind in (Kind.CHANGE, Kind.READ))
        self._calling.take_back_outdated([ToolCall(wish.tool, wish.arguments) for wish in changes])
        undone = self._as_scripted(changes) if scripted else [wish for wish in changes if not self._perform(wish)]
        turn.receipts += turn.carried  # done for the first part of the sentence, and not asked for by the whole
        turn.carried = []
        telling.report()
        if undone:
            telling.admit()
        if reads:
            self._answer_from(reads)
        if Kind.ABILITIES in kinds:
            telling.list_abilities()
        only_unserved = all(wish.kind is Kind.CANNOT and not wish.tool for wish in turn.plan)
        if (Kind.TALK in kinds and self._wants_words()) or (scripted and only_unserved):
            self._talk()
        telling.refuse_and_ask()
        if not telling.has_answered:
            telling.say(self._last_resort())

    def confirm(self, waiting: Sequence[Receipt]) -> None:
        """The user has agreed to the calls that asked first."""
        for receipt in waiting:
            asked = bool(receipt.summary)  # a call that was only put off has had no question, and so no yes
            self._calling.perform(ToolCall(receipt.tool, receipt.arguments), confirmed=asked)
        self._telling.report()

    def decline(self) -> None:
        self._telling.say(self._phrases.declined)

    def _last_resort(self) -> str:
        words = self._phrases
        if self._rounds.has_promised:
            return words.not_done
        if "?" in self._turn.request:
            return words.nothing_to_say
        return words.nothing_changed if self._turn.held else words.understood

    def _levelled(self, wish: Wish) -> Wish:
        tool = self._turn.toolbox.get(wish.tool)
        for settled in (with_times, with_levels):
            wish = settled(wish, tool, self._calling.read, self._language) if tool else wish
        return wish

    def _perform(self, wish: Wish) -> bool:
        return self._calling.perform(ToolCall(wish.tool, wish.arguments)) is not None

    def _as_scripted(self, changes: list[Wish]) -> list[Wish]:
        """Returns those that the script wrote no call for. No model writes an undoing, or a lesson's call."""
        by_code = [w for w in changes if Source.UNDO in w.sources.values() or w.decided_by is Decider.LESSON]
        changes = [wish for wish in changes if wish not in by_code or not self._perform(wish)]
        for _ in range(SCRIPTED_ROUNDS):
            for call in self._rounds.next() if changes else ():
                if wish := next((wish for wish in changes if wish.tool == call.name), None):
                    changes.remove(wish)
                    self._perform(wish)
        return changes

    def _answer_from(self, reads: Sequence[Wish]) -> None:
        """A small model misreads what a tool returns, so the receipt itself is the answer."""
        turn = self._turn
        for wish in reads:
            self._perform(wish)
        said, held = len(turn.passed), len(turn.held)
        found_nothing = [receipt for receipt in turn.receipts[-len(reads) :] if receipt.state.get(FOUND_NOTHING)]
        has_notes = turn.reminder.memories or turn.reminder.story
        asks_memory = has_notes and (found_nothing or all(wish.tool == MEMORY_SEARCH for wish in reads))
        if not (self._model.small or turn.acted) or not all(receipt.ok for receipt in found_nothing):
            self._rounds.next()
        elif asks_memory and (answer := self._recollected()) not in ("", *self._phrases.never_told):
            self._say(answer)
        if len(turn.passed) == said or len(turn.held) > held:
            self._telling.report(reads=True)

    def _talk(self) -> None:
        turn, recollection = self._turn, self._recollection
        is_asked = recollection and recollection.is_asked(turn.plan[-1].words, turn.reminder.memories)
        if answer := is_asked and self._recollected():
            self._say(answer)
        else:
            self._rounds.next()
        words = self._phrases
        if turn.plan[-1].about is Topic.STATE and (
            words.cannot_look_up in turn.passed or (turn.held and not self._telling.has_answered)
        ):
            self._telling.say(words.no_tool)

    def _recollected(self) -> str:
        """Empty if it is no question of memory after all."""
        recollection = self._recollection
        return (recollection and recollection.answer(self._material(), self._language, self._turn.control)) or ""

    def _say(self, answer: str) -> None:
        self._turn.mark("first_token")
        self._turn.model_output.append(answer)
        self._telling.say(answer)

    def _wants_words(self) -> bool:
        """Chat that only leads up to a wish gets no reply of its own, and nothing may follow a question."""
        *before, last = self._turn.plan
        asks = any(wish.asks for wish in before) or any(passed.endswith("?") for passed in self._turn.passed)
        return last.kind is Kind.TALK and not asks and not (before and negates(last.words))
