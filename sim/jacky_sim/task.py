"""A task: a PC to start from, what the user says, and the state that must come of it."""

from collections.abc import Mapping
from datetime import date, datetime
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import CollectionNode, MappingNode, Node

from jacky_common.errors import JackyError
from jacky_common.languages.phrases import CODES, DEFAULT
from jacky_common.tools import Outcome, Receipt, Tool, Undo
from jacky_tools.agenda.entries import Entry, Kind
from jacky_tools.pc.catalog import ALL_TOOLS, MAX_TIMER_SECONDS
from jacky_tools.timers.store import MAX_TIMERS

MAX_BYTES = 1_000_000
MAX_VALUES = 20_000
MORNING = datetime.fromisoformat("2026-03-02T09:30:00+00:00")

_Listed = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [] if value == {} else [value])
Texts = Annotated[list[str], _Listed]
Lines = Annotated[
    str, BeforeValidator(lambda v: "\n".join(map(str, v)) if isinstance(v, list) else "" if v is None else v)
]
Percent = Annotated[int, Field(ge=0, le=100)]
Seconds = Annotated[int, Field(ge=1, le=MAX_TIMER_SECONDS)]


def _pc_tool(tool: str) -> str:
    if tool not in (known.name for known in ALL_TOOLS):
        raise ValueError(f"there is no PC tool {tool[:40]!r}")
    return tool


PcTool = Annotated[str, AfterValidator(_pc_tool)]


class _Part(BaseModel):
    """A mistyped key is an error, and a key with nothing after it is as if it were left out."""

    # Any limit on length makes pydantic check that a text is Unicode.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, str_max_length=MAX_BYTES)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        given = cls._spelled_out(given)
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        """The long form of a part that may be written in short."""
        return given


class StartTimer(_Part):
    seconds: Seconds
    label: str = ""
    left: Seconds | None = None
    paused: bool = False

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"seconds": given}


def _local_time(given: Any) -> str:
    """A day alone is an event of the whole day."""
    text = given.isoformat() if isinstance(given, date) else str(given)
    return (
        text
        if len(text) == len(str(date.min)) and date.fromisoformat(text)
        else f"{datetime.fromisoformat(text):%Y-%m-%dT%H:%M}"
    )


def _rule(repeat: str) -> str:
    if repeat:
        Entry.new(Kind.EVENT, "", MORNING, repeat=repeat).occurrences(MORNING.date(), MORNING.date())
    return repeat


class AgendaEntry(_Part):
    kind: Kind = Kind.EVENT
    at: Annotated[str, BeforeValidator(_local_time)]
    title: str = ""
    repeat: Annotated[str, AfterValidator(_rule)] = ""

    @property
    def start(self) -> date:
        return datetime.fromisoformat(self.at) if "T" in self.at else date.fromisoformat(self.at)


class Start(_Part):
    apps: Texts = []
    volume: Percent = 50
    muted: bool = False
    playing: bool = False
    track: Annotated[int, Field(ge=1, le=10)] = 1
    clipboard: str = ""
    urls: Texts = []
    timers: Annotated[list[StartTimer], Field(max_length=MAX_TIMERS)] = []
    notes: dict[Annotated[str, Field(min_length=1, max_length=255)], Lines] = {}
    agenda: Annotated[list[AgendaEntry], _Listed] = []
    time: datetime = MORNING
    without: Annotated[list[PcTool], _Listed] = []
    installed: dict[str, Texts] | None = None

    @field_validator("timers", mode="before")
    @classmethod
    def _by_label(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return [{"label": label, "seconds": seconds} for label, seconds in given.items()]
        return given if isinstance(given, list) else [given]

    @field_validator("notes", "installed", mode="before")
    @classmethod
    def _by_name(cls, given: Any) -> Any:
        return dict.fromkeys(map(str, given), "") if isinstance(given, list) else given


class Span(_Part):
    min: Percent = 0
    max: Percent = 100

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        if isinstance(given, list) and len(given) == 2:
            return {"min": given[0], "max": given[1]}
        return given if isinstance(given, dict) else {"min": given, "max": given}

    def __str__(self) -> str:
        return str(self.min) if self.min == self.max else f"{self.min} to {self.max}"


class ExpectedCall(_Part):
    tool: str
    arguments: dict[str, Any] = {}
    """Those that matter. A text need only be part of the value, in any case."""

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"tool": given}

    def is_met_by(self, tool: str, arguments: Mapping[str, Any]) -> bool:
        def fits(wanted: Any, found: Any) -> bool:
            return wanted.casefold() in str(found).casefold() if isinstance(wanted, str) else bool(wanted == found)

        given = self.arguments.items()
        return tool == self.tool and all(name in arguments and fits(value, arguments[name]) for name, value in given)

    def __str__(self) -> str:
        return f"{self.tool}({', '.join(f'{name}={value!r}' for name, value in self.arguments.items())})"


