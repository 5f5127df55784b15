"""The owner's changes to the fact list and to entries."""

from dataclasses import replace

from jacky_memory.facts import lines
from jacky_memory.facts.knowledge import Knowledge, contradicts
from jacky_memory.facts.lines import Item
from jacky_memory.forgetting.erasure import Loss, Target
from jacky_memory.language.keywords import key_set
from jacky_memory.store.records import Fact, State, Statement
from jacky_memory.workspace import Workspace


def item_of(fact: Fact) -> Item:
    return Item(" ".join(fact.text.split()), fact.category)


def as_text(space: Workspace, name: str) -> str:
    return "\n".join(str(item_of(fact)) for fact in space.knowledge.having(State.CURRENT, name))


def add(space: Workspace, knowledge: Knowledge, item: Item, name: str) -> Statement:
    """A line is one fact, in its very words. Reading it only finds its field, and whether it is about someone else."""
    read = list(space.statements(item.text, name))
    subject = read[0].fact.subject if item.text.startswith(read[0].fact.subject) else name
    statement = read[0]
    if len(read) > 1 or statement.fact.subject != subject:
        statement = Statement(replace(statement.fact, field="", value=item.text, role="", denied=False, category=""))
    category = item.category or statement.fact.category
    fact = replace(statement.fact, subject=subject, text=item.text, quote=item.text, category=category, asked=True)
    return replace(statement, fact=knowledge.write_down(fact))


def edit(space: Workspace, name: str, text: str, base: str | None = None) -> dict[str, int]:
    """Make an entry's facts those of a text. A line that is gone is forgotten, unless a new line corrects it.

    `base` is the text that the owner began from: a fact that arrived since is then left alone.
    """
    knowledge, gone = _edited(space, name, text, base)
    added = len(knowledge.facts.keys() - space.knowledge.facts.keys())
    if gone.facts:
        space.forget(space.loss(gone, knowledge), knowledge)
    else:
        space.commit(knowledge)
    return {"added": added, "forgotten": len(gone.facts)}


def loss(space: Workspace, name: str, text: str, base: str | None = None) -> Loss:
    """What `edit` would erase."""
    knowledge, gone = _edited(space, name, text, base)
    return space.loss(gone, knowledge) if gone.facts else Loss()


def _edited(space: Workspace, name: str, text: str, base: str | None) -> tuple[Knowledge, Target]:
    wanted = lines.parse(text)
    shown = space.knowledge.having(State.CURRENT, name)
    before = {item.text for item in (map(item_of, shown) if base is None else lines.parse(base))}
    current = {item_of(fact).text: fact for fact in shown}
    knowledge = space.knowledge.copy()
    deleted = before - {item.text for item in wanted}
    removed = [fact for fact in shown if item_of(fact).text in deleted]
    kept = set()
    for item in wanted:
        if fact := current.get(item.text):
            kept.add(knowledge.put(replace(fact, category=item.category)).id)
        elif item.text not in before:
            new = add(space, knowledge, item, name)
            kept.add(new.fact.id)
            for old in [old for old in removed if old.subject == new.fact.subject and _corrects(new, old)]:
                knowledge.put(replace(old, state=State.SUPERSEDED, superseded_by=new.fact.id))
                removed.remove(old)
    overtaken = deleted - current.keys()  # corrected by talk while the owner was editing
    removed += [fact for fact in space.knowledge.having(State.SUPERSEDED, name) if item_of(fact).text in overtaken]
    return knowledge, Target(removed, spared=kept)


def _corrects(new: Statement, old: Fact) -> bool:
    """Or rewords."""
    return contradicts(new, old) or (old.field == new.fact.field and key_set(old.value) == key_set(new.fact.value))
