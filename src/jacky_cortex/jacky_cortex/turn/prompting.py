"""Builds a turn's prompt, and makes it fit the context."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from jacky_common.errors import JackyError
from jacky_common.tools import Receipt
from jacky_common.wordings import Wording
from jacky_cortex.backends.chat import NOTES_END, Message, Prompt, ToolCall
from jacky_cortex.backends.protocol import BYTES_PER_TOKEN, LanguageModel
from jacky_cortex.phrases import Phrases
from jacky_cortex.understanding.context import Exchange

KNOWLEDGE_CEILING = 10_000  # tokens
CHAT_CEILING = 5_000  # tokens
LONGEST_RESULT = 1_500  # characters of a tool's answer that the model reads
MILD_TONE, STRONG_TONE = 0.05, 0.25
SPOKEN_REPLY_TOKENS, TYPED_REPLY_TOKENS = 200, 2_000


class TooLongError(JackyError):
    """The request does not fit the context even alone."""


@dataclass(frozen=True)
class Reminder:
    """What long-term memory adds to a prompt."""

    facts: str = ""
    memories: tuple[str, ...] = ()
    self_description: str = ""
    tone: float = 0.0
    """From -1 for bad news to 1 for good, already times the appraisal head's trust."""
    reaction_trust: float = 0.0
    story: tuple[str, ...] = ()
    """For a question of memory, in place of `facts`."""
    wordings: tuple[Wording, ...] = ()
    """For the plan, and never in a prompt."""

    @property
    def texts(self) -> list[str]:
        return [text for text in (self.self_description, self.facts, *self.memories) if text]


@dataclass(frozen=True, kw_only=True)
class Material:
    """All that could go into a prompt."""

    phrases: Phrases
    system: str
    reminder: Reminder
    history: tuple[Exchange, ...]
    request: str
    receipts: tuple[Receipt, ...] = ()
    time: str = ""
    language_note: str = ""
    spoken: bool = False


def character(phrases: Phrases, *, name: str = "Jacky", manner: str = "", tools: Collection[str] = ()) -> str:
    """The system text: who Jacky is, how it talks, and what it can do now."""
    return phrases.system.format(name=name or "Jacky", manner=manner or phrases.manner, can_do=phrases.can_do(tools))


def allowance(model: LanguageModel) -> int:
    """The tokens that knowledge and recent chat may take together."""
    return model.context_tokens // 2


def knowledge_bytes(model: LanguageModel) -> int:
    return min(KNOWLEDGE_CEILING, allowance(model) * 3 // 5) * BYTES_PER_TOKEN


def fitted(material: Material, model: LanguageModel) -> Prompt:
    """The fullest prompt that leaves room for the reply."""
    reply_tokens = min(SPOKEN_REPLY_TOKENS if material.spoken else TYPED_REPLY_TOKENS, model.context_tokens // 4)
    for candidate in _shrinking(_within_allowance(material, model)):
        prompt = whole(candidate)
        if model.count(prompt) + reply_tokens <= model.context_tokens:
            return replace(prompt, max_tokens=reply_tokens)
    raise TooLongError(f"That is too long for the model's context of {model.context_tokens:,} tokens.")


def _within_allowance(material: Material, model: LanguageModel) -> Material:
    knowledge = _cautious_tokens(*material.reminder.texts)
    left = min(CHAT_CEILING, allowance(model) - knowledge)
    kept: list[Exchange] = []
    for exchange in reversed(material.history):
        messages = _exchange(exchange)
        left -= _cautious_tokens(*(m.content + "".join(str(c.arguments) for c in m.calls) for m in messages))
        if left < 0:
            break
        kept.insert(0, exchange)
    return replace(material, history=tuple(kept))


def _cautious_tokens(*texts: str) -> int:
    return sum(len(text.encode(errors="replace")) for text in texts) // BYTES_PER_TOKEN


def _shrinking(material: Material) -> Iterator[Material]:
    """Gives up the oldest exchanges first, then the weakest memories, and last the rest of the reminder."""
    yield material
    while material.history:
        yield (material := replace(material, history=material.history[1:]))
    while memories := material.reminder.memories:
        yield (material := replace(material, reminder=replace(material.reminder, memories=memories[:-1])))
    yield replace(material, reminder=Reminder())


def whole(material: Material) -> Prompt:
    """With all of the material, whether or not it fits."""
    phrases, reminder = material.phrases, material.reminder
    notes = [phrases.time.format(material.time)] if material.time else []
    unlisted = [memory for memory in reminder.memories if memory not in reminder.facts]
    notes += _listed(phrases.memories, unlisted) + _tone(phrases, reminder.tone)
    notes += filter(None, [material.language_note])
    # Notes stand before the user's words: the next prompt lacks them, and a cache can close one gap.
    newest = "\n".join(notes) + NOTES_END + material.request if notes else material.request
    exchanges = (*(Exchange(request=asked, said=said) for asked, said in phrases.opening), *material.history)
    history = (message for exchange in exchanges for message in _exchange(exchange))
    about_self = "\n".join(_listed(phrases.self_description, reminder.self_description.splitlines()))
    about_user = f"{phrases.facts}\n{reminder.facts}\n{phrases.nothing_else}" if reminder.facts else ""
    return Prompt(
        system=material.system,
        facts="\n\n".join(filter(None, (about_self, about_user))),
        messages=(*history, Message("user", newest), *_calls(material.receipts)),
    )


def _listed(heading: str, lines: Sequence[str]) -> list[str]:
    return [heading, *(f"- {' '.join(line.split())}" for line in lines)] if lines else []


def _tone(phrases: Phrases, tone: float) -> list[str]:
    degree = "very_" if abs(tone) >= STRONG_TONE else ""
    return [phrases.tones[degree + ("good" if tone > 0 else "bad")]] if abs(tone) >= MILD_TONE else []


def _exchange(exchange: Exchange) -> list[Message]:
    return [Message("user", exchange.request), *_calls(exchange.receipts), Message("assistant", exchange.said or "...")]


def _calls(receipts: Sequence[Receipt]) -> list[Message]:
    if not receipts:
        return []
    calls = tuple(ToolCall(receipt.tool, receipt.arguments) for receipt in receipts)
    return [Message("assistant", calls=calls), *(Message("tool", _result(receipt)) for receipt in receipts)]


def _result(receipt: Receipt) -> str:
    if receipt.changes_world:  # the reply that follows has the rest
        return receipt.outcome.value
    if isinstance(whole := receipt.state.get("result"), str) and whole:  # of which the summary is the start
        return whole[:LONGEST_RESULT]
    return receipt.summary[:LONGEST_RESULT] or str(dict(receipt.state))[:LONGEST_RESULT]
