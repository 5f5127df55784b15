"""The owner's changes to the fact list and to entries."""

from dataclasses import replace

from jacky_memory import erasure
from jacky_memory.facts import fact_list
from jacky_memory.facts.fact_list import Item
from jacky_memory.facts.knowledge import Knowledge
from jacky_memory.records import Fact, State
from jacky_memory.refusals import Refusal
from jacky_memory.workspace import Target, Workspace


def item_of(fact: Fact) -> Item:
    return Item(" ".join(fact.text.split()), fact.category)


def as_text(space: Workspace, name: str) -> str:
    return "\n".join(str(item_of(fact)) for fact in space.knowledge.having(State.CURRENT, name))


def add(space: Workspace, knowledge: Knowledge, item: Item, name: str) -> list[Fact]:
    facts = [knowledge.settle(statement) for statement in space.statements(item.text, name)]
    if len(knowledge.facts) - len(space.knowledge.facts) > fact_list.MAX_LINES:
        raise Refusal(f"The list states more than {fact_list.MAX_LINES:,} new facts. Split it. Nothing was kept.")
    return [knowledge.put(replace(knowledge.facts[f.id], category=item.category or f.category)) for f in facts]


def edit(space: Workspace, name: str, text: str, base: str | None = None) -> dict[str, int]:
    """Make an entry's facts those of a text. A line that is gone is forgotten, unless a new line corrects it.

    `base` is the text that the owner began from: a fact that arrived since is then left alone.
    """
    knowledge, gone = _edited(space, name, text, base)
    added = len(knowledge.facts.keys() - space.knowledge.facts.keys())
    if gone.facts:
        space.forget(gone, knowledge)
    else:
        space.commit(knowledge)
    return {"added": added, "forgotten": len(gone.facts)}


def loss(space: Workspace, name: str, text: str, base: str | None = None) -> list[str]:
    """The lines that `edit` would forget, and the facts that would go with them for saying the same."""
    knowledge, gone = _edited(space, name, text, base)
    along = (fact for fact in erasure.with_history(knowledge, gone.facts) if fact.state is State.CURRENT)
    return list({fact.id: fact.text for fact in (*gone.facts, *along) if fact.id not in gone.spared}.values())


def _edited(space: Workspace, name: str, text: str, base: str | None) -> tuple[Knowledge, Target]:
    wanted = fact_list.parse(text)
    before = {item.text for item in fact_list.parse(as_text(space, name) if base is None else base)}
    current = {item_of(fact).text: fact for fact in space.knowledge.having(State.CURRENT, name)}
    knowledge = space.knowledge.copy()
    kept, typed = set(), {item.text for item in wanted}
    for item in wanted:
        if fact := current.get(item.text):
            kept.add(knowledge.put(replace(knowledge.facts[fact.id], category=item.category)).id)
        elif item.text not in before:
            facts = add(space, knowledge, item, name)
            if len(facts) == 1 and facts[0].id in space.knowledge.facts and item_of(facts[0]).text in before - typed:
                knowledge.put(replace(facts[0], text=item.text))  # the same fact, reworded
            kept |= {fact.id for fact in facts}
    left = {fact.id for fact in knowledge.having(State.CURRENT, name)} - kept
    removed = [fact for line, fact in current.items() if line in before and fact.id in left]
    deleted = before - typed - current.keys()  # and corrected by talk while the owner was editing
    removed += [fact for fact in space.knowledge.having(State.SUPERSEDED, name) if item_of(fact).text in deleted]
    return knowledge, Target(removed, spared=kept)
