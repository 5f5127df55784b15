"""The owner's wordings, in the workspace's SQLite file. One thread uses it."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from jacky_common.files import paths
from jacky_common.wordings import Origin, Wording
from jacky_language.words import plain
from jacky_memory.heads.standing import Decision
from jacky_memory.store import database
from jacky_memory.store.database import Store

MAX_LESSONS, MAX_USES = 1_000, 200
"""Beyond them the oldest go, but none that was taught."""
_NOTE = "wordings"


@dataclass(frozen=True, kw_only=True)
class Item:
    wording: Wording
    """It is general once a night has promoted it."""
    time: datetime
    origins: tuple[str, ...] = ()
    """The ids of the turns that it is forgotten with."""
    broke: str = ""
    """The task that it made fail, for which it is set aside."""

    @property
    def is_in_force(self) -> bool:
        return self.wording.is_general or self.wording.origin is Origin.TAUGHT

    @property
    def line(self) -> str:
        return f"“{self.wording.words}” means: {self.wording.means or 'do nothing'}"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Of the last night. It holds no words of a conversation."""

    decision: Decision = Decision.WAITING
    reason: str = "No night has looked at them yet."
    trust: float = 0.0
    fixed: tuple[str, ...] = ()
    """The names of the owner's tasks that passed for the first time."""


@dataclass(frozen=True)
class _Content:
    items: tuple[Item, ...] = ()  # oldest first
    verdict: Verdict = Verdict()


_CONTENT = TypeAdapter(_Content)


class Phrasebook:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._content = _CONTENT.validate_json(store.note(_NOTE) or "{}")

    @property
    def items(self) -> tuple[Item, ...]:
        return self._content.items

    @property
    def verdict(self) -> Verdict:
        return self._content.verdict

    def add(self, new: Iterable[Item]) -> None:
        with self._store.transaction():
            self.merge(new)

    def merge(self, new: Iterable[Item]) -> None:
        """Within the caller's transaction. What is taught takes the place of all that its words meant before."""
        items = {item.wording.id: item for item in self.items}
        for item in new:
            if item.wording.origin is Origin.TAUGHT:
                items = {
                    key: old for key, old in items.items() if plain(old.wording.words) != plain(item.wording.words)
                }
            items[item.wording.id] = item
        uses = [key for key, item in items.items() if item.wording.origin is Origin.USED]
        seen = [key for key, item in items.items() if item.wording.origin not in (Origin.USED, Origin.TAUGHT)]
        old_ones = {*uses[:-MAX_USES], *seen[:-MAX_LESSONS]}
        self._write(tuple(item for key, item in items.items() if key not in old_ones), self.verdict)

    def remove(self, key: str) -> Item | None:
        """With every other lesson that has its words."""
        if found := next((item for item in self.items if item.wording.id == key), None):
            with self._store.transaction():
                self.erase(lambda item: plain(item.wording.words) == plain(found.wording.words))
                self._store.erase_turns(())
            self._store.scrub()
        return found

    def erase(self, doomed: Callable[[Item], bool]) -> None:
        """Within the caller's transaction."""
        self._write(tuple(item for item in self.items if not doomed(item)), self.verdict)

    def adopt(self, change: Callable[[Item], Item], verdict: Verdict) -> None:
        with self._store.transaction():
            self._write(tuple(map(change, self.items)), verdict)

    def _write(self, items: tuple[Item, ...], verdict: Verdict) -> None:
        content = replace(self._content, items=items, verdict=verdict)
        self._store.set_note(_NOTE, _CONTENT.dump_json(content, exclude_defaults=True).decode())
        self._content = content


def in_force(items: Iterable[Item]) -> tuple[Wording, ...]:
    """What was taught comes last, since of two with the same words the later counts."""
    found = (item.wording for item in items if item.is_in_force)
    return tuple(sorted(found, key=lambda wording: wording.origin is Origin.TAUGHT))


def stored() -> tuple[Wording, ...]:
    """The owner's that are in force, for a program that is not the memory node. It writes nothing."""
    address = f"{database.file_of(paths.OWNER).as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
        for (text,) in db.execute("SELECT value FROM notes WHERE key = ?", [_NOTE]):
            return in_force(_CONTENT.validate_json(text).items)
    return ()
