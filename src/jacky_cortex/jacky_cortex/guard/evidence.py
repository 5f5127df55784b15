"""What one receipt shows, and whether a clause says more than that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from jacky_common.tools import Receipt
from jacky_cortex.language.abilities import PAGE, PROGRAM
from jacky_cortex.language.clauses import ADDRESS, QUOTE, Word, words_of
from jacky_cortex.language.lexicon import Language, fold, languages
from jacky_cortex.language.meaning import (
    FOREIGN,
    OPPOSITES,
    REMOVALS,
    Meaning,
    Mention,
    choice_senses,
    content,
    name_senses,
    vocabulary,
)
from jacky_cortex.language.quantities import durations, numbers, quantities

READ_CHARACTERS = 3000
"""Of each text in a receipt; a spoken sentence repeats no more."""
_KEEPS_WORDS = frozenset({"write", "clipboard", "remember"})
_NAME_WORDS = 4


@dataclass(frozen=True)
class Evidence:
    receipt: Receipt
    language: Language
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
        if several and self.times < 2 and not words_of(" ".join(self._texts), self.language).has("everything"):
            return "object"
        return "" if self._has_values(meaning) else "value"

    def is_named(self, meaning: Meaning) -> bool:
        """Whether a claim says what it is about, so that it cannot be taken for another call."""
        clause = meaning.clause
        general = meaning.things and not self._argument_stems
        return bool(general or meaning.names or numbers(clause.text)) or any(map(self._shows, clause.words))

    def serves(self, request: Meaning, tools: Sequence[str]) -> bool:
        """Whether this is the call that was asked for. `tools` are those that fit the request."""
        verbs = request.specific_actions[:1]
        if not all(self._did(verb, request) or (self.receipt.tool in tools and not self._choice) for verb in verbs):
            return False
        if self.receipt.tool not in tools and not (self._has_things(request) and (verbs or request.own_things)):
            return False
        if (PROGRAM in self._things and not self._has_things(request)) or self._is_namesake(request):
            return False
        if any(word.text == ADDRESS and not self._shows(word) for word in request.clause.words):
            return False
        if (
            request.others
            and self._argument_stems
            and not request.names
            and not any(map(self._shows, request.clause.words))
        ):
            return False
        counted = any(isinstance(value, int | float) for _, value in _leaves(self.receipt.arguments))
        return not counted or request.clause.has("relative") or self._has_values(request)

    def contradicts(self, meaning: Meaning) -> bool:
        """Whether what a read found is at odds with a statement."""
        if not (self.receipt.state or self.receipt.summary):
            return False
        senses = {sense for action in meaning.specific_actions for sense in action.senses}
        opposed = senses & {OPPOSITES.get(sense) for sense in self._switches} and not senses & self._switches
        if opposed and not meaning.names and not any("timer" in thing.senses for thing in meaning.things):
            return True
        listed = all(name.senses & self._names for name in meaning.names)
        if meaning.names and senses & {"open", "close"} and listed != ("open" in senses):
            return True
        return bool(meaning.own_things) and not self._has_values(meaning, roughly=True)

    def confirms(self, meaning: Meaning) -> bool:
        """Whether what a read found shows a statement to be true."""
        senses = {sense for action in meaning.specific_actions for sense in action.senses}
        shown = senses & self._switches or meaning.names or numbers(meaning.clause.text)
        return bool(self.receipt.state or self.receipt.summary) and bool(shown) and not self.contradicts(meaning)

    def looked_into(self, meaning: Meaning) -> bool:
        """To read a note is to open it."""
        opens = all("open" in action.senses for action in meaning.actions) and bool(meaning.actions)
        return opens and bool(self._argument_stems) and any(thing.senses & self._things for thing in meaning.things)

    def supersedes(self, older: "Evidence") -> bool:
        """Whether this call changed what the older one had left."""
        same = self._argument_stems == older._argument_stems or bool(self._argument_stems & older._argument_stems)
        related = bool(self._things & older._things) and bool(self._choice) == bool(older._choice)
        return self.receipt.changes_world and related and same and not (self._is_timed and older._is_timed)

    @cached_property
    def _choice(self) -> frozenset[str]:
        return frozenset().union(*(choice_senses(key, value) for key, value in self.receipt.arguments.items()))

    @cached_property
    def _switches(self) -> frozenset[str]:
        flags = [(key, value) for key, value in _leaves(self.receipt.state) if isinstance(value, bool)]
        return frozenset().union(*(choice_senses(key, value) for key, value in flags))

    @cached_property
    def _is_timed(self) -> bool:
        return any(durations(f"2 {key}") for key in self.receipt.arguments)

    @cached_property
    def _levels(self) -> frozenset[float]:
        values = () if self._is_timed else self.receipt.arguments.values()
        return frozenset(value for value in values if type(value) in (int, float))

    @cached_property
    def _actions(self) -> frozenset[str]:
        actions = set(self._choice or name_senses(self.receipt.tool)[0])
        if self._levels:
            asked = {sense for action in self.asked.actions for sense in action.senses} if self.asked else set()
            actions |= asked & {"up", "down"} or {"up", "down"}
            actions |= {"mute"} if 0 in self._levels else set()
        return frozenset(actions)

    @cached_property
    def _things(self) -> frozenset[str]:
        return name_senses(self.receipt.tool)[1] | ({"sound"} if self._choice & {"mute", "unmute"} else set())

    @cached_property
    def _texts(self) -> list[str]:
        values = [value for _, value in (*_leaves(self.receipt.arguments), *_leaves(self.receipt.state))]
        return [text[:READ_CHARACTERS] for text in (*values[:100], self.receipt.summary) if isinstance(text, str)]

    @cached_property
    def _argument_stems(self) -> frozenset[str]:
        values = (value for key, value in _leaves(self.receipt.arguments) if not choice_senses(key, value))
        return self._stems_of(" ".join(value[:READ_CHARACTERS] for value in values if isinstance(value, str)))

    @cached_property
    def _stems(self) -> frozenset[str]:
        return self._stems_of(" ".join([*self._texts, self.receipt.tool, *self.receipt.arguments]))

    @cached_property
    def _names(self) -> frozenset[str]:
        text = " ".join(self._texts).replace(".", " ")
        found = (vocabulary(language).read(words_of(text, language)).names for language in languages().values())
        return frozenset(sense for names in found for name in names for sense in name.senses)

    @cached_property
    def _numbers(self) -> frozenset[float]:
        leaves = [*_leaves(self.receipt.arguments), *_leaves(self.receipt.state)]
        plain = [float(value) for _, value in leaves if type(value) in (int, float) and abs(value) < 1e15]
        return frozenset([*plain, *(number for text in self._texts for number in numbers(text))])

    @cached_property
    def _durations(self) -> frozenset[int]:
        leaves = [*_leaves(self.receipt.arguments), *_leaves(self.receipt.state)]
        timed = [(key, value) for key, value in leaves if type(value) in (int, float) and abs(value) < 1e15]
        keyed = [round(value * (durations(f"1 {key.split('_')[-1]}") or [1])[0]) for key, value in timed]
        return frozenset([*keyed, *(length for text in self._texts for length in durations(text))])

    def _stems_of(self, text: str) -> frozenset[str]:
        clause = words_of(re.sub(r"[./]", " ", text), self.language)
        return frozenset(self.language.stems(clause.words[at].text)[0] for at in content(clause))

    def _shows(self, word: Word, stems: frozenset[str] | None = None) -> bool:
        """Whether a word is among the arguments, or among other stems."""
        stems = self._argument_stems if stems is None else stems
        if word.text == ADDRESS:
            address = re.sub(r"^(https?://)?(www\.)?|/$", "", fold(word.raw))
            return any(re.search(rf"(?<![\w-]){re.escape(address)}(?![\w-])", fold(text)) for text in self._texts)
        if word.text == QUOTE:
            return self._stems_of(word.raw) <= stems
        stem = self.language.stems(word.text)[0]
        joined = self.language.compounds and any(len(known) > 2 and stem.startswith(known) for known in stems)
        return stem in stems or joined

    def _was_asked(self, word: Word) -> bool:
        return self.asked is not None and self._shows(word, self._stems_of(self.asked.clause.raw))

    def _did(self, action: Mention, meaning: Meaning) -> bool:
        words = [meaning.clause.words[at] for at in action.at]
        if action.vague and self._actions & {"open", *REMOVALS} and words[0].text in self.language.words["altering"]:
            return False
        dictated = action is not meaning.actions[0] and bool(words) and all(map(self._shows, words))
        if action.vague or self._actions & action.senses or dictated:
            return True
        opposed = self._choice or {OPPOSITES.get(sense) for sense in self._actions} & action.senses
        return self.receipt.tool in action.tools and not (opposed and action.senses)

    def _is_its_errand(self, meaning: Meaning) -> bool:
        """A timer labelled "laundry" does not show that "I took out the laundry"."""
        words = meaning.clause.words
        of_timer = (
            meaning.own_things or numbers(meaning.clause.text) or any("timer" in a.senses for a in meaning.actions)
        )
        return self._is_timed and meaning.clause.has("deed") and not of_timer and any(map(self._shows, words))

    def _is_namesake(self, meaning: Meaning) -> bool:
        """Whether a name shares a word with the call's, and each has one of its own: LibreOffice Writer and Calc."""
        if self._is_timed or self._actions & _KEEPS_WORDS or PAGE in self._things:
            return False
        words = meaning.clause.words
        strange = {at for at in meaning.others if not self._shows(words[at], self._stems)}
        strange -= {at for at in strange if self.language.find("flourish", words[at].text)}
        beside = [word for at, word in enumerate(words) if strange & {at - 1, at + 1}]
        said = self._stems_of(meaning.clause.raw)
        values = (value for _, value in _leaves(self.receipt.arguments) if isinstance(value, str))
        names = (self._stems_of(value) for value in values if len(value.split(maxsplit=_NAME_WORDS)) <= _NAME_WORDS)
        return any(name - said and any(self._shows(word, name) for word in beside) for name in names)

    def _has_things(self, meaning: Meaning) -> bool:
        words = meaning.clause.words
        verbs = {at for action in meaning.actions for at in action.at}
        fitting: set[int] = set()
        for thing in meaning.things:
            said = [words[at] for at in thing.at]
            named = any(word.text in self.language.words["site"] for word in said)
            of_kind = self.receipt.tool in thing.tools or bool(thing.senses & self._things - {FOREIGN})
            if (of_kind and not named) or all(self._shows(word, self._stems) for word in said):
                fitting.update(thing.at)
                continue
            judged_elsewhere = verbs.issuperset(thing.at) or any({*name.at} >= {*thing.at} for name in meaning.names)
            describes = (self._argument_stems or self._is_timed) and all(map(self._was_asked, said))
            if thing.senses and not (judged_elsewhere or describes):
                return False
        if PAGE in self._things:
            fitting.update(at for name in meaning.names if name.senses & {"firefox", "chrome"} for at in name.at)
        return all(name.senses & self._names or fitting.issuperset(name.at) for name in meaning.names)

    def _has_others(self, meaning: Meaning) -> bool:
        """Words that the vocabulary does not know must come from the call, unless they trail it as a flourish."""
        clause = meaning.clause
        things = {at for thing in meaning.things if thing.senses for at in thing.at}
        anchors = {at for at, word in enumerate(clause.words) if self._shows(word)}
        anchors.update(at for name in meaning.names for at in name.at)
        if self._argument_stems and any(self._is_compound(clause.words[at]) for at in things - anchors):
            return False
        for at in meaning.others:
            word = clause.words[at]
            if self._shows(word, self._stems) or self.language.find("flourish", word.text):
                continue
            identifies = (
                word.text in (QUOTE, ADDRESS)
                or at + 1 in things
                or clause.part(clause.words[:at]).has("labelling")
                or (self.language.capitals_mark_names and at > 0 and word.raw[0].isupper())
            )
            rival = self._actions & _KEEPS_WORDS or (identifies and self._argument_stems and not anchors)
            if self._was_asked(word) and not rival:
                continue
            trails = at > max(anchors | things, default=at) and not self.language.find("past", word.text)
            if identifies or not trails or self._actions & _KEEPS_WORDS:
                return False
        return True

    def _is_compound(self, word: Word) -> bool:
        stem = self.language.stems(word.text)[0]
        known = (self.language.stems(entry)[0] for entries in self.language.things.values() for entry in entries)
        return self.language.compounds and stem not in known and not self._was_asked(word)

    def _has_values(self, meaning: Meaning, *, roughly: bool = False) -> bool:
        clause = meaning.clause
        for length in durations(clause.text):
            if not any(abs(length - known) <= (60 if roughly else 0) for known in self._durations):
                return False
        known = {*self._numbers, *(length / 60 for length in self._durations if self._is_timed)}
        if self.asked and clause.has("relative") and self.asked.clause.has("relative"):
            known.update(numbers(self.asked.clause.text))
        plain = [quantity.value for quantity in quantities(clause.text) if not quantity.unit]
        plain += [100] if clause.has("loudest") and "sound" in self._things else []
        percents = [value * 100 if value < 1 else value for value in plain]
        if roughly:
            known.update(range(6))  # a count of what was found
        elif plain == [self.times] and "sound" not in self._things:
            return True
        elif plain and self._levels and self._levels.isdisjoint(percents) and not clause.has("relative"):
            return False  # the old level is in the state too
        return all(value in known or percent in known for value, percent in zip(plain, percents, strict=True))


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _leaves(inner, fold(str(name)))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _leaves(inner, key)
    else:
        yield key, value
