"""Whether a clause says more than one receipt shows."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from jacky_common.tools import Undo
from jacky_cortex.guard.contents import Contents
from jacky_cortex.guard.language.clauses import ADDRESS, QUOTE, Word, words_of
from jacky_cortex.guard.language.meaning import (
    FOREIGN,
    OPPOSITES,
    REMOVALS,
    Meaning,
    Mention,
    name_senses,
)
from jacky_language.quantities import durations, numbers, quantities

PROGRAM, PAGE = "app", "page"  # senses
_KEEPS_WORDS = frozenset({"write", "clipboard", "remember"})
_NAME_WORDS = 4


@dataclass(frozen=True)
class Evidence:
    call: Contents
    asked: Meaning | None = None
    """The request that the call served, whose words may describe it too."""
    times: int = 1
    """How many calls of this tool succeeded in its turn."""

    def serving(self, request: Meaning) -> "Evidence":
        return replace(self, asked=request)

    def fault(self, meaning: Meaning) -> str:
        """What in a claim the receipt does not show: "action", "object" or "value". Empty if it shows all of it."""
        if not all(self._did(action, meaning) for action in meaning.actions):
            return "action"
        if not self._has_things(meaning) or not self._has_others(meaning):
            return "object"
        if self._is_its_errand(meaning) or self._is_namesake(meaning):
            return "object"
        several = meaning.things and meaning.clause.has("everything")
        if several and self.times < 2 and not words_of(" ".join(self.call.texts), self.call.language).has("everything"):
            return "object"
        return "" if self._has_values(meaning) else "value"

    def concerns(self, meaning: Meaning) -> bool:
        """Whether a statement names no other action and no other thing than this call's."""
        return all(self._did(action, meaning) for action in meaning.actions) and self._has_things(meaning)

    def is_named(self, meaning: Meaning) -> bool:
        """Whether a claim says what it is about, so that it cannot be taken for another call."""
        return bool(meaning.things and not self.call.argument_stems) or self.is_singled_out(meaning)

    def is_singled_out(self, meaning: Meaning) -> bool:
        """Whether a claim gives a name, a value or a word of this very call."""
        return bool(meaning.names or numbers(meaning.clause.text)) or any(map(self.call.shows, meaning.clause.words))

    def serves(self, request: Meaning, tools: Collection[str]) -> bool:
        """Whether this is the call that was asked for. `tools` are those that fit the request."""
        verbs = request.specific_actions[:1]
        if not all(
            self._did(verb, request) or (self.call.receipt.tool in tools and not self.call.choice) for verb in verbs
        ):
            return False
        if self.call.receipt.tool not in tools and not (self._has_things(request) and (verbs or request.own_things)):
            return False
        if (PROGRAM in self.call.things and not self._has_things(request)) or self._is_namesake(request):
            return False
        if any(word.text == ADDRESS and not self.call.shows(word) for word in request.clause.words):
            return False
        if (
            request.others
            and self.call.argument_stems
            and not request.names
            and not any(map(self.call.shows, request.clause.words))
        ):
            return False
        counted = any(isinstance(value, int | float) for value in self.call.arguments)
        return not counted or request.clause.has("relative") or self._has_values(request)

    def contradicts(self, meaning: Meaning) -> bool:
        """Whether what a read found is at odds with a statement."""
        if not (self.call.receipt.state or self.call.receipt.summary):
            return False
        senses = {sense for action in meaning.specific_actions for sense in action.senses}
        opposed = senses & {OPPOSITES.get(sense) for sense in self.call.switches} and not senses & self.call.switches
        if opposed and not meaning.names and not any("timer" in thing.senses for thing in meaning.things):
            return True
        listed = all(name.senses & self.call.names for name in meaning.names)
        if meaning.names and senses & {"open", "close"} and listed != ("open" in senses):
            return True
        return not self._has_values(meaning, roughly=True)

    def confirms(self, meaning: Meaning) -> bool:
        """Whether what a read found shows a statement to be true."""
        senses = {sense for action in meaning.specific_actions for sense in action.senses}
        shown = senses & self.call.switches or meaning.names or numbers(meaning.clause.text)
        return (
            bool(self.call.receipt.state or self.call.receipt.summary) and bool(shown) and not self.contradicts(meaning)
        )

    def looked_into(self, meaning: Meaning) -> bool:
        """To read a note is to open it."""
        opens = all("open" in action.senses for action in meaning.actions) and bool(meaning.actions)
        return (
            opens
            and bool(self.call.argument_stems)
            and any(thing.senses & self.call.things for thing in meaning.things)
        )

    def supersedes(self, older: "Evidence") -> bool:
        """Whether this call changed what the older one had left."""
        if older.call.receipt.undo == Undo(self.call.receipt.tool, self.call.receipt.arguments):
            return True
        same = self.call.argument_stems == older.call.argument_stems or bool(
            self.call.argument_stems & older.call.argument_stems
        )
        related = bool(self.call.things & older.call.things) and bool(self.call.choice) == bool(older.call.choice)
        return self.call.receipt.changes_world and related and same and not (self.call.is_timed and older.call.is_timed)

    @cached_property
    def _actions(self) -> frozenset[str]:
        actions = set(self.call.choice or name_senses(self.call.receipt.tool)[0])
        if self.call.levels:
            asked = {sense for action in self.asked.actions for sense in action.senses} if self.asked else set()
            actions |= asked & {"up", "down"} or {"up", "down"}
            actions |= {"mute"} if 0 in self.call.levels else set()
        return frozenset(actions)

    def _was_asked(self, word: Word) -> bool:
        return self.asked is not None and self.call.shows(word, self.call.stems_of(self.asked.clause.raw))

    def _did(self, action: Mention, meaning: Meaning) -> bool:
        words = [meaning.clause.words[at] for at in action.at]
        if (
            action.vague
            and self._actions & {"open", *REMOVALS}
            and words[0].text in self.call.language.words["altering"]
        ):
            return False
        dictated = action is not meaning.actions[0] and bool(words) and all(map(self.call.shows, words))
        if action.vague or self._actions & action.senses or dictated:
            return True
        opposed = self.call.choice or {OPPOSITES.get(sense) for sense in self._actions} & action.senses
        return self.call.receipt.tool in action.tools and not (opposed and action.senses)

    def _is_its_errand(self, meaning: Meaning) -> bool:
        """A timer labelled "laundry" does not show that "I took out the laundry"."""
        words = meaning.clause.words
        of_timer = (
            meaning.own_things or numbers(meaning.clause.text) or any("timer" in a.senses for a in meaning.actions)
        )
        return (
            self.call.is_timed and meaning.clause.has("speaker") and not of_timer and any(map(self.call.shows, words))
        )

    def _is_namesake(self, meaning: Meaning) -> bool:
        """Whether a name shares a word with the call's, and each has one of its own: LibreOffice Writer and Calc."""
        if self.call.is_timed or self._actions & _KEEPS_WORDS or PAGE in self.call.things:
            return False
        words = meaning.clause.words
        strange = {at for at in meaning.others if not self.call.shows(words[at], self.call.stems)}
        strange -= {at for at in strange if self.call.language.find("flourish", words[at].text)}
        beside = [word for at, word in enumerate(words) if strange & {at - 1, at + 1}]
        said = self.call.stems_of(meaning.clause.raw)
        values = (value for value in self.call.arguments if isinstance(value, str))
        names = (self.call.stems_of(value) for value in values if len(value.split(maxsplit=_NAME_WORDS)) <= _NAME_WORDS)
        return any(name - said and any(self.call.shows(word, name) for word in beside) for name in names)

    def _has_things(self, meaning: Meaning) -> bool:
        words = meaning.clause.words
        verbs = {at for action in meaning.actions for at in action.at}
        fitting: set[int] = set()
        for thing in meaning.things:
            said = [words[at] for at in thing.at]
            named = any(word.text in self.call.language.words["site"] for word in said)
            of_kind = self.call.receipt.tool in thing.tools or bool(thing.senses & self.call.things - {FOREIGN})
            if (of_kind and not named) or all(self.call.shows(word, self.call.stems) for word in said):
                fitting.update(thing.at)
                continue
            judged_elsewhere = verbs.issuperset(thing.at) or any({*name.at} >= {*thing.at} for name in meaning.names)
            describes = (self.call.argument_stems or self.call.is_timed) and all(map(self._was_asked, said))
            if thing.senses and not (judged_elsewhere or describes):
                return False
        if PAGE in self.call.things:
            fitting.update(at for name in meaning.names if name.senses & {"firefox", "chrome"} for at in name.at)
        return all(name.senses & self.call.names or fitting.issuperset(name.at) for name in meaning.names)

    def _has_others(self, meaning: Meaning) -> bool:
        """Words that the vocabulary does not know must come from the call, unless they trail it as a flourish."""
        clause = meaning.clause
        things = {at for thing in meaning.things if thing.senses for at in thing.at}
        anchors = {at for at, word in enumerate(clause.words) if self.call.shows(word)}
        anchors.update(at for name in meaning.names for at in name.at)
        if self.call.argument_stems and any(self._is_compound(clause.words[at]) for at in things - anchors):
            return False
        for at in meaning.others:
            word = clause.words[at]
            if self.call.shows(word, self.call.stems) or self.call.language.find("flourish", word.text):
                continue
            identifies = (
                word.text in (QUOTE, ADDRESS)
                or at + 1 in things
                or clause.part(clause.words[:at]).has("labelling")
                or (self.call.language.capitals_mark_names and at > 0 and word.raw[0].isupper())
            )
            rival = self._actions & _KEEPS_WORDS or (identifies and self.call.argument_stems and not anchors)
            if self._was_asked(word) and not rival:
                continue
            trails = at > max(anchors | things, default=at) and not self.call.language.find("past", word.text)
            if identifies or not trails or self._actions & _KEEPS_WORDS:
                return False
        return True

    def _is_compound(self, word: Word) -> bool:
        stem = self.call.language.stems(word.text)[0]
        known = (
            self.call.language.stems(entry)[0] for entries in self.call.language.things.values() for entry in entries
        )
        return self.call.language.compounds and stem not in known and not self._was_asked(word)

    def _has_values(self, meaning: Meaning, *, roughly: bool = False) -> bool:
        clause = meaning.clause
        for length in durations(clause.text):
            if not any(abs(length - known) <= (60 if roughly else 0) for known in self.call.durations):
                return False
        known = {*self.call.numbers, *(length / 60 for length in self.call.durations if self.call.is_timed)}
        if self.asked and clause.has("relative") and self.asked.clause.has("relative"):
            known.update(numbers(self.asked.clause.text))
        plain = [quantity.value for quantity in quantities(clause.text) if not quantity.unit]
        plain += [100] if clause.has("loudest") and "sound" in self.call.things else []
        percents = [value * 100 if value < 1 else value for value in plain]
        if roughly:
            known.update(range(6))  # a count of what was found
        elif plain == [self.times] and "sound" not in self.call.things:
            return True
        elif plain and self.call.levels and self.call.levels.isdisjoint(percents) and not clause.has("relative"):
            return False  # the old level is in the state too
        return all(value in known or percent in known for value, percent in zip(plain, percents, strict=True))
