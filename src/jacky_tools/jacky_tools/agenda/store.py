"""The agenda's SQLite file: each entry's text, and an index of when it occurs and whether that has been told."""

import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from pydantic import TypeAdapter

from jacky_common.files import paths
from jacky_tools.agenda.entries import Entry, Occurrence
from jacky_tools.pc.clock import Clock
from jacky_tools.pc.desktop import DesktopError

FORMAT = 1
MAX_ENTRIES = 50_000
BEHIND, AHEAD = timedelta(31), timedelta(400)
"""The days around today for which repeats are in the index."""
_RENEWED = timedelta(30)
_ZONES = timedelta(1)
"""A time with a zone is indexed in UTC, and a floating one as it is. So each query looks this much further."""
_SCHEMA = """
CREATE TABLE entries (uid TEXT PRIMARY KEY, text TEXT NOT NULL, repeats_until TEXT);
CREATE INDEX repeating ON entries (repeats_until) WHERE repeats_until IS NOT NULL;
CREATE TABLE times (
    uid TEXT REFERENCES entries ON DELETE CASCADE, start TEXT, last TEXT NOT NULL, kind TEXT NOT NULL,
    title TEXT NOT NULL, untold TEXT, json TEXT NOT NULL, PRIMARY KEY (uid, start)
);
CREATE INDEX by_end ON times (last, start);
CREATE INDEX by_title ON times (title, last);
CREATE INDEX to_tell ON times (untold) WHERE untold IS NOT NULL;
"""
_OCCURRENCE = TypeAdapter(Occurrence)


class Agenda:
    """Any thread may use it, and other processes the same file. It creates the file with the first entry."""

    def __init__(self, file: Path, clock: Clock) -> None:
        self._file, self._clock = file, clock
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None

    def entry(self, uid: str) -> Entry | None:
        return next((Entry(text) for (text,) in self._rows("SELECT text FROM entries WHERE uid = ?", uid)), None)

    def entries(self) -> list[Entry]:
        return [Entry(text) for (text,) in self._rows("SELECT text FROM entries ORDER BY rowid")]

    def put(self, changes: Mapping[str, Entry | None]) -> None:
        """All or nothing. None removes an entry. What is past already does not ring."""
        now = self._clock.now()
        found = {
            uid: entry.occurrences(now.date() - BEHIND, now.date() + AHEAD) for uid, entry in changes.items() if entry
        }
        with self._writing() as db:
            for uid, entry in changes.items():
                waiting = {start for (start,) in db.execute("SELECT start FROM times WHERE uid = ? AND untold", [uid])}
                db.execute("DELETE FROM entries WHERE uid = ?", [uid])
                if entry:
                    until = str(now.date() + AHEAD) if entry.repeat else None
                    db.execute("INSERT INTO entries VALUES (?, ?, ?)", [uid, entry.text, until])
                    for each in found[uid]:
                        is_to_come = each.rings and (self.local(each.start) > now or _key(each.start) in waiting)
                        _index(db, each, untold=bool(is_to_come))
            if db.execute("SELECT count(*) FROM entries").fetchone()[0] > MAX_ENTRIES:
                raise DesktopError(f"{MAX_ENTRIES:,} entries is the limit")

    def renew(self) -> None:
        """Index the repeats further ahead, also those of a long time in which Jacky was off."""
        until = self._clock.now().date() + AHEAD
        stale = "SELECT uid, text, repeats_until FROM entries WHERE repeats_until < ?"
        for uid, text, indexed in self._rows(stale, str(until - _RENEWED)):
            found = Entry(text).occurrences(max(date.fromisoformat(indexed), until - 2 * AHEAD), until)
            with self._writing() as db:
                if db.execute(
                    "UPDATE entries SET repeats_until = ? WHERE text = ? AND uid = ?", [str(until), text, uid]
                ).rowcount:
                    for each in found:
                        _index(db, each, untold=bool(each.rings))

    def titles(self) -> list[str]:
        return [title for (title,) in self._rows("SELECT DISTINCT title FROM times")]

    def between(
        self, first: date, last: date, *, kind: str = "", titles: Collection[str] | None = None, most: int = 1_000
    ) -> list[Occurrence]:
        """Those that touch these days, soonest first."""
        named = "" if titles is None else f"AND title IN ({', '.join('?' * len(titles))})"
        rows = self._rows(
            f"SELECT json FROM times WHERE last >= ? AND start < ? AND ? IN ('', kind) {named} ORDER BY start LIMIT ?",
            *(str(first - _ZONES), str(last + 2 * _ZONES), kind, *(titles or ()), most),
        )
        found = sorted((_OCCURRENCE.validate_json(text) for (text,) in rows), key=lambda each: self.local(each.start))
        return [each for each in found if first - timedelta(each.days) < self.local(each.start).date() <= last]

    def due(self) -> list[Occurrence]:
        """Of each entry, the latest that has come and has not been told."""
        now = self._clock.now()
        rows = self._rows("SELECT json FROM times WHERE untold <= ? ORDER BY untold", _key(now + _ZONES))
        found = (_OCCURRENCE.validate_json(text) for (text,) in rows)
        come = (each for each in found if each.rings and self.local(each.rings).timestamp() <= now.timestamp())
        return list({each.uid: each for each in come}.values())

    def mark_told(self, occurrences: Iterable[Occurrence]) -> None:
        """With the earlier ones of their entries."""
        with self._writing() as db:
            rows = ((each.uid, _key(each.start)) for each in occurrences)
            db.executemany("UPDATE times SET untold = NULL WHERE uid = ? AND start <= ?", rows)

    def local(self, moment: datetime) -> datetime:
        zone = self._clock.now().tzinfo
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)

    def _rows(self, query: str, *values: object) -> list[tuple[str, ...]]:
        with self._using():
            return self._opened().execute(query, values).fetchall() if self._db or self._file.exists() else []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._using(), (db := self._opened()):
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def _using(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.Error as error:
                raise DesktopError(f"{self._file} cannot be used: {error}") from error

    def _opened(self) -> sqlite3.Connection:
        if not self._db:
            (paths.private_dir(self._file.parent) / self._file.name).touch(mode=0o600)
            db = sqlite3.connect(self._file, isolation_level=None, check_same_thread=False)
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;")
            if (found := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise DesktopError(f"{self._file} is from a newer Jacky")
            if not found:
                db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} PRAGMA user_version = {FORMAT}; COMMIT;")
            self._db = db
        return self._db


def _key(moment: datetime) -> str:
    return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat(" ", "seconds")[:19]


def _index(db: sqlite3.Connection, each: Occurrence, *, untold: bool) -> None:
    start, last = _key(each.start), _key(each.start + timedelta(each.days - 1))
    rings = _key(each.rings) if untold and each.rings else None
    row = [each.uid, start, last, each.kind, each.title, rings, _OCCURRENCE.dump_json(each).decode()]
    db.execute("INSERT OR IGNORE INTO times VALUES (?, ?, ?, ?, ?, ?, ?)", row)
