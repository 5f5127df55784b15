"""A turn as the guard sees it: its plan, and how much of that the receipts show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from jacky_common.tools import Receipt, Tool, arguments_schema
from jacky_cortex.guard.contents import READ_CHARACTERS, Contents
from jacky_cortex.guard.evidence import Evidence
from jacky_cortex.guard.language.clauses import words_of
from jacky_cortex.guard.language.lexicon import Language, language_of
from jacky_cortex.guard.language.meaning import Meaning, vocabulary
from jacky_cortex.understanding.plan import Kind, Plan, Topic, Wish
from jacky_language.words import fold, listed, plain

_PLAIN_WISH = 12  # words. A longer request has more in it to answer
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}


class Stake(Enum):
    """What the reply will be heard as an answer to."""

    OWED = auto()  # a wish that a tool serves, or a call, and it has not succeeded
    UNSERVED = auto()  # a wish that no tool serves
    AGREED = auto()  # a yes to what may have been an offer, or a wish that is in doubt
    DONE = auto()  # wishes that have all been carried out
    DEEDS = auto()  # a question about what Jacky did
    STATE = auto()  # a question about live state
    HINT = auto()  # a complaint or a sigh
    CHAT = auto()
    WORLD = auto()  # a request for knowledge or advice
    TEXT = auto()  # a request for words


_STAKES = {Topic.WISH: Stake.UNSERVED, Topic.ASSENT: Stake.AGREED, Topic.DEEDS: Stake.DEEDS, Topic.STATE: Stake.STATE}
_STAKES |= {Topic.HINT: Stake.HINT, Topic.CHAT: Stake.CHAT, Topic.WORLD: Stake.WORLD, Topic.TEXT: Stake.TEXT}


@dataclass(frozen=True, kw_only=True)
class Situation:
    """See `jacky_msgs/msg/Draft`."""

    request: str = ""
    before: str = ""
    plan: Plan = ()
    receipts: Sequence[Receipt] = ()
    earlier: Sequence[Receipt] = ()
    tools: Sequence[Tool] = ()
    notes: Sequence[str] = ()
    _contents: dict[tuple[int, str], Contents] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def known_tools(self) -> list[Tool]:
        """Those on offer, and for any other in a receipt what its name and arguments give away."""
        known = {tool.name: tool for tool in self.tools}
        for receipt in (*self.receipts, *self.earlier):
            if receipt.tool not in known:
                schemas = {key: {"type": _JSON_TYPES.get(type(value))} for key, value in receipt.arguments.items()}
                known[receipt.tool] = Tool(
                    name=receipt.tool, parameters=arguments_schema(**schemas), changes_world=receipt.changes_world
                )
        return list(known.values())

    @cached_property
    def changes(self) -> list[Receipt]:
        """This turn's successful calls that changed something."""
        return [receipt for receipt in self.receipts if receipt.ok and receipt.changes_world]

    @cached_property
    def failures(self) -> list[Receipt]:
        """This turn's changes that did not succeed, and were not made good by a later call."""
        calls = [receipt for receipt in self.receipts if receipt.changes_world]
        return [
            call
            for at, call in enumerate(calls)
            if not call.ok and not any(later.ok and later.tool == call.tool for later in calls[at + 1 :])
        ]

    @property
    def owed(self) -> bool:
        return self.stake in (Stake.OWED, Stake.UNSERVED, Stake.AGREED)

    @cached_property
    def stake(self) -> Stake:
        undone = [wish for wish in self._wishes if wish not in self._served.values()]
        if self.failures or any((wish.tool or wish.kind is Kind.CHANGE) and not wish.asks for wish in undone):
            return Stake.OWED
        if any(wish.asks for wish in undone) and not self.changes:  # a wish that is in doubt, or lacks a value
            return Stake.AGREED
        if self.changes:
            return Stake.UNSERVED if undone else Stake.DONE
        if any(wish.kind is Kind.READ for wish in self.plan) and self._topic is not Topic.DEEDS:
            return Stake.STATE
        if self._topic is Topic.WISH and (not undone or len(self.request.split()) > _PLAIN_WISH):
            return Stake.AGREED
        return Stake.HINT if undone and self._topic in (Topic.CHAT, Topic.WORLD) else _STAKES[self._topic]

    @property
    def wants_talk(self) -> bool:
        """Beside any wish."""
        return any(wish.kind in (Kind.TALK, Kind.READ) for wish in self.plan)

    @property
    def looks_back(self) -> bool:
        """Whether a reply will be heard as an account of what was done before, and not as news."""
        said = plain(self.request[:READ_CHARACTERS]).replace("thank you", "thanks").split()
        return self.stake in (Stake.DEEDS, Stake.STATE) or (bool(said) and listed("courtesy").issuperset(said))

    def contents(self, receipt: Receipt, language: Language) -> Contents:
        """Of one of its own receipts, read once however many claims ask."""
        return self._contents.setdefault((id(receipt), language.code), Contents(receipt, language))

    def evidence(self, language: Language) -> list[Evidence]:
        """Of this turn's changes, for a sentence in this language."""
        times = Counter(receipt.tool for receipt in self.changes)
        found = [Evidence(self.contents(receipt, language), times=times[receipt.tool]) for receipt in self.changes]
        for at, wish in self._served.items():
            found[at] = found[at].serving(self.meaning(wish.words, language))
        return found

    def meaning(self, text: str, language: Language) -> Meaning:
        return vocabulary(language, self.known_tools).read(words_of(text[:READ_CHARACTERS], language))

    def wanted(self, language: Language) -> set[str]:
        """The senses of the changes that were wished for, and not made."""
        undone = (self.meaning(wish.words, language) for wish in self._wishes if wish not in self._served.values())
        return {sense for wish in undone for verb in wish.specific_actions[:1] for sense in verb.senses}

    def stems(self, text: str, language: Language) -> set[str]:
        return {language.stems(word.text)[0] for word in words_of(text[:READ_CHARACTERS], language).words}

    @property
    def _topic(self) -> Topic:
        if all(wish.kind is Kind.ABILITIES for wish in self.plan) and self.plan:
            return Topic.WORLD
        return next((wish.about for wish in self.plan if wish.about), Topic.CHAT)

    @property
    def _wishes(self) -> list[Wish]:
        return [wish for wish in self.plan if wish.kind in (Kind.CHANGE, Kind.CANNOT)]

    @cached_property
    def _served(self) -> dict[int, Wish]:
        """The wishes that were carried out, by the place of their receipt in `changes`."""
        served: dict[int, Wish] = {}
        for fits in (_is_planned, self._does_its_words):
            for wish in (wish for wish in self._wishes if not any(wish is done for done in served.values())):
                free = (at for at, receipt in enumerate(self.changes) if at not in served and fits(receipt, wish))
                if (at := next(free, None)) is not None:
                    served[at] = wish
        return served

    def _does_its_words(self, receipt: Receipt, wish: Wish) -> bool:
        """For a call that was not made from this plan, or whose provider spells its values otherwise."""
        language = language_of(wish.words, self.before)
        is_offered = any(tool.name == receipt.tool for tool in self.tools)
        tools = {wish.tool} if is_offered else {receipt.tool}
        return Evidence(self.contents(receipt, language)).serves(self.meaning(wish.words, language), tools)


def _is_planned(receipt: Receipt, wish: Wish) -> bool:
    made = {key: fold(str(value)) for key, value in receipt.arguments.items()}
    return receipt.tool == wish.tool and all(made.get(key) == fold(str(value)) for key, value in wish.arguments.items())
