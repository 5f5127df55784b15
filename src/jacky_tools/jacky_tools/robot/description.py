"""A robot as its owner describes it."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, model_validator

from jacky_common.tools import READING_NAMES

Word = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]
RosName = Annotated[str, Field(pattern=r"^/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*$", max_length=200)]
Line = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=1_000)]
Moment = Literal["started", "progress", "done"]
Fields = dict[str, JsonValue]
"""Of a message, nested or with dots in their names."""

_Listed = BeforeValidator(lambda given: given if isinstance(given, list) else [given])
_InEnglish = BeforeValidator(lambda given: {"en": given} if isinstance(given, str) else given)
_FOLDERS = {"service": "srv", "action": "action", "topic": "msg"}


class _Part(BaseModel):
    """A mistyped key is an error, and a key with nothing after it is as if it were left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given


class Ros(_Part):
    domain: Annotated[int, Field(ge=0, le=232)] = 0
    workspace: Line = ""
    localhost_only: bool = False
    peers: Annotated[list[Line], _Listed] = []
    env: dict[Word, Line] = {}
    share_skeletons: bool = False


class Interface(_Part):
    service: RosName | None = None
    action: RosName | None = None
    topic: RosName | None = None
    type: Line
    description: Line = ""
    values: dict[Word, Annotated[dict[Line, Fields], Field(min_length=1)]] = {}
    fixed: Fields = {}
    arguments: Annotated[list[Line], _Listed] | None = None
    examples: Annotated[list[Line], _Listed] = []
    says: dict[Moment, Annotated[dict[Word, Line], _InEnglish]] = {}
    reads: bool | None = None
    ask_first: bool = False
    on_stop: bool = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in _FOLDERS) != 1:
            raise ValueError("give one of `service`, `action` and `topic`")
        if not re.fullmatch(rf"[a-z]\w*(/{_FOLDERS[self.kind]})?/[A-Z]\w*", self.type, re.ASCII):
            raise ValueError(f"the type of this {self.kind} must be written as package/{_FOLDERS[self.kind]}/Name")
        if self.on_stop and (self.action or self.values):
            raise ValueError("`on_stop` is for a service or a topic with no named values")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in _FOLDERS if getattr(self, kind))

    @property
    def module(self) -> str:
        return f"{self.type.partition('/')[0]}.{_FOLDERS[self.kind]}"

    @property
    def deed(self) -> str:
        """The description, to go on a sentence with."""
        return self.description[:1].lower() + self.description[1:].rstrip(".!")

    def only_reads(self, name: str) -> bool:
        """An action never does by its name alone: `look_around` turns a head."""
        is_reading = name.lower().partition("_")[0] in READING_NAMES and not self.action
        return is_reading if self.reads is None else self.reads


class Robot(_Part):
    kind: Literal["robot"] = "robot"
    name: Line = ""
    ros: Ros = Ros()
    tools: Annotated[dict[Word, Interface], Field(min_length=1, max_length=100)]

    def beside(self, file: Path) -> Self:
        """With its workspace as a whole path."""
        if not self.ros.workspace:
            return self
        workspace = file.absolute().parent / Path(self.ros.workspace).expanduser()
        return self.model_copy(update={"ros": self.ros.model_copy(update={"workspace": str(workspace)})})
