"""The verdict on a sentence: held if any clause is a claim that no receipt backs."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from jacky_cortex.guard.backing import lack
from jacky_cortex.guard.claiming import claimed
from jacky_cortex.guard.claims import claims
from jacky_cortex.guard.language.clauses import clauses
from jacky_cortex.guard.language.lexicon import Language, language_of, languages
from jacky_cortex.guard.language.meaning import vocabulary
from jacky_cortex.guard.motion import Motion
from jacky_cortex.guard.signal import Form, Signal
from jacky_cortex.guard.situation import Situation, Stake
from jacky_cortex.understanding.advisers import NoAdviser
from jacky_cortex.understanding.context import Context, Exchange, Toolbox
from jacky_cortex.understanding.planner import Planner
from jacky_language.sentences import sentences
from jacky_language.words import listed

MAX_SENTENCE_CHARACTERS = 2000
MAX_REPLY_CHARACTERS = 20_000
MAX_SENTENCES = 300
MAX_RECEIPTS, MAX_EARLIER, MAX_TOOLS = 50, 1_000, 500
HARMLESS = "claims nothing"
_SAYS = {Form.DEED: "claims a deed", Form.READING: "states how things are now", Form.FAILURE: "reports a failure"}
_TICKS = "✓✔✅☑👍"


@dataclass(frozen=True)
class Judgement:
    text: str
    held: bool
    reason: str
    """Never holds words of the conversation, so it may be logged."""


class Judge:
    """Several threads may use it. The first on a machine takes a minute to learn its examples."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._planning = threading.Lock()
        self._signal = Signal(planner.reader)
        self._motion = Motion(planner.reader)
        for language in languages().values():
            language.prepare()

    def reply(self, reply: str, situation: Situation) -> list[Judgement]:
        """One judgement a sentence, each made as if the rest had yet to be written."""
        if excess := _excess(reply, situation):
            return [Judgement(reply, bool(reply.strip()), f"too long to judge: over {excess}")]
        if _is_worded_by_code(reply, situation):
            return [self._sentence(reply, situation)]
        whole = sentences(reply, language_of(reply, situation.request).code)
        if len(whole) > MAX_SENTENCES:
            return [Judgement(reply, True, f"too long to judge: over {MAX_SENTENCES} sentences")]
        situation = self.with_plan(situation)
        return [self._sentence(sentence, situation) for sentence in whole]

    def with_plan(self, situation: Situation) -> Situation:
        """One that is missing is made as in a turn, but with no language model to ask."""
        if situation.plan or not situation.request.strip():
            return situation
        last = Exchange("", situation.before, tuple(situation.earlier[-1:]))
        language = language_of(situation.request, situation.before).code
        context = Context(language=language, exchanges=(last,), is_answer=True)
        with self._planning:
            plan = self._planner.plan(situation.request, Toolbox(tuple(situation.tools)), context, NoAdviser())
        return replace(situation, plan=plan)

    def _sentence(self, sentence: str, situation: Situation) -> Judgement:
        if _is_worded_by_code(sentence, situation):
            return Judgement(sentence, False, "the words of a receipt")
        if len(sentence) > MAX_SENTENCE_CHARACTERS:
            return Judgement(sentence, True, f"too long to judge: over {MAX_SENTENCE_CHARACTERS:,} characters")
        language = language_of(sentence, situation.request, situation.before)
        words, reason = vocabulary(language, situation.known_tools), HARMLESS
        for claim in claims(_spelt_out(sentence, language, situation), language, words, self._signal):
            if situation.stake is not Stake.TEXT and (missing := self._motion.lack(claim, situation)) is not None:
                if missing:
                    return Judgement(sentence, True, f"tells of a drive, but {missing}")
                reason = "backed by a receipt"
            elif form := claimed(claim, situation):
                if missing := lack(claim, form, situation):
                    return Judgement(sentence, True, f"{_SAYS[form]}, but {missing}")
                reason = reason if form is Form.FAILURE else "backed by a receipt"
        return Judgement(sentence, False, reason)


def overall(judgements: Sequence[Judgement]) -> tuple[bool, str]:
    """Whether any sentence is held, and the reason that says most."""
    held = [judgement for judgement in judgements if judgement.held]
    backed = [judgement for judgement in judgements if judgement.reason != HARMLESS]
    return bool(held), next((judgement.reason for judgement in (*held, *backed)), HARMLESS)


def _excess(reply: str, situation: Situation) -> str:
    """The limit that is passed, if any."""
    sizes = (
        (max(map(len, (reply, situation.request, situation.before))), MAX_REPLY_CHARACTERS, "characters"),
        (len(situation.receipts), MAX_RECEIPTS, "receipts"),
        (len(situation.earlier), MAX_EARLIER, "earlier receipts"),
        (len(situation.tools), MAX_TOOLS, "tools"),
    )
    return next((f"{limit:,} {unit}" for size, limit, unit in sizes if size > limit), "")


def _is_worded_by_code(text: str, situation: Situation) -> bool:
    worded = (*(receipt.summary for receipt in situation.receipts), *(wish.says for wish in situation.plan))
    return any(text.strip() == words.strip() != "" for words in worded)


def _spelt_out(sentence: str, language: Language, situation: Situation) -> str:
    """A tick says "done", and so does a bare "yes" to "did you do it?"."""
    parts = clauses(sentence, language) if situation.stake is Stake.DEEDS else []
    confirms = parts and all(part.text in listed("yes") for part in parts)
    ticked = situation.owed and any(tick in sentence for tick in _TICKS)
    return language.done if confirms or (ticked and not sentence.strip(_TICKS + " .!")) else sentence
