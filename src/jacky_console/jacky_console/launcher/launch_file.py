"""Reads the few keys of ROS's YAML launch format that Jacky's files use, and refuses every other."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from jacky_common.errors import JackyError
from jacky_console.graph import addresses
from jacky_console.launcher import substitutions

SUFFIX = ".launch.yaml"
LARGEST_FILE = 256 * 1024  # bytes
MAX_INCLUDES = 64
MAX_NODES = 64


@dataclass(frozen=True, kw_only=True)
class NodeSpec:
    name: str
    namespace: str
    module: str
    parameters: Mapping[str, bool | int | float | str]
    environment: Mapping[str, str] = field(default_factory=dict)
    respawn: bool = True
    respawn_delay: float = 0.0  # seconds


def folder() -> Path:
    """Where Jacky's launch files are: in the checkout, else in a colcon install, else in the wheel's environment."""
    prefixes = [*filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)), sys.prefix]
    checkout = Path(__file__).resolve().parents[4] / "launch"
    for place in (checkout, *(Path(prefix, "share", "jacky_bringup", "launch") for prefix in prefixes)):
        if (place / f"companion{SUFFIX}").is_file():
            return place
    raise JackyError("Jacky's launch files are not installed. After `colcon build`, source install/setup.bash.")


def find(name: str) -> Path:
    """One of Jacky's launch files by its short name, or any launch file by its path."""
    own = {file.name.removesuffix(SUFFIX): file for file in sorted(folder().glob(f"*{SUFFIX}"))}
    if name.endswith((".yaml", ".yml")):
        return own.get(name.removesuffix(SUFFIX), Path(name)) if not Path(name).exists() else Path(name)
    if name not in own:
        raise JackyError(f"There is no launch file {name[:60]!r}: give a path, or one of {', '.join(own)}.")
    return own[name]


def given_arguments(words: list[str]) -> dict[str, str]:
    if odd := [word for word in words if ":=" not in word]:
        raise JackyError(f"{odd[0][:60]!r} is no launch argument: write name:=value.")
    return dict(word.split(":=", 1) for word in words)


def read(file: Path, arguments: Mapping[str, str]) -> list[NodeSpec]:
    """The nodes that `ros2 launch FILE name:=value ...` would start."""
    reading = _Reading(dict(arguments))
    reading.include(file, ())
    if unknown := [name for name in arguments if name not in reading.declared]:
        known = ", ".join(sorted(reading.declared))
        raise JackyError(f"{file.name} has no argument {unknown[0][:60]!r}. It has: {known}.")
    return reading.nodes


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Choice(_Entry):
    value: str


class _Argument(_Entry):
    name: str
    default: str | None = None
    description: str = ""
    choice: list[_Choice] = []


class _Variable(_Entry):
    name: str = Field(pattern=r"^\w+$")
    value: str


class _Conditional(_Entry):
    if_: str = Field("true", alias="if")
    unless: str = "false"


class _Include(_Conditional):
    file: str


class _Parameter(_Entry):
    name: str
    value: bool | int | float | str
    type: Literal["str"] | None = None


class _Node(_Conditional):
    pkg: str
    exec: str
    name: str
    namespace: str = "/"
    output: Literal["screen", "both"] = "screen"
    respawn: bool | str = False
    respawn_delay: float = Field(0.0, ge=0, le=3600)
    param: list[_Parameter] = []


class _Action(_Entry):
    arg: _Argument | None = None
    set_env: _Variable | None = None
    include: _Include | None = None
    node: _Node | None = None


class _File(_Entry):
    launch: list[_Action]


