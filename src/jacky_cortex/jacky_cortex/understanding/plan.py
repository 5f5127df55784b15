"""What a request was read as."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    TALK = "talk"
    ABILITIES = "abilities"
    READ = "read"
    CHANGE = "change"
    CANNOT = "cannot"


class Topic(StrEnum):
    """What is wanted where no call is."""

    TEXT = "text"  # words to be made or reworked: a story, a game, a translation
    WORLD = "world"  # knowledge or advice
    STATE = "state"  # live state
    DEEDS = "deeds"  # what Jacky did
    WISH = "wish"  # that something is done
    ASSENT = "assent"  # that something goes ahead
    HINT = "hint"  # a complaint or a sigh, which a deed might answer
    CHAT = "chat"


class Source(StrEnum):
    """Where a value is from."""

    SAID = "said"
    IMPLIED = "implied"
    EARLIER = "earlier call"
    REPLY = "last reply"
    UNDO = "undo of a receipt"
    LESSON = "lesson"


class Decider(StrEnum):
    ENCODER = "encoder"
    MODEL = "model"
    VETO = "veto"
    ANSWER = "answer"
    CORRECTION = "correction"
    LESSON = "lesson"


@dataclass(frozen=True)
class Value:
    value: Any
    """None for one that is not given."""
    source: Source = Source.SAID


@dataclass(frozen=True, kw_only=True)
class Wish:
    """See `jacky_msgs/msg/Wish`."""

    words: str
    kind: Kind
    about: Topic | None = None
    tool: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    sources: Mapping[str, Source] = field(default_factory=dict)
    says: str = ""
    lacks: str = ""
    """The argument that `says` asks for; empty if it asks for a yes."""
    usual: range = range(0)
    """The minutes of the day in which what it is about usually is."""
    decided_by: Decider = Decider.ENCODER
    confidence: float = 1.0

    @property
    def is_call(self) -> bool:
        return bool(self.tool) and not self.says

    @property
    def asks(self) -> bool:
        return bool(self.says) and self.kind is not Kind.CANNOT

    def record(self) -> dict[str, Any]:
        """With the fields of the message."""
        fields = {name: value for name, value in vars(self).items() if name not in ("lacks", "usual")}
        return fields | {"about": self.about or "", "confidence": round(self.confidence, 3)}


Plan = tuple[Wish, ...]
