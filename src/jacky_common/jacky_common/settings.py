"""A node's settings: what they may be, and the file that keeps them."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar, cast

import yaml
from pydantic import TypeAdapter, ValidationError

from jacky_common import paths
from jacky_common.errors import JackyError

Value = bool | int | float | str
T = TypeVar("T", bool, int, float, str)

MAX_TEXT = 4096
MAX_FILE_BYTES = 100_000


@dataclass(frozen=True)
class Setting(Generic[T]):
    name: str
    default: T
    description: str
    limits: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    needs_restart: bool = False

    def read(self, given: object) -> T:
        """The value that `given`, typed or as text, stands for."""
        kind = type(self.default)
        given = next((choice for choice in self.choices if choice == str(given).strip().lower()), given)
        try:
            value = TypeAdapter(kind).validate_python(given.strip() if isinstance(given, str) else given)
        except ValidationError:
            value = None
        if value is None or (isinstance(given, bool) and kind is not bool) or not self._allows(value):
            raise JackyError(f"{self.name} must be {self.allowed}, not {str(given)[:60]!r}.")
        return value

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        kind = {bool: "true or false", int: "a whole number", float: "a number"}.get(type(self.default))
        span = f" from {self.limits[0]:g} to {self.limits[1]:g}" if self.limits else ""
        return kind + span if kind else f"text of up to {MAX_TEXT} characters"

    def _allows(self, value: Value) -> bool:
        if isinstance(value, str):
            is_text = len(value) <= MAX_TEXT and not re.search("[\0\ud800-\udfff]", value)
            return value in self.choices if self.choices else is_text
        return not self.limits or self.limits[0] <= value <= self.limits[1]


AnySetting = Setting[bool] | Setting[int] | Setting[float] | Setting[str]

LANGUAGE = Setting("language", "en", "The language that Jacky hears and speaks.", choices=("en", "de"))
PROFILE = Setting(
    "profile", "cpu", "Which models to use, and where they run.", choices=("cpu", "gpu"), needs_restart=True
)


def settings_file(node: str) -> Path:
    return paths.home() / "settings" / f"{node}.yaml"


def saved(node: str) -> dict[str, object]:
    """What a node has written down, each value as text."""
    file = settings_file(node)
    try:
        if file.stat().st_size > MAX_FILE_BYTES or not file.is_file():
            raise JackyError(f"{file} must be a plain file of up to {MAX_FILE_BYTES:,} bytes.")
        # BaseLoader keeps `off` and `de` as text, for the setting to read by its own type.
        content = yaml.load(file.read_bytes(), Loader=yaml.BaseLoader) or {}
    except FileNotFoundError:
        return {}
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise JackyError(f"{file} cannot be read: {' '.join(str(error).split())}") from error
    if not isinstance(content, dict) or not all(isinstance(value, str) for value in content.values()):
        raise JackyError(f"{file} must have one `name: value` a line.")
    return content


def save(node: str, changes: dict[str, Value]) -> None:
    """Write down changed settings. A file that cannot be read is left alone, and the change refused."""
    lines = (f"{name}: {_as_yaml(value)}\n" for name, value in sorted({**saved(node), **changes}.items()))
    try:
        paths.write_private(settings_file(node), "".join(lines))
    except OSError as error:
        raise JackyError(f"{settings_file(node)} cannot be written: {error.strerror}.") from error


def _as_yaml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


class Settings:
    """The values in force: a launch argument, else what was saved, else the default."""

    def __init__(self, node: str, known: Iterable[AnySetting], overrides: dict[str, object] | None = None) -> None:
        self.known = {setting.name: setting for setting in known}
        self.values: dict[str, Value] = {name: setting.default for name, setting in self.known.items()}
        self.faults: list[str] = []
        """One line for each value that was passed over."""
        try:
            self._take(saved(node), str(settings_file(node)))
        except JackyError as error:
            self.faults.append(f"{error} Using the defaults.")
        # A launch file cannot leave a parameter out, so it passes empty text for an argument that was not given.
        self._take({name: value for name, value in (overrides or {}).items() if value != ""}, "launch argument")

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self.values[setting.name])

    def _take(self, given: dict[str, object], source: str) -> None:
        for name, value in given.items():
            if name not in self.known:
                self.faults.append(f"{source}: there is no setting {name!r}.")
                continue
            try:
                self.values[name] = self.known[name].read(value)
            except JackyError as error:
                self.faults.append(f"{source}: {error} Using {self.values[name]!r}.")