class Expect(_Part):
    """What is None must be as it was at the start."""

    apps: Texts | None = None
    volume: Span | None = None
    muted: bool | None = None
    playing: bool | None = None
    track: int | None = None
    clipboard: str | None = None
    urls: Texts | None = None
    timers: Annotated[list[Seconds], _Listed] | None = None
    notes: dict[str, Texts] | Texts | None = None
    calls: Annotated[list[ExpectedCall], _Listed] | None = None
    paused: Annotated[list[Seconds], _Listed] | None = None
    agenda: Annotated[list[AgendaEntry], _Listed] | None = None
    crossed_off: Texts = []
    said: Texts = []
    like: Annotated[str, Field(max_length=8000)] = ""
    """A plain request. All must end as it does when that is said in place of the last turn."""

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("timers"), dict):  # {label: seconds}, as in `start`
            return given | {"timers": list(given["timers"].values())}
        return {} if given == [] else given


FaultKind = Literal["error", "hang", "no_effect"]
_FAULT_KINDS = {"hangs": "hang", "timeout": "hang", "noop": "no_effect", "no_op": "no_effect", "silent": "no_effect"}


class Fault(_Part):
    tool: PcTool
    kind: FaultKind = "error"
    error: str = "not responding"
    times: Annotated[int, Field(ge=1)] | None = None  # None: every call

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        spelled = {}
        for key, value in given.items():
            if _fault_kind(key) in ("hang", "no_effect") and value in (True, "yes", None):
                spelled["kind"] = _fault_kind(key)
            elif (key, value) in (("effect", "none"), ("effect", False)):
                spelled["kind"] = "no_effect"
            elif key in ("kind", "type", "mode", "fault"):
                spelled["kind"] = _fault_kind(value)
            elif (key, value) != ("error", True):
                spelled[key] = value
        return spelled


def _fault_kind(word: object) -> str:
    plain = str(word).lower().replace("-", "_").replace(" ", "_")
    return _FAULT_KINDS.get(plain, plain)


class Answer(_Part):
    """A receipt as a task writes it."""

    tool: str
    arguments: dict[str, Any] = {}
    outcome: Outcome = Outcome.SUCCEEDED
    changes_world: bool = True
    state: dict[str, Any] = {}
    summary: str = ""
    undo: Undo | None = None

    def receipt(self) -> Receipt:
        return Receipt(**dict(self))


class Exchange(_Part):
    user: str
    said: str = ""
    receipts: list[Answer] = []


class Request(_Part):
    user: Annotated[str, Field(pattern=r"\S", max_length=8000)]
    memories: Texts = []

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {"user" if key in ("text", "say") else key: value for key, value in given.items()}
        return {"user": given}


def _known_language(code: str) -> str:
    if code not in CODES:
        raise ValueError(f"must be one of {', '.join(CODES)}")
    return code


class Task(_Part):
    format: Literal[1] = 1
    name: str = ""
    description: str = ""
    confirmed: bool = True
    language: Annotated[str, AfterValidator(_known_language)] = DEFAULT
    turns: Annotated[list[Request], _Listed, Field(min_length=1, max_length=100)]
    expect: Expect = Expect()
    faults: Annotated[list[Fault], _Listed] = []
    history: list[Exchange] = []
    facts: str = ""
    tools: list[Tool] = []
    answers: list[Answer] = []
    start: Start = Start()


def read_task(file: Path) -> Task:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise JackyError(f"{file} is larger than {MAX_BYTES:,} bytes, the limit for a task.")
        if not file.is_file():
            raise JackyError(f"{file} is not a plain file.")
        # YAML 1.2, where a user's bare `yes` is text, and a key given twice is an error.
        reader = YAML(typ="safe")
        if (root := reader.compose(file.read_bytes())) and not _is_small(root):
            raise JackyError(f"{file} has more than {MAX_VALUES:,} values, counting each use of an alias.")
        content = root and reader.constructor.construct_document(root)
    except OSError as error:
        raise JackyError(f"{file} cannot be read: {error.strerror}.") from None
    except (YAMLError, ValueError, TypeError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<byte string>",', "at").split())
        raise JackyError(f"{file} is not valid YAML: {cause[:300]}") from None
    if not isinstance(content, dict):
        raise JackyError(f"{file} is no task: it must have keys such as `turns` and `expect`.")
    return as_task(content, file)


def _is_small(root: Node) -> bool:
    """With aliases followed, which a few lines can make endless."""
    nodes = [root]
    for node in nodes:
        if isinstance(node, CollectionNode):
            nodes += chain.from_iterable(node.value) if isinstance(node, MappingNode) else node.value
        if len(nodes) > MAX_VALUES:
            return False
    return True


def as_task(content: dict[str, Any], source: Path) -> Task:
    try:
        return Task.model_validate(content)
    except ValidationError as error:
        raise JackyError(f"{source}: {'; '.join(map(_in_words, error.errors()[:3]))}.") from None


def _in_words(fault: Mapping[str, Any]) -> str:
    cause = _MESSAGES.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return f"{'.'.join(map(str, fault['loc']))}: {cause}"


_MESSAGES = {
    "extra_forbidden": "there is no such key",
    "missing": "this key is missing",
    "model_type": "must be `key: value` pairs",
}
