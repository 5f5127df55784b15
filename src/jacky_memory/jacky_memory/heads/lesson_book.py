"""A workspace's lessons and their embeddings, in its SQLite file."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime

import numpy as np
from pydantic import TypeAdapter

from jacky_memory.heads import inputs
from jacky_memory.heads.lessons import MAX_LESSONS, MAX_TEXT, Head, Lesson
from jacky_memory.heads.trust import Lessons
from jacky_memory.language.embedder import Embedder

_LESSON = TypeAdapter(Lesson)
_SCHEMA = """
BEGIN;
CREATE TABLE IF NOT EXISTS lessons (
    number INTEGER PRIMARY KEY AUTOINCREMENT, head TEXT NOT NULL, about TEXT NOT NULL, source TEXT NOT NULL,
    authority INTEGER NOT NULL, time REAL NOT NULL, day INTEGER NOT NULL, label REAL NOT NULL, json TEXT NOT NULL,
    inputs BLOB, UNIQUE (head, about, source)
);
CREATE INDEX IF NOT EXISTS lessons_by_time ON lessons (head, time);
CREATE INDEX IF NOT EXISTS lessons_to_embed ON lessons (head) WHERE inputs IS NULL;
COMMIT;
"""
_COUNTING = """
FROM lessons AS own WHERE head = ? AND NOT EXISTS (
    SELECT 1 FROM lessons AS other WHERE other.head = own.head AND other.about = own.about
    AND (other.authority, other.number) > (own.authority, own.number)
)"""


class LessonBook:
    """No method begins a transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.executescript(_SCHEMA)

    def add(self, lessons: Iterable[Lesson]) -> None:
        heads = set()
        for given in lessons:
            inputs.check_features(given)
            lesson = replace(given, texts=tuple(text[:MAX_TEXT] for text in given.texts))
            row = (lesson.head, lesson.about, lesson.source, lesson.authority, lesson.time.timestamp())
            rest = (lesson.time.toordinal(), lesson.label, _LESSON.dump_json(lesson).decode())
            self._db.execute("REPLACE INTO lessons VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL)", row + rest)
            heads.add(lesson.head)
        oldest = "SELECT number FROM lessons WHERE head = ? ORDER BY time DESC LIMIT -1 OFFSET ?"
        self._db.executemany(f"DELETE FROM lessons WHERE number IN ({oldest})", ((h, MAX_LESSONS) for h in heads))

    def add_missing(self, lessons: Iterable[Lesson]) -> None:
        known = set(self._db.execute("SELECT head, about, source FROM lessons"))
        self.add(lesson for lesson in lessons if (lesson.head, lesson.about, lesson.source) not in known)

    def remove(self, head: Head, about: str, source: str) -> None:
        self._db.execute("DELETE FROM lessons WHERE (head, about, source) = (?, ?, ?)", (head, about, source))

    def erase(self, doomed: Callable[[Lesson], bool]) -> None:
        numbers = [[number] for number, lesson in self._read("") if doomed(lesson)]
        self._db.executemany("DELETE FROM lessons WHERE number = ?", numbers)

    def __iter__(self) -> Iterator[Lesson]:
        """All, also those that are outranked."""
        return (lesson for _, lesson in self._read("ORDER BY number"))

    def since(self, head: Head, time: datetime) -> Iterator[Lesson]:
        """The lessons that count, oldest first."""
        rows = self._db.execute(f"SELECT json {_COUNTING} AND time > ? ORDER BY time", [head, time.timestamp()])
        return (_LESSON.validate_json(text) for (text,) in rows)

    def sources(self, head: Head) -> Counter[str]:
        """How many of the lessons that count have each source."""
        return Counter(dict(self._db.execute(f"SELECT source, count(*) {_COUNTING} GROUP BY source", [head])))

    def edition(self, head: Head) -> str:
        """It changes whenever the head's embedded lessons do."""
        query = "SELECT count(*), max(number) FROM lessons WHERE head = ? AND inputs IS NOT NULL"
        count, last = self._db.execute(query, [head]).fetchone()
        return f"{count}/{last}"

    def embed(self, embedder: Embedder, count: int) -> bool:
        """Work out and keep what a head reads of some lessons. False if none was left."""
        rows = [
            (inputs.of(lesson.head, lesson.texts, embedder, lesson.features).astype("<f2").tobytes(), number)
            for number, lesson in self._read("WHERE inputs IS NULL LIMIT ?", count)
        ]
        self._db.executemany("UPDATE lessons SET inputs = ? WHERE number = ?", rows)
        return bool(rows)

    def drop_embeddings(self) -> None:
        """A relevance lesson keeps the old embedder's cosines. If they mislead, its head earns no trust."""
        self._db.execute("UPDATE lessons SET inputs = NULL")

    def embedded(self, head: Head) -> Lessons:
        """The lessons that count, as numbers, by day."""
        query = f"SELECT inputs, label, day {_COUNTING} AND inputs IS NOT NULL ORDER BY day, number"
        rows = self._db.execute(query, [head]).fetchall()
        blobs, labels, days = zip(*rows, strict=True) if rows else ((), (), ())
        table = np.frombuffer(b"".join(blobs), "<f2").astype(np.float32).reshape(len(rows), -1 if rows else 0)
        return Lessons(table, np.array(labels, np.float32), np.array(days, np.int64))

    def _read(self, clause: str, *values: object) -> Iterator[tuple[int, Lesson]]:
        for number, text in self._db.execute(f"SELECT number, json FROM lessons {clause}", values):
            yield number, _LESSON.validate_json(text)
