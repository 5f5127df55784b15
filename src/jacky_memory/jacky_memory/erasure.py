"""What must go with a forgotten fact, so that no copy of it stays."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from jacky_memory.facts.knowledge import Knowledge
from jacky_memory.language.keywords import key_set, keywords
from jacky_memory.language.lexicon import language_of, words_of
from jacky_memory.learning.lessons import MAX_TEXT, Lesson
from jacky_memory.records import ASSISTANTS, USER, Episode, Fact

Having = Callable[[str], set[int]]
"""The numbers of the turns that have a keyword."""

_TELLING = 10
"""A word that is in no more turns than this gives its fact away by itself."""


@dataclass(frozen=True)
class Trace:
    """The keywords by which words are known to repeat something."""

    words: frozenset[str]
    telling: str = ""

    @property
    def needed(self) -> int:
        return len(self.words) if len(self.words) <= 2 else (len(self.words) + 1) // 2

    def is_in(self, text: str) -> bool:
        found = key_set(text)
        return self.telling in found or 0 < self.needed <= len(self.words & found)

    def turns(self, having: Having) -> set[int]:
        counts = Counter(number for word in self.words for number in having(word))
        return {number for number, count in counts.items() if count >= self.needed} | having(self.telling)


def trace(fact: Fact, having: Having) -> Trace:
    words = keywords(fact.value)
    last = next((word for word in reversed(words) if not word.isdigit()), "")  # where a clause has its news
    return Trace(frozenset(words), last if len(having(last)) <= _TELLING else "")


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
    alike = other.field == fact.field or not (other.category or fact.category)
    return alike and other.subject == fact.subject and key_set(fact.value) == key_set(other.value) != frozenset()


def is_about_another(turn: Episode, fact: Fact, alike: Iterable[Fact]) -> bool:
    """ "Carol lives in Bremen" stays when Bob's home is forgotten, and so does her own "I live in Bremen".

    `alike` are the facts that stay although they have the same words. In doubt a turn goes.
    """
    if any(turn.id in other.turns for other in alike):
        return True
    if turn.speaker.lower() in {USER, fact.subject.lower(), *ASSISTANTS} or key_set(fact.subject) <= key_set(
        turn.words
    ):
        return False
    return "speaker" in map(language_of(turn.text).pronouns.get, words_of(turn.text))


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
    named = {name for fact in left.facts.values() for name in (fact.subject, fact.value)}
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
            left.pages[name] = replace(page, summary=clean(page.summary), triggers=triggers, revisions=revisions)
    return left
