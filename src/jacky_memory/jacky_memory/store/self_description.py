"""What Jacky has written about itself, one sentence a line, with its revisions. It is one note in the store."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import SequenceMatcher
from typing import Literal

from pydantic import TypeAdapter

from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.database import Store

LIMIT = 600  # characters
REVISIONS = 30
_NOTE = "self"
_REWORDED = 0.6  # difflib's ratio

Author = Literal["jacky", "owner"]


@dataclass(frozen=True)
class Line:
    text: str
    trait: str = ""
    """What Jacky meant to describe. It is empty in the owner's lines, which no night changes."""
    turns: tuple[str, ...] = ()
    """The turns that the model read to write it. It may paraphrase them, so it goes when one of them does."""


@dataclass(frozen=True)
class Revision:
    number: int
    time: datetime
    author: Author
    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return _text(self.lines)


@dataclass(frozen=True)
class SelfDescription:
    revisions: tuple[Revision, ...] = ()
    """Oldest first."""
    struck: tuple[str, ...] = ()
    """Jacky's lines that the owner deleted. They are not written again."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.revisions[-1].lines if self.revisions else ()

    @property
    def text(self) -> str:
        return _text(self.lines)

    def rewritten(self, own: Iterable[Line], now: datetime) -> "SelfDescription":
        """With these, the oldest first, in the place of Jacky's lines."""
        owners = [line for line in self.lines if not line.trait]
        taken = {*self.struck, *(line.text for line in owners)}
        return self._revised([*owners, *(line for line in own if line.text not in taken)], "jacky", now)

    def edited(self, text: str, base: str | None, now: datetime) -> "SelfDescription":
        """`base` is the text that the edit began from. What a night or a forgetting has changed since then holds."""
        given = _split(text)
        if (size := len("\n".join(given))) > LIMIT:
            raise Refusal(f"The self-description has {size:,} characters; the limit is {LIMIT}.")
        current = {line.text: line for line in self.lines}
        seen = set(current if base is None else _split(base))
        lines = [current.get(words) or self._owners(words) for words in given if words in current or words not in seen]
        lines += [line for words, line in current.items() if words not in seen and words not in given]
        deleted = [line.text for line in self.lines if line.trait and line not in lines]
        struck = tuple(dict.fromkeys([*self.struck, *deleted]))[-REVISIONS:]
        return replace(self, struck=struck)._revised(lines, "owner", now)

    def restored(self, number: int, now: datetime) -> "SelfDescription":
        for revision in self.revisions:
            if revision.number == number:
                struck = tuple(words for words in self.struck if words not in _split(revision.text))
                return replace(self, struck=struck)._revised(revision.lines, "owner", now)
        raise Refusal(f"The self-description has no revision {number}.", Code.NOT_FOUND)

    def _owners(self, words: str) -> Line:
        """A line that may be the owner's rewording of one of Jacky's is forgotten with that one's turns."""
        alike = (line for line in self.lines if SequenceMatcher(None, line.text, words).ratio() > _REWORDED)
        return Line(words, turns=tuple(turn for line in alike for turn in line.turns))

    def _revised(self, wanted: Sequence[Line], author: Author, now: datetime) -> "SelfDescription":
        lines = list(wanted)
        while len(_text(lines)) > LIMIT:
            if not (oldest := next((line for line in lines if line.trait), None)):
                raise Refusal(f"With another edit made meanwhile, the text is over {LIMIT} characters. Load it again.")
            lines.remove(oldest)
        if _text(lines) == self.text:
            return self
        number = self.revisions[-1].number + 1 if self.revisions else 1
        return replace(self, revisions=(*self.revisions, Revision(number, now, author, tuple(lines)))[-REVISIONS:])


_STORED = TypeAdapter(SelfDescription)


def load(store: Store) -> SelfDescription:
    return _STORED.validate_json(store.note(_NOTE) or "{}")


def save(store: Store, description: SelfDescription) -> None:
    store.set_note(_NOTE, _STORED.dump_json(description).decode())


def adopt(store: Store, imported: SelfDescription) -> None:
    """Take an imported one, unless the workspace has its own."""
    if any(len(revision.text) > LIMIT for revision in imported.revisions):
        raise Refusal(f"The self-description has more than {LIMIT} characters. Nothing was kept.")
    if imported.revisions and not load(store).revisions:
        save(store, SelfDescription(imported.revisions[-REVISIONS:], imported.struck[-REVISIONS:]))


def erase(store: Store, turns: Collection[str], tells: Callable[[str], bool]) -> None:
    """Take out of every revision the lines that came from these turns, or that repeat what is forgotten."""

    def stays(line: Line) -> bool:
        return not tells(line.text) and not any(turn in turns for turn in line.turns)

    description = load(store)
    if description.revisions:
        revisions = tuple(replace(old, lines=tuple(filter(stays, old.lines))) for old in description.revisions)
        left = {line.text for revision in revisions for line in revision.lines}
        save(store, SelfDescription(revisions, tuple(words for words in description.struck if words in left)))


def _text(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _split(text: str) -> list[str]:
    printable = ("".join(c if c.isprintable() else " " for c in line) for line in text.splitlines())
    return list(dict.fromkeys(" ".join(line.split()) for line in printable if line.strip()))
