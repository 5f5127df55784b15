"""Which actions and things a clause names, in a language's words or in a tool's own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from jacky_common.tools import Tool
from jacky_cortex.guard.language.clauses import Clause, words_of
from jacky_cortex.guard.language.lexicon import Language, languages
from jacky_language.quantities import is_quantity
from jacky_language.words import fold

ANY_ACTION = "do"
"""The sense of verbs that fit every tool: "set", "done"."""
UNIQUE = "other"
"""The sense of verbs that stand only for themselves: "print", "install"."""
FOREIGN = "foreign"
"""The sense of things that no PC has: lights, doors, tickets."""
OPPOSITES = {"mute": "unmute", "on": "off", "open": "close", "lock": "unlock", "play": "pause", "up": "down"}
OPPOSITES |= {"remember": "forget", "write": "delete", "timer": "cancel"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
REMOVALS = frozenset({"close", "delete", "cancel", "forget"})
_ORDINALS = frozenset({"next", "previous"})


@dataclass(frozen=True)
class Mention:
    at: tuple[int, ...]
    """Its words, as indices into the clause."""
    senses: frozenset[str]
    tools: frozenset[str]
    """The tools that list these very words."""

    @property
    def vague(self) -> bool:
        return ANY_ACTION in self.senses


class _Phrases:
    def __init__(
        self,
        language: Language,
        senses: Mapping[str, Iterable[str]],
        tools: Mapping[str, Iterable[str]],
        *,
        nouns: bool = False,
    ) -> None:
        self._language = language
        self._nouns = nouns
        self._senses: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._tools: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for table, source in ((self._senses, senses), (self._tools, tools)):
            for name, phrases in source.items():
                for phrase in phrases:
                    table[self._key(phrase)].add(name)
        self._by_stem: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        for key in sorted({*self._senses, *self._tools} - {()}):
            if key in self._senses or not (len(key) == 1 and self._is_grammar(key[0])):
                self._by_stem[key[0]].append(key)
        for phrase in (phrase for phrases in tools.values() for phrase in phrases):
            key = self._key(phrase)  # a tool's longer form of known words keeps their senses
            if key not in self._senses and (known := key[:2] if len(key) > 2 else self._head(fold(phrase))):
                self._senses[key] = self._senses[known]

    def found(self, clause: Clause) -> list[Mention]:
        """In order; of phrases that share a word, the longest."""
        stems = [(at, stem) for at, word in enumerate(clause.words) for stem in self._stems(word.text)]
        matches = []
        for first, (_, stem) in enumerate(stems):
            for key in self._by_stem.get(stem, ()):
                if places := self._match(key, stems, first, clause):
                    matches.append((key, places))
        mentions: list[Mention] = []
        taken: set[int] = set()
        for key, places in sorted(matches, key=lambda match: -len(match[0])):
            if taken.isdisjoint(places):
                taken.update(places)
                mentions.append(Mention(places, frozenset(self._senses[key]), frozenset(self._tools[key])))
        return sorted(mentions, key=lambda mention: mention.at)

    def _key(self, phrase: str) -> tuple[str, ...]:
        stems = [stem for word in fold(phrase).replace("-", " ").split() for stem in self._language.stems(word)]
        return tuple(sorted(stems, key=lambda stem: self._language.compounds and self._is_particle(stem)))

    def _stems(self, word: str) -> tuple[str, ...]:
        stems = self._language.stems(word)
        return stems if stems[0] in self._by_stem else self._head(word) or stems

    def _head(self, compound: str) -> tuple[str, ...]:
        """The stem of the known noun that a compound ends in."""
        if not (self._nouns and self._language.compounds):
            return ()
        ends = (self._language.stems(compound[at:]) for at in range(2, min(len(compound), 40) - 4))
        return next((end for end in ends if len(end) == 1 and end[0] in self._by_stem), ())

    def _match(
        self, key: tuple[str, ...], stems: Sequence[tuple[int, str]], first: int, clause: Clause
    ) -> tuple[int, ...]:
        places = [stems[first][0]]
        if len(key) == 1 and self._is_particle(key[0]) and not self._stands_free(clause, places[0]):
            return ()
        for wanted in key[1:]:
            last = places[-1]
            for at, stem in stems[max(0, first - 12) : first + 12]:
                if stem != wanted or (at < last and not self._language.compounds):
                    continue
                if self._is_particle(stem):
                    fits = at - last in (0, not self._language.compounds) or self._stands_free(clause, at)
                else:
                    fits = at - last <= (1 if self._is_grammar(stem) else 3) or self._language.compounds
                if fits:
                    places.append(at)
                    break
            else:
                return ()
        return tuple(sorted(set(places)))

    def _stands_free(self, clause: Clause, at: int) -> bool:
        """The "on" of "turn it on" and not of "on the desk"."""
        rest = " ".join(word.text for word in clause.words[at + 1 : at + 4])
        return not rest or self._language.pattern("after_particle").match(rest) is not None

    def _is_particle(self, stem: str) -> bool:
        return stem in self._language.words["particle"]

    def _is_grammar(self, stem: str) -> bool:
        return stem in self._language.function_words


@dataclass(frozen=True)
class Meaning:
    clause: Clause
    actions: tuple[Mention, ...]
    things: tuple[Mention, ...]
    names: tuple[Mention, ...]

    @property
    def own_things(self) -> list[Mention]:
        """Those that Jacky can have to do with."""
        return [*(thing for thing in self.things if thing.tools or FOREIGN not in thing.senses), *self.names]

    @property
    def specific_actions(self) -> list[Mention]:
        return [action for action in self.actions if not action.vague]

    @property
    def others(self) -> list[int]:
        """The words that carry meaning and are no action, thing, name or quantity."""
        known = {at for mention in (*self.actions, *self.things, *self.names) for at in mention.at}
        return [at for at in content(self.clause) if at not in known]


class Vocabulary:
    """A language's words together with those of the tools on offer."""

    def __init__(self, language: Language, verbs: "_Words", objects: "_Words") -> None:
        nouns = {name: [word for word in words if not is_quantity(fold(word))] for name, words in objects}
        self._actions = _Phrases(language, language.actions, dict(verbs))
        self._things = _Phrases(language, language.things, nouns, nouns=True)
        self._names = _Phrases(language, language.names, {}, nouns=True)

    def read(self, clause: Clause) -> Meaning:
        things, names = self._things.found(clause), self._names.found(clause)
        nouns = {at for mention in (*things, *names) if mention.senses for at in mention.at}
        actions = [a for a in self._actions.found(clause) if not nouns.issuperset(a.at) or _used_as_verb(clause, a)]
        actions = [action for action in actions if not _is_noun(clause, action)]
        verbs = {at for action in actions for at in action.at}
        things = [thing for thing in things if thing.senses or not verbs.issuperset(thing.at)]
        return Meaning(clause, tuple(actions), tuple(things), tuple(names))


