"""What memory keeps."""

import dataclasses
import secrets
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Any

from pydantic import model_validator

from jacky_memory.refusals import Refusal

USER = "user"
"""The speaker of a live turn, and the subject of facts about them."""

OWNER, GUEST = "owner", "guest"
"""Where a turn or a fact is from, if not from a robot, which goes by its name."""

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
    source: str = OWNER
    aside: bool = False  # a command, a text to work on, a game or a supposition: no answer comes from it

    @property
    def words(self) -> str:
        return f"{self.text}\n{self.reply}".strip()


class State(StrEnum):
    CURRENT = "current"
    SUPERSEDED = "superseded"


class Due(StrEnum):
    """What the language model has yet to say of a fact."""

    NOTHING = ""
    FILING = "filing"  # whom it is about; the comparison follows
    COMPARISON = "comparison"  # which facts it outdates


@dataclass(frozen=True, kw_only=True)
class Fact:
    id: str = dataclasses.field(default_factory=lambda: new_id("fact"))
    subject: str  # its entry
    text: str  # one sentence, in the speaker's language
    language: str
    time: datetime  # when it was last said
    state: State = State.CURRENT
    category: str = ""
    quote: str = ""  # literal; empty once the turn that held it is forgotten
    turns: tuple[str, ...] = ()
    source: str = OWNER
    speaker: str = USER  # whom an "I" in it means
    introduces: str = ""  # a further entry, which exists because of it
    superseded_by: str = ""
    asked: bool = False  # someone wrote it down, or asked Jacky to remember it
    due: Due = Due.NOTHING

    @property
    def is_verbatim(self) -> bool:
        return self.asked or self.text == self.quote

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, given: Any) -> Any:
        """There a fact had a field and a value, and a doubtful one waited for a label."""
        if not isinstance(given, dict) or "field" not in given:
            return given
        is_doubtful = given.get("state") == "doubtful"
        return given | {
            "state": State.CURRENT if is_doubtful else given.get("state", State.CURRENT),
            "introduces": given.get("value", "") if given.get("role") else "",
        }


@dataclass(frozen=True)
class Digest:
    """The language model's one sentence for several facts. It stands in for them while all of them are current."""

    facts: tuple[str, ...]
    text: str  # empty if the sentence lost or added something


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
    role: str = ""  # "sister", "Bob's girlfriend": a trigger, which also tells two of one name apart
    digests: tuple[Digest, ...] = ()

    @property
    def called(self) -> str:
        """The name without the role, which the second of two namesakes has in it."""
        return self.name.partition(" (")[0]
