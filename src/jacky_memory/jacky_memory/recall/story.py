"""The user's life as it was last told, for answering questions.

Search misses that "my oldest chum" asks for "my dearest friend since we were six", and a note leaves details out. A
model that has the turns themselves in view does not.
"""

from collections.abc import Mapping
from itertools import accumulate

from jacky_memory.facts.fact_list import consolidated
from jacky_memory.recall.memories import MAX_EXCERPT, quoted
from jacky_memory.recall.search import outdated
from jacky_memory.store.records import USER, Episode, State
from jacky_memory.workspace import Workspace

_MOST_TURNS = 100
_BLOCK = 16
"""The story's start moves by so many turns at a time, since the model must then read all of it again."""
_BARE = 6  # words of a turn that says little without the one before it


def story(space: Workspace, turn_bytes: int, fact_bytes: int, max_lines: int) -> list[str]:
    """The fact list's older facts, and then the newest turns."""
    turns = _fitting(space.store.telling(_MOST_TURNS), turn_bytes)
    left_out, current = outdated(turns, space.knowledge), space.knowledge.having(State.CURRENT)
    told = {turn.id for turn in turns}
    older = [fact for fact in current if fact.subject == USER and (fact.asked or told.isdisjoint(fact.turns))]
    listed = consolidated(space.wiki, older, max_lines, fact_bytes)
    lines = [line.removeprefix("- ") for line in listed.text.splitlines()]
    for turn in turns:
        if turn.id in left_out or len(turn.text.split()) <= _BARE or len(turn.text) > MAX_EXCERPT:
            lines += [space.wiki.worded(fact) for fact in current if turn.id in fact.turns]
        else:
            lines.append(quoted(turn, "says"))
    return list(dict.fromkeys(lines))


def _fitting(newest_first: Mapping[int, Episode], max_bytes: int) -> list[Episode]:
    """Oldest first."""
    sizes = accumulate(len(turn.text[:MAX_EXCERPT].encode()) for turn in newest_first.values())
    beyond = next((number for number, size in zip(newest_first, sizes, strict=True) if size > max_bytes), -1)
    return [turn for number, turn in reversed([*newest_first.items()]) if number // _BLOCK > beyond // _BLOCK]
