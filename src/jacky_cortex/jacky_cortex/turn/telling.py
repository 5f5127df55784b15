"""The only way to speech, and what code says in the model's place."""

from dataclasses import replace

from jacky_common.tools import Outcome
from jacky_cortex.phrases import Phrases
from jacky_cortex.turn.turn import OtherNodes, Turn
from jacky_cortex.understanding.plan import Kind


class Telling:
    def __init__(self, turn: Turn, world: OtherNodes, phrases: Phrases) -> None:
        self._turn = turn
        self._world = world
        self._phrases = phrases
        self._told: set[str] = set()
        self.has_answered = False
        """With a whole sentence."""

    def say(self, sentence: str) -> bool:
        """False if the guard held the sentence."""
        turn = self._turn
        turn.control.proceed()
        turn.begun = begun = turn.begun if sentence.startswith(turn.begun) else ""
        held, turn.begun = self._world.offer(turn, sentence.removeprefix(begun).lstrip()), ""
        if held:
            turn.held.append(replace(held, text=sentence))
            return False
        turn.mark("guard")
        turn.passed[len(turn.passed) - bool(begun) :] = [sentence]
        self.has_answered = True
        return True

    def begin(self, clause: str) -> None:
        """Say a sentence's first clause ahead of the rest, if that is no claim. The whole is then judged again."""
        turn = self._turn
        if self._world.would_pass(turn, clause) and not self._world.offer(turn, clause):
            turn.mark("guard")
            turn.passed.append(clause)
            turn.begun = clause

    def report(self, *, reads: bool = False) -> None:
        """Say what the receipts say, once each, with any question last."""
        for receipt in sorted(self._turn.receipts, key=lambda receipt: receipt.outcome is Outcome.UNCONFIRMED):
            if (reads or receipt.changes_world) and receipt.summary and receipt.call_id not in self._told:
                self._told.add(receipt.call_id)
                self.say(receipt.summary)

    def pass_over_reads(self) -> None:
        self._told.update(receipt.call_id for receipt in self._turn.receipts if not receipt.changes_world)

    def list_abilities(self) -> None:
        """Jacky's own tools are those with examples from a language's folder. Of any other it knows only the name."""
        offered, words = self._turn.toolbox.offered, self._phrases
        added = [tool.name for tool in offered if not any(example.language for example in tool.examples)]
        able = words.can_do([tool.name for tool in offered])
        if able != words.only_chat or not added:
            self.say(able)
        if added:
            self.say(words.also_has(added))

    def admit(self) -> None:
        self.say(self._phrases.rest_not_done if self._turn.acted else self._phrases.not_done)

    def refuse_and_ask(self) -> None:
        """Say why a wish is not carried out, and then the plan's first question, since only one can be answered."""
        turn, words = self._turn, self._phrases
        for refusal in dict.fromkeys(wish.says for wish in turn.plan if wish.kind is Kind.CANNOT):
            self.say(words.cannot_rest if refusal == words.cannot and turn.acted else refusal)
        questions = [wish.says for wish in turn.plan if wish.asks]
        awaits_yes = any(receipt.outcome is Outcome.UNCONFIRMED for receipt in turn.receipts)
        if len(questions) + awaits_yes > 1:
            self.say(words.rest_not_done)
        if questions and not awaits_yes:
            self.say(questions[0])
