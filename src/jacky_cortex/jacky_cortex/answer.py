"""Answers one request: the model's rounds, the tool calls, and what is said when a claim is held."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jacky_common.tools import Call, Outcome, Receipt, Tool
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.chat import ToolCall
from jacky_cortex.grounding import VERBATIM, MissingValueError, grounded, words_of
from jacky_cortex.intent import Intent, claimed_tools, read_intent
from jacky_cortex.phrases import phrases
from jacky_cortex.prompting import Material, fitted
from jacky_cortex.reply import ReplyParser
from jacky_cortex.sentences import Sentences
from jacky_cortex.turn import Surroundings, Turn

MAX_ROUNDS = 4
MAX_CALLS = 8
LONGEST_VALUE = 5  # words, as in "an hour and a half"
SMALL_REPLY_TOKENS = 160
REPLY_TOKENS = 640

Step = tuple[Tool, ...]
"""One requested action: the tools that could serve it."""


@dataclass(frozen=True, kw_only=True)
class Manner:
    language: str
    narrow: bool
    reads_pictures: bool
    temperature: float
    seed: int


class Answer:
    """Whatever the model writes, only a call that the user's own words allow is run, and each at most once."""

    def __init__(
        self, turn: Turn, model: LanguageModel, world: Surroundings, manner: Manner, material: Callable[[], Material]
    ) -> None:
        self._turn = turn
        self._model = model
        self._world = world
        self._manner = manner
        self._material = material
        self._phrases = phrases(manner.language)
        self._made: list[ToolCall] = []
        self._told: set[str] = set()

    def reply(self, lacking: tuple[str, ...] = ()) -> None:
        """`lacking`: the tools for which the last turn asked a missing value, which this request may supply."""
        turn = self._turn
        intent = read_intent(turn.request, turn.before, turn.tools, turn.earlier)
        if lacking and self._supplies(self._named(lacking), intent):
            intent = Intent(acts=True, actions=(lacking,), clauses=(turn.request,))
        turn.lacking = ()
        turn.action_requested = intent.acts and not intent.forbids
        if self._manner.narrow:
            self._narrowly(intent)
        else:
            self._freely(intent)
        if turn.carried:  # done for the first part of the sentence, and not asked for by the whole
            turn.receipts += turn.carried
            turn.carried = []
            self._report()
        if not turn.passed:
            words = self._phrases
            self._say(words.nothing_to_say if intent.asks else words.nothing_changed if turn.held else words.understood)

    def confirm(self, waiting: Sequence[Receipt]) -> None:
        """The user has agreed to the calls that asked first."""
        self._turn.action_requested = True
        for receipt in waiting:
            self._perform(ToolCall(receipt.tool, receipt.arguments), confirmed=True)
        self._report()

    def decline(self) -> None:
        self._say(self._phrases.declined)

    def _supplies(self, step: Step, intent: Intent) -> bool:
        """Whether the request is the value that Jacky asked for, and not a refusal or a new subject."""
        request = self._turn.request
        if "?" in request or any(set(names) - {tool.name for tool in step} for names in intent.actions):
            return False
        schemas = (schema for tool in step for schema in tool.parameters.get("properties", {}).values())
        if any(schema.get(VERBATIM) == "passage" for schema in schemas):
            fits = not self._negates(" ".join(request.split()[:2]))
        else:
            fits = not self._negates(request) and len(request.split()) <= LONGEST_VALUE
        return fits and bool(self._grounded_steps([step], [request])[0])

    def _negates(self, text: str) -> bool:
        return bool(words_of(text) & words_of(self._phrases.negations))

    def _narrowly(self, intent: Intent) -> None:
        """Code picks the tools, the model fills in their arguments, and the receipts do the talking."""
        steps, questions = self._grounded_steps(self._steps(intent), intent.clauses)
        undone = self._act(steps, attempts=2)
        self._report()
        if undone:
            self._admit(possible=True)
        elif (steps or questions) and not all(intent.actions):
            self._say(self._phrases.cannot_rest if steps else self._phrases.cannot)
        for question in questions:
            self._say(question)
        if reads := self._named(intent.reads):
            self._answer_from(reads)
        elif not steps and not questions:
            self._generate()
            if self._turn.held and self._turn.action_requested:
                self._make_good(self._turn.held[-1].text)

    def _make_good(self, claim: str) -> None:
        """No tool fitted the request's words, but the claim that the model made of it may name one."""
        step = self._named(claimed_tools(claim, self._turn.tools))
        steps, _ = self._grounded_steps([step], [self._turn.request])
        undone = self._act(steps, attempts=1)
        self._report()
        if undone or not steps:
            self._admit(possible=bool(step))

    def _answer_from(self, reads: Step) -> None:
        """A small model misreads what a tool returns, so the receipt itself is the answer."""
        stale = [receipt for receipt in self._turn.receipts if not receipt.changes_world]  # read before an action
        self._told.update(receipt.call_id for receipt in stale)
        self._made = [call for call in self._made if call.name not in {receipt.tool for receipt in stale}]
        if reads[0].parameters.get("properties"):
            self._act([reads], attempts=1)
        else:
            self._perform(ToolCall(reads[0].name, {}))
        self._report(reads=True)

    def _freely(self, intent: Intent) -> None:
        """The model picks its tools and words its own reply."""
        turn = self._turn
        for _ in range(MAX_ROUNDS):
            allowed = self._allowed(intent)
            calls = [call for call in self._generate(optional=allowed) if call.name in {t.name for t in allowed}]
            receipts = [receipt for call in calls if (receipt := self._perform(call))]
            if turn.held or not receipts or any(r.changes_world and not r.ok for r in receipts):
                break
        tried = [receipt.tool for receipt in turn.receipts]
        undone = _without([step for step in self._steps(intent) if step], tried) if turn.held else []
        undone = self._act(undone, attempts=1)
        if turn.held or not turn.passed or any(r.changes_world and not r.ok for r in turn.receipts):
            self._report(reads=not turn.passed)
        if undone or (turn.held and turn.action_requested and not any(r.changes_world for r in turn.receipts)):
            self._admit(possible=bool(undone))

    def _allowed(self, intent: Intent) -> tuple[Tool, ...]:
        """The reads, and the tools that the request names and that have not had their turn.

        The model may pick any other only for a plain wish that names none, and not once text from a tool or from
        memory is in its prompt.
        """
        turn = self._turn
        outside_text = any((turn.reminder.facts, *turn.reminder.memories)) or any(
            not receipt.changes_world for receipt in (*turn.earlier, *turn.receipts)
        )
        tried = [receipt.tool for receipt in turn.receipts]
        names = {tool.name for step in _without(self._steps(intent), tried) for tool in step}
        unnamed = not intent.actions or not all(intent.actions)
        if unnamed and not (intent.forbids or outside_text or self._negates(turn.request)):
            names |= {tool.name for tool in turn.tools} - set(tried)
        return tuple(tool for tool in turn.tools if not tool.changes_world or tool.name in names)

    def _steps(self, intent: Intent) -> list[Step]:
        return [] if intent.forbids else [self._named(names) for names in intent.actions[:MAX_CALLS]]

    def _named(self, names: Sequence[str]) -> Step:
        return tuple(tool for name in names for tool in self._turn.tools if tool.name == name)

    def _grounded_steps(self, wanted: Sequence[Step], clauses: Sequence[str]) -> tuple[list[Step], list[str]]:
        """The steps that can be taken, and a question for the first that lacks a value."""
        steps: list[Step] = []
        questions: list[str] = []
        for step, clause in zip(wanted, clauses, strict=False):
            usable, asked = [], []
            for tool in step:
                try:
                    usable.append(grounded(tool, clause, self._turn, self._phrases, self._read))
                except MissingValueError as missing:
                    asked.append(str(missing))
            if usable:
                steps.append(tuple(usable))
            elif asked and not questions:
                questions.append(asked[0])
                self._turn.lacking = tuple(tool.name for tool in step)
        return steps, questions

    def _read(self, tool: str, key: str) -> Any:
        if any(not offered.changes_world for offered in self._named([tool])):
            self._perform(ToolCall(tool, {}))
        return next((r.state.get(key) for r in self._turn.receipts if r.tool == tool and r.ok), None)

    def _act(self, steps: list[Step], attempts: int) -> list[Step]:
        """Have the model make one call for each step. Returns the steps that it made none for."""
        for _ in range(attempts):
            for call in self._generate(required=tuple(steps)) if steps else ():
                rest = _without(steps, [call.name])
                if rest != steps and self._perform(call):
                    steps = rest
        return steps

    def _generate(self, *, optional: tuple[Tool, ...] = (), required: tuple[Step, ...] = ()) -> list[ToolCall]:
        """One round: says its sentences as they come, and returns its calls. It ends at a held claim."""
        turn, manner = self._turn, self._manner
        at_hand = {tool.name: tool for step in required for tool in step} if manner.narrow else {}
        material = replace(self._material(), receipts=tuple(turn.receipts), at_hand=tuple(at_hand.values()))
        room = SMALL_REPLY_TOKENS if self._model.small and not required else REPLY_TOKENS
        prompt = replace(
            fitted(material, self._model, min(room, self._model.context_tokens // 4)),
            optional=optional,
            required=required,
            picture=turn.picture if manner.reads_pictures else "",
            temperature=manner.temperature,
            seed=manner.seed,
            round=len(turn.model_output),
        )
        parser, sentences = ReplyParser(turn.tools), Sentences(manner.language)
        turn.model_output.append("")
        pieces = 0
        with contextlib.closing(self._model.stream(prompt, turn.control)) as stream:
            for pieces, piece in enumerate(stream, 1):  # noqa: B007
                turn.mark("first_token")
                turn.model_output[-1] += piece
                if not all(map(self._goes_on, sentences.feed(parser.feed(piece)))):
                    return parser.calls
        ran_out = pieces >= prompt.max_tokens - 1 and bool(turn.passed)
        all(map(self._goes_on, sentences.feed(parser.finish()) + sentences.finish(whole_only=ran_out)))
        return parser.calls

    def _goes_on(self, sentence: str) -> bool:
        looping = self._model.small and sentence in self._turn.passed
        return not looping and self._say(sentence)

    def _perform(self, call: ToolCall, *, confirmed: bool = False) -> Receipt | None:
        turn = self._turn
        if call in self._made or len(turn.receipts) >= MAX_CALLS:
            return None
        turn.control.proceed()
        self._made.append(call)
        receipt = self._carried(call) or self._world.call(
            Call(
                tool=call.name,
                arguments=call.arguments,
                call_id=f"{turn.id}-{len(turn.receipts)}",
                workspace=turn.workspace,
                language=self._manner.language,
                request=turn.request,
                confirmed=confirmed,
            )
        )
        state = dict(receipt.state)
        turn.picture = str(state.pop("picture", turn.picture))
        turn.receipts.append(receipt := replace(receipt, state=state))
        self._world.progress(turn)
        return receipt

    def _carried(self, call: ToolCall) -> Receipt | None:
        """The receipt of this same call, if it ran before the user went on with the sentence."""
        needed = [name for tool in self._named([call.name]) for name in tool.parameters.get("required", ())]
        for receipt in self._turn.carried:
            same = all(str(receipt.arguments.get(n)).lower() == str(call.arguments.get(n)).lower() for n in needed)
            if receipt.tool == call.name and same:
                self._turn.carried.remove(receipt)
                return receipt
        return None

    def _report(self, *, reads: bool = False) -> None:
        """Say what the receipts say, once each, with any question last."""
        for receipt in sorted(self._turn.receipts, key=lambda receipt: receipt.outcome is Outcome.UNCONFIRMED):
            if (reads or receipt.changes_world) and receipt.summary and receipt.call_id not in self._told:
                self._told.add(receipt.call_id)
                self._say(receipt.summary)

    def _admit(self, *, possible: bool) -> None:
        words = self._phrases
        if any(receipt.changes_world for receipt in self._turn.receipts):
            self._say(words.rest_not_done if possible else words.cannot_rest)
        else:
            self._say(words.not_done if possible else words.cannot)

    def _say(self, sentence: str) -> bool:
        return say(self._turn, self._world, sentence)


def say(turn: Turn, world: Surroundings, sentence: str) -> bool:
    """The only way to speech. False if the guard held the sentence."""
    turn.control.proceed()
    if held := world.offer(turn, sentence):
        turn.held.append(held)
        return False
    turn.mark("guard")
    turn.passed.append(sentence)
    return True


def _without(steps: list[Step], called: Sequence[str]) -> list[Step]:
    """The steps that are left once each call has served the first one that it can."""
    rest = list(steps)
    for name in called:
        if served := next((step for step in rest if any(tool.name == name for tool in step)), None):
            rest.remove(served)
    return rest
