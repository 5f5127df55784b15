"""Searching a workspace for a client."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from jacky_language.words import fold
from jacky_memory.language.keywords import key_set
from jacky_memory.refusals import Refusal
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import Episode, Fact, State
from jacky_memory.workspace import Workspace

KINDS = ("turn", "fact", "entry")
MAX_HITS = 1_000
MAX_QUERY = 8_000
_SHORTEST_PART = 4  # letters
_ADDRESS, _WITH_ITS_KIND = re.compile(r"\w@\w"), r"\g<0> email "


@dataclass(frozen=True, kw_only=True)
class Hit:
    """See `jacky_msgs/msg/Hit`."""

    id: str
    kind: str
    text: str
    score: float
    speaker: str = ""
    reply: str = ""
    time: str = ""
    outdated: bool = False


def search(space: Workspace, query: str, count: int, kind: str = "") -> list[Hit]:
    if kind and kind not in KINDS:
        raise Refusal(f"The kind must be one of {', '.join(KINDS)}, not {kind[:40]!r}.")
    if count > MAX_HITS:
        raise Refusal(f"k is {count:,}; the limit is {MAX_HITS:,}.")
    if kind == "turn":
        return _turn_hits(space, query, count)
    wiki, found = space.wiki, [fit.fact for fit in space.index.search(query)]
    found = [*{fact.id: fact for fact in (*_spelt(space.knowledge, query), *found)}.values()]
    if kind == "entry":
        entries = [wiki.entries[name] for name in wiki.triggered(query) or dict.fromkeys(f.subject for f in found)]
        return [
            Hit(id=entry.id, kind=kind, text=wiki.summary(entry), score=1 / (1 + at))
            for at, entry in enumerate(entries[:count])
        ]
    facts = [
        Hit(id=f.id, kind="fact", text=f.text, score=1 / (1 + at), speaker=f.speaker, time=f.time.isoformat())
        for at, f in enumerate(found[:count])
    ]
    turns = [] if kind else [hit for hit in _turn_hits(space, query, 2 * count) if not hit.outdated]
    return [*facts[: max(count - len(turns), (count + 1) // 2)], *turns][:count]


def _spelt(knowledge: Knowledge, query: str) -> list[Fact]:
    """For one word: the facts of that category, and those that have it inside a word or as an address's kind."""

    def letters(text: str) -> str:
        return fold(text).replace("-", "")

    wanted = letters(query).strip(" []")
    if len(wanted) < _SHORTEST_PART or " " in wanted:
        return []
    facts = knowledge.having(State.CURRENT)
    return [f for f in facts if wanted in letters(f"{f.category} {_ADDRESS.sub(_WITH_ITS_KIND, f.text)}")]


def _turn_hits(space: Workspace, query: str, count: int) -> list[Hit]:
    ranked = space.ranking(query).best(count)
    turns = space.store.numbered(hit.number for hit in ranked)
    corrected = outdated(turns.values(), space.knowledge)
    return [
        Hit(
            id=turn.id,
            kind="turn",
            text=turn.text,
            score=hit.score,
            speaker=turn.speaker,
            reply=turn.reply,
            time=turn.time.isoformat(),
            outdated=turn.id in corrected,
        )
        for hit in ranked
        for turn in [turns[hit.number]]
    ]


def outdated(turns: Collection[Episode], knowledge: Knowledge) -> set[str]:
    """The turns that state or repeat a superseded fact, and are not its correction."""
    found = set()
    for old in knowledge.having(State.SUPERSEDED):
        new = knowledge.facts.get(old.superseded_by)
        corrections = new.turns if new and new.state is State.CURRENT else ()
        said = key_set(old.text) - knowledge.who(old)
        withdrawn = said - key_set(new.text if new else "")
        added = key_set(new.text) - key_set(old.text) if new and new.state is State.CURRENT else frozenset()
        for turn in turns:
            has = said & key_set(turn.words)
            repeats = withdrawn and withdrawn <= has and len(has) >= min(len(said), 2)
            is_earlier = new is None or turn.time <= new.time
            corrects = turn.id in corrections or (bool(added) and added <= key_set(turn.text))
            if (turn.id in old.turns or (repeats and is_earlier)) and not corrects:
                found.add(turn.id)
    return found
