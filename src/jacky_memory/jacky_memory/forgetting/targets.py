"""What an id or a few words single out, to be forgotten."""

from jacky_memory.forgetting.erasure import Target, Trace
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import language_of
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import USER, State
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
    answer = space.wiki.look_up(words)
    if answer.via and answer.only_names:
        last = {entry.page.name for entry in answer.entries}
        return Target([bond for name, bond in answer.via.items() if name in last])
    if answer.only_names and len(answer.entries) == 1 and answer.entries[0].page.name != USER:
        return _entry(space, answer.entries[0].page.name)
    if facts := [f for f in answer.facts if not answer.particulars or answer.particulars & key_set(f.text)]:
        fits = [len(key_set(words) & key_set(fact.text)) for fact in facts]  # "speaks Spanish", not "teaches"
        return Target([fact for fact, fit in zip(facts, fits, strict=True) if fit == max(fits)])
    topic = key_set(language_of(words).grammar.chatter.sub("", words))
    past = [fact for fact in space.knowledge.having(State.SUPERSEDED) if topic and topic <= key_set(fact.text)]
    turns = set.intersection(*map(space.episodes.having, topic)) if topic else set()
    if not past and not turns:
        raise Refusal("Nothing in memory matches those words.", Code.NOT_FOUND)
    return Target(past, turns)


def _entry(space: Workspace, name: str) -> Target:
    named = Trace(name="" if name == USER else name)
    turns = space.store.numbered(named.turns(space.episodes.having)).items()
    mentions = [fact for fact in space.knowledge.facts.values() if fact.subject == name or named.is_in(fact.text)]
    return Target(mentions, [number for number, turn in turns if named.is_in(turn.words)], named.name)
