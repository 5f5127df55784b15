"""One workspace's SQLite file. What a method has written is on disk when it returns."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from jacky_common.files import paths
from jacky_memory.language.embedder import Vector
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import Episode, Fact, Page, Unread

FORMAT = 2
FILE = "knowledge.sqlite"

_STEPS = (
    """
CREATE TABLE turns (
    number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
    speaker TEXT NOT NULL, text TEXT NOT NULL, time TEXT NOT NULL, reply TEXT NOT NULL, unread INTEGER NOT NULL
);
CREATE INDEX unread_turns ON turns (unread DESC, number) WHERE unread > 0;
CREATE TABLE vectors (number INTEGER PRIMARY KEY REFERENCES turns ON DELETE CASCADE, vector BLOB NOT NULL);
CREATE TABLE facts (key TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE pages (key TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
""",
    """
ALTER TABLE turns ADD COLUMN source TEXT NOT NULL DEFAULT 'owner';
ALTER TABLE turns ADD COLUMN aside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN tells INTEGER NOT NULL DEFAULT 0;
CREATE INDEX telling_turns ON turns (number) WHERE tells;
""",
)
"""Each brings a file to the next format, the first from an empty one."""
_TURNS = "SELECT number, id, speaker, text, time, reply, unread, source, aside FROM turns"
_AMONG = "IN (SELECT value FROM json_each(?))"
_FACT, _PAGE = TypeAdapter(Fact), TypeAdapter(Page)


def file_of(workspace: str) -> Path:
    return paths.workspace_dir(workspace) / FILE


class Store:
    """A rollback journal, not a write-ahead log: the journal is gone after each commit, and old text with it."""

    def __init__(self, file: Path | None) -> None:
        """With no file it stands in, empty, for a workspace that has none yet."""
        if file:
            paths.private_dir(file.parent)
            file.touch(mode=0o600)
        self.db = sqlite3.connect(file or ":memory:", isolation_level=None, check_same_thread=False)
        for pragma in ("secure_delete = ON", "synchronous = EXTRA", "foreign_keys = ON", "temp_store = MEMORY"):
            self.db.execute(f"PRAGMA {pragma}")
        (found,) = self.db.execute("PRAGMA user_version").fetchone()
        if found < FORMAT:
            self.db.executescript(f"BEGIN; {''.join(_STEPS[found:])} PRAGMA user_version = {FORMAT}; COMMIT;")
        elif found > FORMAT:
            raise Refusal(f"{file} has format {found}, and this Jacky reads {FORMAT}. Update Jacky.", Code.STORAGE)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    def add_turn(self, turn: Episode) -> int:
        row = (
            turn.id,
            turn.speaker,
            turn.text,
            turn.time.isoformat(),
            turn.reply,
            turn.unread,
            turn.source,
            turn.aside,
        )
        return self.db.execute("INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0)", row).lastrowid or 0

    def all_turns(self) -> Iterator[tuple[int, Episode]]:
        return self._turns("ORDER BY number")

    def numbered(self, numbers: Iterable[int]) -> dict[int, Episode]:
        return dict(self._turns(f"WHERE number {_AMONG}", json.dumps(list(numbers))))

    def with_ids(self, ids: Iterable[str]) -> dict[int, Episode]:
        return dict(self._turns(f"WHERE id {_AMONG}", json.dumps(list(ids))))

    def before(self, number: float, count: int) -> list[Episode]:
        """Oldest first."""
        return [turn for _, turn in self._turns("WHERE number < ? ORDER BY number DESC LIMIT ?", number, count)][::-1]

    def unread(self, at_least: Unread, count: int) -> dict[int, Episode]:
        clause = "WHERE unread > 0 AND unread >= ? ORDER BY unread DESC, number LIMIT ?"
        return dict(self._turns(clause, at_least, count))

    def newest_unread(self, count: int) -> dict[int, Episode]:
        """Among the last turns."""
        return {number: turn for number, turn in self._turns("ORDER BY number DESC LIMIT ?", count) if turn.unread}

    def telling(self, count: int) -> dict[int, Episode]:
        """The user's own turns that extraction took notes on, newest first."""
        return dict(self._turns("WHERE tells ORDER BY number DESC LIMIT ?", count))

    def count_unread(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM turns WHERE unread > 0").fetchone()[0])

    def mark_read(self, numbers: Iterable[int], *, aside: bool = False, tells: bool = False) -> None:
        update = f"UPDATE turns SET unread = 0, aside = ?, tells = ? WHERE number {_AMONG}"
        self.db.execute(update, [aside, tells, json.dumps(list(numbers))])

    def add_vectors(self, vectors: Mapping[int, Vector]) -> None:
        rows = ((number, vector.astype("<f2").tobytes()) for number, vector in vectors.items())
        self.db.executemany("INSERT INTO vectors VALUES (?, ?)", rows)

    def vectors(self, embedder: str) -> Iterator[tuple[int, Vector]]:
        """Those of another embedder are dropped."""
        if self.note("embedder") != embedder:
            with self.transaction():
                self.db.execute("DELETE FROM vectors")
                self.set_note("embedder", embedder)
        for number, blob in self.db.execute("SELECT number, vector FROM vectors"):
            yield number, np.frombuffer(blob, "<f2").astype(np.float32)

    def knowledge(self) -> Knowledge:
        facts = self.db.execute("SELECT key, json FROM facts ORDER BY rowid").fetchall()
        pages = self.db.execute("SELECT key, json FROM pages ORDER BY rowid").fetchall()
        return Knowledge(
            {key: _FACT.validate_json(text) for key, text in facts},
            {key: _PAGE.validate_json(text) for key, text in pages},
        )

    def write(self, old: Knowledge, new: Knowledge) -> None:
        self._write("facts", _FACT, old.facts, new.facts)
        self._write("pages", _PAGE, old.pages, new.pages)

    def erase_turns(self, numbers: Collection[int]) -> None:
        """Call `scrub` once the transaction is over."""
        self.db.execute(f"DELETE FROM turns WHERE number {_AMONG}", [json.dumps(list(numbers))])
        self.set_note("scrub", "due")

    def scrub(self) -> None:
        """Rewrite the file after an erasure: `secure_delete` misses the copies that moving a row leaves in a page."""
        if self.note("scrub"):
            self.db.execute("VACUUM")
            self.db.execute("DELETE FROM notes WHERE key = 'scrub'")

    def set_note(self, key: str, value: str) -> None:
        self.db.execute("REPLACE INTO notes VALUES (?, ?)", [key, value])

    def note(self, key: str) -> str:
        row = self.db.execute("SELECT value FROM notes WHERE key = ?", [key]).fetchone()
        return row[0] if row else ""

    def _write(self, table: str, kind: TypeAdapter[Any], old: Mapping[str, object], new: Mapping[str, object]) -> None:
        self.db.executemany(f"DELETE FROM {table} WHERE key = ?", ([key] for key in old.keys() - new.keys()))
        changed = ((key, kind.dump_json(row).decode()) for key, row in new.items() if old.get(key) is not row)
        self.db.executemany(
            f"INSERT INTO {table} VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET json = excluded.json", changed
        )

    def _turns(self, clause: str, *values: object) -> Iterator[tuple[int, Episode]]:
        for number, *row in self.db.execute(f"{_TURNS} {clause}", values):
            key, speaker, text, time, reply, unread, source, aside = row
            turn = Episode(
                id=key,
                speaker=speaker,
                text=text,
                time=datetime.fromisoformat(time),
                reply=reply,
                unread=Unread(unread),
                source=source,
                aside=bool(aside),
            )
            yield number, turn
