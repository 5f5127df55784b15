"""What an id or a few words single out, to be forgotten."""

from dataclasses import replace

from jacky_memory.forgetting.erasure import Target, Trace
from jacky_memory.language.keywords import key_set, stems, topic_of
from jacky_memory.language.lexicon import in_first_person
from jacky_memory.recall.memories import waiting
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import USER, Fact, State
from jacky_memory.workspace import Workspace


def identified(space: Workspace, key: str) -> Target:
    if key in space.knowledge.facts:
        return Target([space.knowledge.facts[key]])
    if key.startswith("entry-") and key.removeprefix("entry-") in space.wiki.entries:
        return _entry(space, key.removeprefix("entry-"))
    if turns := space.store.with_ids([key]):
        return Target([fact for fact in space.knowledge.facts.values() if key in fact.turns], turns)
    raise Refusal(f"Nothing has the id {key[:60]!r}.", Code.NOT_FOUND)


def described(space: Workspace, words: str) -> Target:
    """A fact in its own words, or an entry by its name; else what has all of the words; else the nearest fact."""
    topic, names = topic_of(words), space.wiki.triggered(words)
    if stated := [fact for fact in space.knowledge.having(State.CURRENT) if _is_stated(fact, topic, words)]:
        return Target(stated, waiting(space, stated))
    if len(names) == 1 and topic <= key_set(" ".join(space.wiki.entries[names[0]].triggers)):
        page = space.wiki.entries[names[0]].page
        if not topic <= key_set(page.role):
            return _entry(space, page.name)
    fits = space.index.search(words) if topic else []
    if in_first_person(words) and not names:
        fits = [fit for fit in fits if fit.fact.subject == USER] or fits
    if facts := [fit.fact for fit in fits if topic <= key_set(fit.fact.text)] or [
        fit.fact for fit in fits if fit.coverage == 1
    ]:
        return Target(facts, waiting(space, facts))
    past = [fact for fact in space.knowledge.having(State.SUPERSEDED) if topic and topic <= key_set(fact.text)]
    turns = set.intersection(*map(space.episodes.having, topic)) if topic else set()
    if past or turns:
        sources = {turn.id for turn in space.store.numbered(turns).values()}
        told = [fit.fact for fit in fits if fit.coverage and not sources.isdisjoint(fit.fact.turns)]
        return Target([*past, *told], turns, words=words)
    near = [fit.fact for fit in fits if space.embedder and fit.cosine >= space.embedder.thresholds.says_the_same]
    if not near:
        raise Refusal("Nothing in memory matches those words.", Code.NOT_FOUND)
    return Target(near[:1], waiting(space, near[:1]), is_guess=True)


def _is_stated(fact: Fact, topic: frozenset[str], words: str) -> bool:
    return topic == key_set(fact.text) and stems(fact.text) <= stems(words)


def _entry(space: Workspace, name: str) -> Target:
    """Of two namesakes, only what is filed under the one."""
    entry = space.wiki.entries[name]
    own = Target([fact for fact in space.knowledge.facts.values() if fact.subject == name], is_guess=True)
    if name == USER or sum(other.page.called == entry.page.called for other in space.wiki.entries.values()) > 1:
        return own
    named = Trace(name=entry.page.called)
    turns = space.store.numbered(named.turns(space.episodes.having)).items()
    mentions = [fact for fact in space.knowledge.facts.values() if fact.subject == name or named.is_in(fact.text)]
    return replace(
        own, facts=mentions, turns=[number for number, turn in turns if named.is_in(turn.words)], name=named.name
    )
