"""Tools, calls and receipts: the plain records behind the tool services."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from jacky_common.files.paths import OWNER

READING_NAMES = ("get", "read", "list", "search", "look", "calculate")
"""How the name of a tool that only reads starts."""
ONLY_UNDOES = "x-only-undoes"
"""True beside a schema's `properties`: no request can wish for the tool. Only code leads to it, as an `undo` does."""
SINGLES_OUT = "x-singles-out"
"""True in an argument's schema: a request that names one of its `examples` is for no tool that lacks that name."""
TAKES_TIME = "x-takes-time"
"""True beside a schema's `properties`: a call may be `RUNNING` for a while, as a robot's drive is."""
STOPPED = "stopped"
"""True in the state of a call that the user has stopped, which is no failure to record."""
FOUND_NOTHING = "found_nothing"
"""True in a read's state: then memory may know the answer, or after a failure the language model."""


@dataclass(frozen=True)
class Example:
    """A request for a tool, and the arguments that it means. An argument that is left out was not given.

    In place of a value, `"$said"` is the number in the request, and `"$that"` what "it" points back to. A level may
    also move: `"+10"`, `"-$said"`, `"*2"`.
    """

    request: str
    arguments: Mapping[str, Any]
    language: str = ""
    """Its code, for one from a language's folder."""


@dataclass(frozen=True, kw_only=True)
class Tool:
    """See `jacky_msgs/msg/Tool`."""

    name: str
    description: str = ""
    parameters: Mapping[str, Any] = field(default_factory=lambda: arguments_schema())
    changes_world: bool = True
    for_guests: bool = False
    verbs: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True)
class Withheld:
    """See `jacky_msgs/msg/Withheld`."""

    tool: Tool
    reasons: Mapping[str, str] = field(default_factory=dict)


def arguments_schema(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON Schema of an arguments object. An argument is required unless its schema has a `default`."""
    required = [name for name, schema in properties.items() if "default" not in schema]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


class Outcome(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    UNKNOWN = "unknown"
    UNCONFIRMED = "unconfirmed"
    RUNNING = "running"


@dataclass(frozen=True)
class Undo:
    """The call that takes a change back. It is shown and stored wherever its receipt is."""

    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """See `jacky_msgs/msg/Receipt`."""

    tool: str
    arguments: Mapping[str, Any]
    outcome: Outcome
    changes_world: bool = True
    state: Mapping[str, Any] = field(default_factory=dict)
    summary: str = ""
    call_id: str = ""
    undo: Undo | None = None

    @property
    def ok(self) -> bool:
        return self.outcome is Outcome.SUCCEEDED

    def undone_by(self, tool: str, /, **arguments: Any) -> "Receipt":
        """With the call that "undo that" is to make."""
        return replace(self, undo=Undo(tool, arguments))


@dataclass(frozen=True, kw_only=True)
class Call:
    """See `jacky_msgs/srv/CallTool`."""

    tool: str
    arguments: Mapping[str, Any]
    call_id: str = ""
    workspace: str = OWNER
    language: str = "en"
    request: str = ""
    confirmed: bool = False

    def receipt(self, outcome: Outcome, summary: str, /, **state: Any) -> Receipt:
        """This call's receipt. `offer_tools` fills in `changes_world` from the tool."""
        return Receipt(
            tool=self.tool,
            arguments=self.arguments,
            outcome=outcome,
            state=state,
            summary=summary,
            call_id=self.call_id,
        )
