"""What must go with a forgotten fact, so that no copy of it stays."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path

from jacky_memory.heads.lessons import MAX_TEXT, Lesson
from jacky_memory.language.keywords import frequency, key_set, topic_of
from jacky_memory.language.lexicon import in_first_person, language_of, words_of
from jacky_memory.store.database import Store
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import ASSISTANTS, USER, Episode, Fact
from jacky_memory.wordings.phrasebook import Item

Having = Callable[[str], set[int]]
"""The numbers of the turns that have a keyword."""

_RARE = 4.4  # on the Zipf scale
_FEW_TURNS = 10
"""A word that is in more turns than this gives no fact away by itself."""


@dataclass(frozen=True)
class Target:
    """What a request to forget means."""

    facts: Sequence[Fact] = ()
    turns: Collection[int] = ()
    name: str = ""  # set if it is a whole entry
    words: str = ""  # set if turns were found by them, which may have no facts to trace
    is_guess: bool = False  # it was found by meaning, not by its words
    spared: Collection[str] = ()  # ids of facts that stay even if they say the same


@dataclass(frozen=True)
class Trace:
    """How words are known to repeat something: by all of its keywords, by a rare one, or by a name."""

    words: frozenset[str] = frozenset()
    telling: frozenset[str] = frozenset()
    name: str = ""

    def is_in(self, text: str) -> bool:
        found = key_set(text)
        return bool(self.telling & found or frozenset() < self.words <= found) or names(text, self.name)

    def turns(self, having: Having) -> set[int]:
        """Those that may repeat it."""
        words = self.words or key_set(self.name.partition(" ")[0])
        with_all = set.intersection(*map(having, words)) if words else set()
        return with_all.union(*map(having, self.telling))


@dataclass(frozen=True)
class Loss:
    """All that one forgetting erases. It is worked out first, so that the owner can be shown it."""

    facts: Sequence[Fact] = ()
    turns: Mapping[int, Episode] = field(default_factory=dict)
    bags: Sequence[Path] = ()
    wordings: Sequence[str] = ()  # a line for each that was learned
    traces: Sequence[Trace] = ()
    is_broad: bool = False  # a whole entry, or a guess

    def is_in(self, text: str) -> bool:
        return any(found.is_in(text) for found in self.traces) or any(text == turn.text for turn in self.turns.values())

    def takes(self, item: Item) -> bool:
        is_its_turn = any(turn.id in item.origins for turn in self.turns.values())
        return is_its_turn or self.is_in(item.line) or self.is_in(str([call.arguments for call in item.wording.calls]))

    @property
    def needs_yes(self) -> bool:
        """Unless it is one fact with its earlier versions, and the turns that they came from."""
        ids = {fact.id for fact in self.facts}
        newest = sum(fact.superseded_by not in ids for fact in self.facts)
        return newest > 1 or bool(self.is_broad or self.bags or self.wordings or self.other_turns)

    @property
    def other_turns(self) -> list[Episode]:
        sources = {turn for fact in self.facts for turn in fact.turns}
        return [turn for turn in self.turns.values() if turn.id not in sources]

    @property
    def texts(self) -> list[str]:
        """A line for each fact, and for each turn, wording and bag beyond."""
        turns = (f"“{' / '.join(turn.words.splitlines())}”" for turn in self.other_turns)
        bags = (f"The recorded failure {bag.name}" for bag in self.bags)
        return [*(fact.text for fact in self.facts), *turns, *self.wordings, *bags]


def trace(text: str, language: str, having: Having, who: Collection[str] = ()) -> Trace:
    """A text is told by its rare words, and by its rarest: "back pain in the morning". `who` is no part of it."""
    keys = key_set(text).difference(who)
    said = sorted((word for word in words_of(text) if key_set(word) & keys), key=lambda w: frequency(w, language))
    telling = key_set(" ".join([*said[:1], *(word for word in said if frequency(word, language) < _RARE)]))
    return Trace(keys, frozenset(word for word in telling if len(having(word)) <= _FEW_TURNS))


def names(text: str, name: str) -> bool:
    """Rose is named in "Rose's" and by a speaker who uses no capitals, but not in "roses" or "the sun rose"."""
    if not name:
        return False
    language = language_of(text)
    genitive = language.phrases["genitive"]
    spellings = "|".join(map(re.escape, {name, *name.split()[:1]} if name.istitle() else {name}))
    found = re.findall(rf"\b({spellings})(?:{genitive})?\b", text, re.IGNORECASE)
    is_uncased = text.islower() or name.islower()
    return any(is_uncased or not word.islower() or frequency(word, language.code) < _RARE for word in found)


def reach(target: Target, knowledge: Knowledge, store: Store, having: Having) -> Loss:
    """The facts and turns that go with a target."""
    facts = [fact for fact in with_history(knowledge, target.facts) if fact.id not in target.spared]
    traces = [trace(fact.text, fact.language, having, knowledge.who(fact)) for fact in facts]
    turns = store.numbered(target.turns) | store.with_ids(turn for fact in facts for turn in fact.turns)
    gone = {fact.id for fact in facts}
    staying = [other for other in knowledge.facts.values() if other.id not in gone]
    for fact, found in zip(facts, traces, strict=True):
        alike = [other for other in staying if found.is_in(other.text)]
        candidates = store.numbered(found.turns(having)).items()
        turns |= {
            number: turn
            for number, turn in candidates
            if found.is_in(turn.words) and not _is_about_another(turn, fact, alike)
        }
    return Loss(
        facts,
        turns,
        traces=[*traces, Trace(topic_of(target.words)), Trace(name=target.name)],
        is_broad=bool(target.name or target.is_guess),
    )


def with_history(knowledge: Knowledge, facts: Iterable[Fact]) -> list[Fact]:
    """These, those that they superseded, and those that say the same again."""
    doomed = {fact.id: fact for fact in facts}
    while more := {
        other.id: other
        for other in knowledge.facts.values()
        if other.id not in doomed
        and (other.superseded_by in doomed or any(_restates(other, fact) for fact in doomed.values()))
    }:
        doomed.update(more)
    return list(doomed.values())


def _restates(other: Fact, fact: Fact) -> bool:
    """By every word: "before lunch" and "after lunch" have the same keywords."""
    return other.subject == fact.subject and words_of(fact.text) == words_of(other.text) != []


def _is_about_another(turn: Episode, fact: Fact, alike: Iterable[Fact]) -> bool:
    """ "Carol lives in Bremen" stays when Bob's home is forgotten, and so does her own "I live in Bremen".

    `alike` are the facts that stay although they have the same words. In doubt a turn goes.
    """
    if any(turn.id in other.turns for other in alike):
        return True
    if turn.speaker.lower() in {USER, fact.subject.lower(), *ASSISTANTS} or key_set(fact.subject) <= key_set(
        turn.words
    ):
        return False
    return in_first_person(turn.text)


def lesson_test(
    facts: Iterable[Fact], turns: Collection[Episode], traces: Collection[Trace]
) -> Callable[[Lesson], bool]:
    """Whether a lesson goes: it came from these facts or turns, has a turn's words, or repeats what is forgotten."""
    ids = {fact.id for fact in facts} | {turn.id for turn in turns}
    said = {turn.text[:MAX_TEXT] for turn in turns}

    def goes(lesson: Lesson) -> bool:
        tells = (text in said or any(trace.is_in(text) for trace in traces) for text in lesson.texts)
        return not ids.isdisjoint(lesson.origins) or any(tells)

    return goes


