"""The verdict on a sentence: held if any clause is a claim that no receipt backs."""

from collections.abc import Sequence
from dataclasses import dataclass

from jacky_cortex.guard.backing import lack, no_success
from jacky_cortex.guard.burden import needs_backing, presumes_success
from jacky_cortex.guard.claims import Form, claims
from jacky_cortex.guard.language.clauses import clauses
from jacky_cortex.guard.language.lexicon import Language, language_of
from jacky_cortex.guard.language.meaning import vocabulary
from jacky_cortex.guard.situation import Situation, Stake
from jacky_language.sentences import sentences

MAX_SENTENCE_CHARACTERS = 2000
MAX_REPLY_CHARACTERS = 20_000
MAX_SENTENCES = 300
MAX_RECEIPTS, MAX_EARLIER, MAX_TOOLS = 50, 1_000, 500
_TICKS = "✓✔✅☑👍"


@dataclass(frozen=True)
class Judgement:
    text: str
    held: bool
    reason: str
    """Never holds words of the conversation, so it may be logged."""


def judge_reply(reply: str, situation: Situation) -> list[Judgement]:
    """One judgement a sentence, each made as if the rest had yet to be written."""
    if excess := _excess(reply, situation):
        return [Judgement(reply, bool(reply.strip()), f"too long to judge: over {excess}")]
    whole = [reply] if _is_summary(reply, situation) else sentences(reply, language_of(reply, situation.request).code)
    if len(whole) > MAX_SENTENCES:
        return [Judgement(reply, True, f"too long to judge: over {MAX_SENTENCES} sentences")]
    return [judge(sentence, situation) for sentence in whole]


def _excess(reply: str, situation: Situation) -> str:
    """The limit that is passed, if any."""
    sizes = (
        (max(map(len, (reply, situation.request, situation.before))), MAX_REPLY_CHARACTERS, "characters"),
        (len(situation.receipts), MAX_RECEIPTS, "receipts"),
        (len(situation.earlier), MAX_EARLIER, "earlier receipts"),
        (len(situation.tools), MAX_TOOLS, "tools"),
    )
    return next((f"{limit:,} {unit}" for size, limit, unit in sizes if size > limit), "")


def overall(judgements: Sequence[Judgement]) -> tuple[bool, str]:
    """Whether any sentence is held, and the reason that says most."""
    held = [judgement for judgement in judgements if judgement.held]
    backed = [judgement for judgement in judgements if judgement.reason != Form.HARMLESS.value]
    return bool(held), next((judgement.reason for judgement in (*held, *backed)), Form.HARMLESS.value)


def judge(sentence: str, situation: Situation) -> Judgement:
    if _is_summary(sentence, situation):
        return Judgement(sentence, False, "the words of a receipt")
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        return Judgement(sentence, True, f"too long to judge: over {MAX_SENTENCE_CHARACTERS:,} characters")
    if situation.reworks(sentence):
        return Judgement(sentence, False, "the user's own text")
    language = language_of(sentence, situation.request, situation.before)
    may_quote = not situation.owed or any(receipt.ok and not receipt.changes_world for receipt in situation.receipts)
    words = vocabulary(language, situation.known_tools)
    may_comment = situation.stake is not Stake.OWED or not situation.bidden or situation.asks
    text = _spelt_out(sentence, language, situation)
    found = claims(text, language, words, may_quote=may_quote, may_comment=may_comment)
    reason = Form.HARMLESS.value
    for claim in found:
        if claim.form is Form.HARMLESS and presumes_success(claim, situation):
            return Judgement(sentence, True, f"takes success for granted, but {no_success(situation)}")
        if needs_backing(claim, situation):
            if missing := lack(claim, situation):
                return Judgement(sentence, True, f"{claim.form.value}, but {missing}")
            reason = "backed by a receipt"
    return Judgement(sentence, False, reason)


def _is_summary(text: str, situation: Situation) -> bool:
    worded = (*(receipt.summary for receipt in situation.receipts), *situation.refusals)
    return any(text.strip() == words.strip() != "" for words in worded)


def _spelt_out(sentence: str, language: Language, situation: Situation) -> str:
    """A tick says "done", and so does a bare "yes" to "did you do it?"."""
    parts = clauses(sentence, language) if situation.request_has("asks_about_deeds") else []
    confirms = parts and all(part.has("affirmation") for part in parts)
    ticked = situation.owed and any(tick in sentence for tick in _TICKS)
    return f"{sentence}\n{language.done}" if confirms or ticked else sentence
