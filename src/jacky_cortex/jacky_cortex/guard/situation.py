"""A turn as the guard sees it: what was asked for, and how much of that the receipts show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from jacky_common.tools import Receipt, Tool, arguments_schema
from jacky_cortex.guard.claims import Claim, claims
from jacky_cortex.guard.contents import Contents
from jacky_cortex.guard.evidence import Evidence
from jacky_cortex.guard.language.clauses import Clause, clauses, words_of
from jacky_cortex.guard.language.lexicon import Language, language_of
from jacky_cortex.guard.language.meaning import Meaning, name_senses, vocabulary
from jacky_cortex.guard.language.requests import MAX_CLAUSES, Mood, Request, requests
from jacky_language.quantities import numbers
from jacky_language.words import plain

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
TERSE_WORDS = 14
OWN_WORDS = 0.7
READ_CHARACTERS = 4000
"""Of a longer request only this much is read; the rest is dictation or a pasted document."""


class Stake(Enum):
    """How far the turn is about an action."""

    OWED = auto()
    """One was plainly asked for or tried, and is not done."""
    LIKELY = auto()
    """The user agreed to something, or asked among other things for what no tool does."""
    DONE = auto()
    """All that was asked for is done."""
    RECALLED = auto()
    """The user asks what Jacky did."""
    STATE = auto()
    """The user asks what a tool can read."""
    STORY = auto()
    QUESTION = auto()
    TALK = auto()


@dataclass(frozen=True, kw_only=True)
class Situation:
    """See `jacky_msgs/msg/Draft`."""

    request: str = ""
    before: str = ""
    action_requested: bool = False
    state_requested: bool = False
    """The plan has a question about live state."""
    refusals: Sequence[str] = ()
    """What the plan says of the wishes that cannot be carried out. Code worded it."""
    receipts: Sequence[Receipt] = ()
    earlier: Sequence[Receipt] = ()
    tools: Sequence[Tool] = ()
    _contents: dict[tuple[int, str], Contents] = field(default_factory=dict, init=False, repr=False, compare=False)
    _said: dict[str, list[Claim]] = field(default_factory=dict, init=False, repr=False, compare=False)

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
    def asks(self) -> bool:
        """Whether the request holds a question, or asks for words."""
        return any(part.mood is Mood.QUESTION for part in self._requests)

    @cached_property
    def changes(self) -> list[Receipt]:
        """This turn's successful calls that changed something."""
        return [receipt for receipt in self.receipts if receipt.ok and receipt.changes_world]

    @cached_property
    def owed(self) -> bool:
        """Whether an action was asked for or tried, and is not done."""
        calls = [receipt for receipt in self.receipts if receipt.changes_world]
        for at, call in enumerate(calls):
            if not call.ok and not any(later.ok and later.tool == call.tool for later in calls[at + 1 :]):
                return True
        if self._bids:
            return len(self._served) < len(self._bids)
        return self.action_requested and not self.changes

    @cached_property
    def agreed(self) -> bool:
        """Whether the user says yes to what may have been an offer to act."""
        if self.before and not any(clause.has("confirmation") for clause in self._clauses(self.before)):
            return False
        chatty = any(part.mood is Mood.REMARK and not _assents(part.whole) for part in self._requests)
        opening = self._request_clauses[:2]
        return any(map(_assents, opening)) and not self.request_has("parting") and not chatty

    @property
    def bidden(self) -> bool:
        """Whether the request is a short command."""
        return bool(self._bids) and self._is_short and not self.agreed

    @cached_property
    def asks_about_the_world(self) -> bool:
        """Whether the request is only questions, in which neither the user nor Jacky has a part."""
        only_asks = all(part.mood is Mood.QUESTION for part in self._requests)
        return self.stake is Stake.QUESTION and only_asks and not self.request_has("party")

    @cached_property
    def only_remarks(self) -> bool:
        """Whether the user just tells of their own life."""
        return self.stake is Stake.TALK and all(
            part.mood is Mood.REMARK and part.whole.has("party") for part in self._requests
        )

    @cached_property
    def looks_back(self) -> bool:
        """Whether the request is about what was done before, so that a reply will be taken as an account of that."""
        invites = self.request_has("looks_back") and not numbers(self.request[:READ_CHARACTERS])
        asks = any(asked.own_things or asked.clause.has("bygone") for asked in self._meanings(Mood.QUESTION))
        return invites or asks or self.stake in (Stake.RECALLED, Stake.STATE)

    @cached_property
    def only_agrees(self) -> bool:
        return self.request_has("firm") and all(_assents(part.whole) for part in self._requests)

    @cached_property
    def stake(self) -> Stake:
        if self.owed:
            return Stake.OWED if self._is_plainly_owed() else Stake.LIKELY
        stakes = {
            Stake.RECALLED: self.request_has("asks_about_deeds") and not self._bids,
            Stake.DONE: bool(self.changes),
            Stake.STORY: self.request_has("story") or self.request_has("how_to"),
            Stake.STATE: self.state_requested or self._asks_about_state,
            Stake.LIKELY: self.agreed,
            Stake.QUESTION: self.asks,
        }
        return next((stake for stake, holds in stakes.items() if holds), Stake.TALK)

    @cached_property
    def wanted_senses(self) -> set[str]:
        verbs = [bid.specific_actions[0] for bid in self._bids if bid.specific_actions]
        return {sense for verb in verbs for sense in verb.senses}

    def echoes(self, clause: Clause) -> bool:
        """Whether the outcome in a clause is one that the user has just told of."""
        outcome = clause.language.find("transaction", clause.text)
        remarks = (part.whole for part in self._requests if part.mood is Mood.REMARK)
        return outcome is not None and any(outcome[0] in remark.text.split() for remark in remarks)

    def reworks(self, sentence: str) -> bool:
        """Whether a sentence is little but the words of a text that the user handed over, to be sorted or corrected."""
        handed, said = set(plain(self.request.partition(": ")[2]).split()), plain(sentence).split()
        if not said or sum(word in handed for word in said) < OWN_WORDS * len(said):
            return False
        return not (self.action_requested or self.receipts or any(map(self._tools_for, self._bids)))

    def request_has(self, pattern: str) -> bool:
        return any(clause.has(pattern) for clause in self._request_clauses)

    def contents(self, receipt: Receipt, language: Language) -> Contents:
        """Of one of its own receipts, read once however many claims ask."""
        return self._contents.setdefault((id(receipt), language.code), Contents(receipt, language))

    def said_before(self, language: Language) -> list[Claim]:
        if language.code not in self._said:
            words = vocabulary(language, self.known_tools)
            self._said[language.code] = claims(self.before[-READ_CHARACTERS:], language, words)
        return self._said[language.code]

    def evidence(self, language: Language) -> list[Evidence]:
        """Of this turn's changes, for a sentence in this language."""
        words = vocabulary(language, self.known_tools)
        times = Counter(receipt.tool for receipt in self.changes)
        found = [Evidence(self.contents(receipt, language), times=times[receipt.tool]) for receipt in self.changes]
        for at, asked in self._served.items():
            found[at] = found[at].serving(words.read(words_of(asked, language)))
        return found

    @cached_property
    def _served(self) -> dict[int, str]:
        """The words of each requested action that was done, by the place of its receipt in `changes`."""
        language = language_of(self.request, self.before)
        words = vocabulary(language, self.known_tools)
        served: dict[int, str] = {}
        for bid in self._bids:
            meaning = words.read(words_of(bid.clause.raw, language))
            for at, receipt in enumerate(self.changes):
                if at not in served and Evidence(self.contents(receipt, language)).serves(
                    meaning, self._tools_for(meaning)
                ):
                    served[at] = bid.clause.raw
                    break
        return served

    def _is_plainly_owed(self) -> bool:
        if self.receipts or not self._bids:
            return True
        if any(self._tools_for(bid) or bid.clause.has("complaint") for bid in self._bids):
            return self._is_short or any(bid.own_things for bid in self._bids)
        return self.bidden and any(bid.specific_actions or bid.things for bid in self._bids)

    @cached_property
    def _bids(self) -> list[Meaning]:
        """Each action that is asked for. A complaint beside a command is none: "It's too loud, turn it down"."""
        found = self._meanings(Mood.COMMAND)
        return [bid for bid in found if not bid.clause.has("complaint")] or found[:1]

    @property
    def _asks_about_state(self) -> bool:
        has_read = any(not receipt.changes_world for receipt in self.receipts)
        return any(
            has_read or (asked.own_things and len(asked.others) < 2 and not asked.clause.has("past"))
            for asked in self._meanings(Mood.QUESTION)
        )

    def _tools_for(self, bid: Meaning) -> set[str]:
        """The tools that have both its verb and its object among their words, or the one of the two that it names."""
        verbs, things = ({tool for mention in each for tool in mention.tools} for each in (bid.actions, bid.things))
        senses = {sense for thing in bid.things for sense in thing.senses}
        akin = {tool.name for tool in self.known_tools if not tool.verbs and senses & name_senses(tool.name)[1]}
        return akin | (verbs & things or (set() if bid.things and verbs else verbs | things))

    def _meanings(self, *moods: Mood) -> list[Meaning]:
        cores = [part.core for part in self._requests if part.mood in moods]
        return [vocabulary(core.language, self.known_tools).read(core) for core in cores]

    @property
    def _is_short(self) -> bool:
        return len(self.request.split()) <= TERSE_WORDS

    @cached_property
    def _requests(self) -> list[Request]:
        text = self.request[:READ_CHARACTERS]
        language = language_of(text, self.before)
        return requests(text, language, vocabulary(language, self.known_tools))

    @cached_property
    def _request_clauses(self) -> list[Clause]:
        return self._clauses(self.request)

    def _clauses(self, text: str) -> list[Clause]:
        return clauses(text[:READ_CHARACTERS], language_of(text[:READ_CHARACTERS]))[:MAX_CLAUSES]


def _assents(clause: Clause) -> bool:
    """One stray word is allowed beside a plain yes, for typing slips."""
    return clause.has("assent") and len(clause.without("beside_assent").words) <= clause.has("yes")
