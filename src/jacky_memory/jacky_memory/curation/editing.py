"""The owner's changes to the fact list and to entries."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from jacky_memory.facts import lines
from jacky_memory.facts.lines import Item
from jacky_memory.forgetting.erasure import Loss, Target
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import Fact, State
from jacky_memory.workspace import Workspace

_ALIKE = 0.6  # difflib's ratio


def item_of(fact: Fact) -> Item:
    return Item(" ".join(fact.text.split()), fact.category)


def as_text(space: Workspace, name: str) -> str:
    return "\n".join(str(item_of(fact)) for fact in space.knowledge.having(State.CURRENT, name))


def add(space: Workspace, knowledge: Knowledge, item: Item, name: str) -> Fact:
    """A line is one fact, in its very words, and takes the place of none."""
    return knowledge.write_down(space.as_typed(item.text, name, space.own_source, category=item.category))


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
    began = [item.text for item in (map(item_of, shown) if base is None else lines.parse(base))]
    before, reworded = set(began), _reworded(began, [item.text for item in wanted])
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
            kept.add(new.id)
            if (old := current.get(reworded.get(item.text, ""))) and old in removed:
                knowledge.supersede(old, new)
                removed.remove(old)
    overtaken = deleted - current.keys()  # corrected by talk while the owner was editing
    removed += [fact for fact in space.knowledge.having(State.SUPERSEDED, name) if item_of(fact).text in overtaken]
    return knowledge, Target(removed, spared=kept)


def _reworded(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """For a line that was changed where it stood, and is still much the same, what it said before."""
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    pairs = (pair for _, a, b, c, d in changes for pair in zip(before[a:b], after[c:d], strict=False))
    return {new: old for old, new in pairs if old != new and SequenceMatcher(None, old, new).ratio() >= _ALIKE}