_Words = tuple[tuple[str, tuple[str, ...]], ...]
_vocabulary = lru_cache(maxsize=16)(Vocabulary)


def vocabulary(language: Language, tools: Sequence[Tool] = ()) -> Vocabulary:
    verbs, objects = [], []
    for tool in tools:
        acts, nouns = tool.verbs or _name(tool.name)[:1], tool.objects or _name(tool.name)[1:]
        if tool.changes_world:
            verbs.append((tool.name, (*acts, *tool.states)))
            schemas = tool.parameters.get("properties", {}).values()
            values = {str(value) for schema in schemas for value in schema.get("examples", ())}
            # Any app's name fits `open_app`, but only its own fits a receipt.
            objects.append((tool.name, tuple(noun for noun in nouns if noun not in values)))
    return _vocabulary(language, tuple(verbs), tuple(objects))


def content(clause: Clause) -> list[int]:
    """The indices of the words that are no grammar and no quantity."""
    skipped = clause.language.function_words | clause.language.words["particle"]
    return [at for at, word in enumerate(clause.words) if word.text not in skipped and not is_quantity(word.text)]


@lru_cache(maxsize=512)
def name_senses(name: str) -> tuple[frozenset[str], frozenset[str]]:
    """The actions and the things in an identifier. `set_timer` has the action "timer", because "set" says nothing."""
    english = languages()["en"]
    words = _name(name)
    meaning = vocabulary(english).read(words_of(" ".join(words), english))
    things = {_main_sense(words[thing.at[-1]], thing, english.things) for thing in meaning.things}
    actions = {_main_sense(words[action.at[-1]], action, english.actions) for action in meaning.specific_actions}
    return frozenset(actions - {UNIQUE} or things.intersection(english.actions)), frozenset(things)


def choice_senses(key: str, value: Any) -> frozenset[str]:
    """What a switch or a choice among actions makes a call do: `muted: false` unmutes, `action: next` skips."""
    if isinstance(value, bool):
        senses = name_senses(key)[0] or {"on"}
        return frozenset(senses if value else (OPPOSITES.get(sense, "off") for sense in senses))
    if isinstance(value, str) and value in _action_senses():
        return frozenset({value})
    return frozenset()


@cache
def _action_senses() -> frozenset[str]:
    return frozenset(languages()["en"].actions) - frozenset(languages()["en"].things) - {ANY_ACTION}


def _main_sense(word: str, mention: Mention, table: Mapping[str, Sequence[str]]) -> str:
    """The sense that lists the word earliest."""
    stems = languages()["en"].stems

    def place(sense: str) -> int:
        return next((at for at, entry in enumerate(table[sense]) if stems(entry) == stems(word)), len(table[sense]))

    return min(sorted(mention.senses), key=place)


@lru_cache(maxsize=512)
def _name(identifier: str) -> tuple[str, ...]:
    return tuple(word.text for word in words_of(identifier, languages()["en"]).words)


def _used_as_verb(clause: Clause, action: Mention) -> bool:
    at = action.at[0]
    lead = " ".join(word.text for word in clause.words[max(0, at - 3) : at + 1])
    return clause.language.find("verb_place", lead) is not None


def _is_noun(clause: Clause, action: Mention) -> bool:
    """The words "the text" and "your work note" name no action; "the next song" does."""
    at, words = action.at[0], clause.words
    if is_quantity(words[at].text):
        return True
    before = words[at - 1].text if at else ""
    if before in clause.language.words["determiner"] and clause.language.find("negation", before):  # "no longer"
        return True
    if before not in clause.language.words["article"]:
        return False
    return action.vague or not (at + 1 in content(clause) or clause.language.compounds or action.senses <= _ORDINALS)