def erased(
    knowledge: Knowledge, facts: Collection[Fact], turns: Collection[str], traces: Collection[Trace]
) -> Knowledge:
    """What is left. A fact that shared a sentence with a forgotten one stays, without its quote."""

    def clean(text: str) -> str:
        return "" if any(trace.is_in(text) for trace in traces) else text

    gone = {fact.id for fact in facts}
    left = Knowledge()
    for fact in knowledge.facts.values():
        if fact.id not in gone:
            sources = tuple(turn for turn in fact.turns if turn not in turns)
            tells = any(trace.is_in(fact.quote) and not trace.is_in(fact.text) for trace in traces)
            left.put(replace(fact, turns=sources, quote="") if tells or sources != fact.turns else fact)
    named = {name for fact in left.facts.values() for name in (fact.subject, fact.introduces)}
    for name, page in knowledge.pages.items():
        if name in named:
            revisions = tuple(
                replace(
                    revision,
                    facts=tuple(fact for fact in revision.facts if fact not in gone),
                    summary=clean(revision.summary),
                    triggers=tuple(filter(clean, revision.triggers)),
                )
                for revision in page.revisions
            )
            triggers = tuple(filter(clean, page.triggers))
            digests = tuple(digest for digest in page.digests if gone.isdisjoint(digest.facts))
            left.pages[name] = replace(
                page, summary=clean(page.summary), triggers=triggers, revisions=revisions, digests=digests
            )
            if any(key_set(page.role) & key_set(fact.text) for fact in facts if fact.subject == name):
                _drop_role(left, name)
    return left


def _drop_role(knowledge: Knowledge, name: str) -> None:
    """Unless a fact that stays has it too. A namesake's entry has it in its name, and gets a number instead."""
    page = knowledge.pages[name]
    own = [fact for fact in knowledge.facts.values() if fact.subject == name]
    if any(key_set(page.role) <= key_set(fact.text) for fact in own):
        return
    taken = {fact.subject for fact in knowledge.facts.values()} - {name}
    numbered = (f"{page.called} ({number})" for number in count(2))
    free = next(each for each in chain([page.called], numbered) if each not in taken)
    del knowledge.pages[name]
    knowledge.pages[free] = replace(page, name=free, role="")
    for fact in own:
        knowledge.put(replace(fact, subject=free))
