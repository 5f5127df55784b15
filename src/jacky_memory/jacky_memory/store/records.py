"""What memory keeps."""

import dataclasses
import secrets
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum

from jacky_memory.refusals import Refusal

USER = "user"
"""The speaker of a live turn, and the subject of facts about them."""

ASSISTANTS = frozenset({"jacky", "assistant", "system", "tool"})
"""Speakers whose words never become facts."""

MAX_TURN = 16_000  # characters
MAX_FACT = 2_000
MAX_NAME = 200


def new_id(kind: str) -> str:
    return f"{kind}-{secrets.token_hex(5)}"


def moment(text: str) -> datetime:
    """An ISO 8601 time. One with no offset is local."""
    try:
        time = datetime.fromisoformat(text.strip())
        return time if time.tzinfo else time.astimezone()
    except (ValueError, OverflowError):
        raise Refusal(f"{text[:40]!r} is no ISO 8601 time, such as 2026-05-08T13:56:00.") from None


class Unread(IntEnum):
    """Whether facts have yet to be extracted from a turn. Higher goes first."""

    NO = 0
    RECORDED = 1
    LIVE = 2


@dataclass(frozen=True, kw_only=True)
class Episode:
    """One turn, with Jacky's reply if it was a live one."""

    id: str
    speaker: str = USER
    text: str
    time: datetime
    reply: str = ""
    unread: Unread = Unread.RECORDED

    @property
    def words(self) -> str:
        return f"{self.text}\n{self.reply}".strip()


class State(StrEnum):
    CURRENT = "current"
    SUPERSEDED = "superseded"
    DOUBTFUL = "doubtful"
    """The language model has yet to say whether it is worth keeping, and under which field."""


@dataclass(frozen=True, kw_only=True)
class Fact:
    id: str = dataclasses.field(default_factory=lambda: new_id("fact"))
    subject: str
    field: str
    value: str
    text: str  # one sentence that stands alone, in the speaker's language
    language: str
    time: datetime  # when it was last said
    state: State = State.CURRENT
    denied: bool = False
    role: str = ""  # "Bob's girlfriend", where the value is the name of another entry
    category: str = ""
    quote: str = ""  # literal; empty once the turn that held it is forgotten
    turns: tuple[str, ...] = ()
    superseded_by: str = ""
    asked: bool = False  # someone wrote it down, or asked Jacky to remember it


@dataclass(frozen=True)
class Statement:
    """A fact, and what it does to those before it."""

    fact: Fact
    sole: bool = False  # it takes the place of other values of its field
    replaces: str = ""  # words for a value that it withdraws, whatever the field


@dataclass(frozen=True, kw_only=True)
class Revision:
    """An entry at one time. It names its facts by id, so it cannot outlive a forgotten one."""

    number: int
    time: datetime
    facts: tuple[str, ...]
    summary: str = ""
    triggers: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Page:
    """What an entry has besides its facts."""

    name: str
    summary: str = ""  # the owner's; empty to have one made from the facts
    triggers: tuple[str, ...] = ()  # besides the name
    revisions: tuple[Revision, ...] = ()