class _Reading:
    """As in ROS, an included file shares its arguments with the file that includes it."""

    def __init__(self, values: dict[str, str]) -> None:
        self.values = values
        self.declared: set[str] = set()
        self.nodes: list[NodeSpec] = []
        self._environment: dict[str, str] = {}
        self._includes = 0

    def include(self, file: Path, parents: tuple[Path, ...]) -> None:
        try:
            file = file.resolve()
        except (OSError, RuntimeError, ValueError):  # a loop of links, or a NUL
            raise JackyError(f"{str(file)[:200]!r} is no path of a file.") from None
        self._includes += 1
        if self._includes > MAX_INCLUDES:
            raise JackyError(f"{file}: a launch may read at most {MAX_INCLUDES} files.")
        if file in parents:
            raise JackyError(f"{file} includes itself.")
        for action in _load(file).launch:
            if action.arg:
                self._declare(action.arg, file)
            if action.set_env:
                self._environment[action.set_env.name] = self._text(action.set_env.value, file)
            if action.include and self._wanted(action.include, file):
                self.include(Path(self._text(action.include.file, file)), (*parents, file))
            if action.node and self._wanted(action.node, file):
                self.nodes.append(self._node(action.node, file))
            if len(self.nodes) > MAX_NODES:
                raise JackyError(f"{file}: a launch may start at most {MAX_NODES} nodes.")

    def _declare(self, argument: _Argument, file: Path) -> None:
        self.declared.add(argument.name)
        if argument.name not in self.values:
            if argument.default is None:
                raise JackyError(f"{file.name} needs the argument {' '.join(argument.name.split())}:=.")
            self.values[argument.name] = self._text(argument.default, file)
        choices = [choice.value for choice in argument.choice]
        if choices and (value := self.values[argument.name]) not in choices:
            raise JackyError(f"{argument.name} must be one of {', '.join(choices)}, not {value[:60]!r}.")

    def _node(self, node: _Node, file: Path) -> NodeSpec:
        return NodeSpec(
            name=self._text(node.name, file),
            namespace=addresses.namespace(self._text(node.namespace, file)),
            module=f"{self._text(node.pkg, file)}.{self._text(node.exec, file)}",
            parameters={parameter.name: self._value(parameter, file) for parameter in node.param},
            environment=dict(self._environment),
            respawn=self._truth(str(node.respawn), file),
            respawn_delay=node.respawn_delay,
        )

    def _value(self, parameter: _Parameter, file: Path) -> Any:
        if isinstance(parameter.value, str) != (parameter.type == "str"):
            # Without the type, ROS would read the text as YAML, and `off` would become false.
            raise JackyError(f"{file}: give {parameter.name} `type: str` if its value is text, and only then.")
        return self._text(parameter.value, file) if isinstance(parameter.value, str) else parameter.value

    def _wanted(self, entry: _Conditional, file: Path) -> bool:
        if {"if_", "unless"} <= entry.model_fields_set:
            raise JackyError(f"{file}: ROS allows `if` or `unless` on an entry, and not both.")
        return self._truth(entry.if_, file) and not self._truth(entry.unless, file)

    def _truth(self, condition: str, file: Path) -> bool:
        text = self._text(condition, file)
        if text.lower() not in substitutions.TRUTHS:
            raise JackyError(f"{file.name}: {condition[:200]!r} must be true or false, not {text[:60]!r}.")
        return substitutions.TRUTHS[text.lower()]

    def _text(self, template: str, file: Path) -> str:
        return substitutions.perform(template, self.values, file)


def _load(file: Path) -> _File:
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise JackyError(f"{file} is larger than {LARGEST_FILE // 1024} KB, the most for a launch file.")
        return _File.model_validate(yaml.safe_load(content))
    except OSError as error:
        raise JackyError(f"{str(file)[:200]!r} cannot be read: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise JackyError(f"{file} is not YAML: {' '.join(str(error).split())}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        cause = {"extra_forbidden": "only `ros2 launch` reads this key", "model_type": "expected keys and values"}
        place = ".".join(map(str, fault["loc"])) or "at the top"
        raise JackyError(
            f"{file}, {' '.join(place[:200].split())}: {cause.get(fault['type'], fault['msg'])}."
        ) from None
    except (RecursionError, ValueError):  # PyYAML's, as for the date 2026-13-01
        raise JackyError(f"{file} is nested too deeply, or has a date or number that cannot be.") from None
