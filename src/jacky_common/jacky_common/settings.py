"""A node's settings: what they may be, and the file that keeps them."""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar, cast

import yaml
from pydantic import TypeAdapter, ValidationError

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.inference import graphics_card
from jacky_common.languages.phrases import CODES
from jacky_common.lifecycle import missed_changes
from jacky_common.text import is_text

Value = bool | int | float | str
T = TypeVar("T", bool, int, float, str)

MAX_TEXT = 4096
MAX_FILE_BYTES = 100_000
MAX_FAULTS = 5
"""A file is not read past this many bad lines."""


@dataclass(frozen=True)
class Setting(Generic[T]):
    name: str
    default: T
    description: str
    limits: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    needs_restart: bool = False
    in_doubt: T | None = None
    """The value for when the owner's wish cannot be read, where the default might do what they had ruled out."""
    check: Callable[[T], object] | None = None
    """Raises `JackyError` for a value that cannot work on this machine now. It is asked about a change."""

    @property
    def safe(self) -> Value | None:
        """A permission is denied in doubt, with no need to say so."""
        return False if self.name.startswith("allow_") and isinstance(self.default, bool) else self.in_doubt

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
        span = f" from {self.limits[0]:,.12g} to {self.limits[1]:,.12g}" if self.limits else ""
        return kind + span if kind else f"text of up to {MAX_TEXT} characters"

    def _allows(self, value: Value) -> bool:
        if isinstance(value, str):
            return value in self.choices if self.choices else len(value) <= MAX_TEXT and is_text(value)
        return not self.limits or self.limits[0] <= value <= self.limits[1]


AnySetting = Setting[bool] | Setting[int] | Setting[float] | Setting[str]

LANGUAGE = Setting("language", "en", "The language that Jacky hears and speaks.", choices=CODES)
PROFILE = Setting(
    "profile",
    "cpu",
    "Which models to use, and where they run.",
    choices=("cpu", "gpu"),
    needs_restart=True,
    check=lambda profile: profile == "cpu" or graphics_card.require(),
)


def settings_file(node: str) -> Path:
    return paths.home() / "settings" / f"{node}.yaml"


class Settings:
    """The values in force: a launch argument, else what was saved, else the default."""

    def __init__(self, node: str, known: Iterable[AnySetting], overrides: dict[str, object] | None = None) -> None:
        self._file = settings_file(node)
        self.known = {setting.name: setting for setting in known}
        self._safe = {name: setting.safe for name, setting in self.known.items() if setting.safe is not None}
        saved, faults = _read(self._file, self.known)
        self.faults: list[str] = faults
        """One line for each value that was passed over."""
        self.values: dict[str, Value] = {name: setting.default for name, setting in self.known.items()} | saved
        for name, change in missed_changes.waiting(node).items():
            with suppress(KeyError, JackyError):
                self.values[name] = self.known[name].read(change.value)
        # A line that cannot be read may have been meant for any setting.
        if faults and self._safe:
            self.values |= self._safe
            held = ", ".join(f"{name}: {json.dumps(value)}" for name, value in self._safe.items())
            self.faults[-1] += f" Using {held}, until the file is mended and Jacky is restarted."
        for name, given in (overrides or {}).items():
            # A launch file cannot leave a parameter out, so it passes empty text for an argument that was not given.
            if given != "":
                self._override(name, given)

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self.values[setting.name])

    def check(self, changes: Mapping[str, Value]) -> None:
        for name, value in changes.items():
            if (check := self.known[name].check) and value != self.values[name]:
                try:
                    cast(Callable[[Value], object], check)(value)
                except (OSError, RuntimeError) as error:  # a path that is too long, or "~nobody"
                    raise JackyError(f"{name} cannot be {str(value)[:60]!r}: {str(error)[:60]}") from None

    def save(self, changes: Mapping[str, Value]) -> None:
        """Write down changed settings. A file with a fault is left alone, and the change refused."""
        # An unknown name may be a permission's, mistyped. Where there is none, it is another version's, and stays.
        saved, faults = _read(self._file, self.known, keep_unknown=not self._safe)
        if faults:
            raise JackyError(f"{faults[0]} Nothing is saved until that is mended.")
        lines = (f"{name}: {_as_yaml(value)}\n" for name, value in sorted({**saved, **changes}.items()))
        try:
            paths.write_private(self._file, "".join(lines))
        except OSError as error:
            raise JackyError(f"{self._file} cannot be written: {error.strerror}.") from error

    def _override(self, name: str, given: object) -> None:
        if not (setting := self.known.get(name)):
            self.faults.append(f"launch argument: there is no setting {name!r}.")
            return
        try:
            self.values[name] = setting.read(given)
        except JackyError as error:
            self.values[name] = self._safe.get(name, self.values[name])
            self.faults.append(f"launch argument: {error} Using {self.values[name]!r}.")


def _read(
    file: Path, known: Mapping[str, AnySetting], *, keep_unknown: bool = False
) -> tuple[dict[str, Value], list[str]]:
    """The good values and the faults. Each line stands alone: YAML would fold a bad one into its neighbour."""
    try:
        lines = re.split(r"\r\n?|\n", _text_of(file))
    except JackyError as error:
        return {}, [str(error)]
    values: dict[str, Value] = {}
    faults: list[str] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line in ("", "---") or line.startswith("#") or len(faults) == MAX_FAULTS:
            continue
        try:
            for name, text in _entries(line):
                if name not in known and not keep_unknown:
                    raise JackyError(f"there is no setting {name[:60]!r}.")
                if name in values:
                    raise JackyError(f"{name} is given twice.")
                values[name] = known[name].read(text) if name in known else text
        except JackyError as error:
            faults.append(f"{file}, line {number}: {error}")
    return values, faults


def _text_of(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_FILE_BYTES or not file.is_file():
            raise JackyError(f"{file} must be a plain file of up to {MAX_FILE_BYTES:,} bytes.")
        content = file.read_bytes()
        return content.decode(json.detect_encoding(content))  # the same that YAML allows
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not file.is_symlink():
            return ""
        raise JackyError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise JackyError(f"{file}, line {number}: that is not UTF-8. Save the file as UTF-8.") from None


def _entries(line: str) -> list[tuple[str, str]]:
    """Each value stays text, so that `off` and `de` are read by their setting's own type."""
    try:
        found = yaml.compose(line.expandtabs(1), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        found = None
    if not isinstance(found, yaml.MappingNode) or not all(isinstance(n.value, str) for p in found.value for n in p):
        raise JackyError("that cannot be read. Write one `name: value` a line, with a space after the colon.")
    return [(name.value, value.value) for name, value in found.value]


def _as_yaml(value: Value) -> str:
    if isinstance(value, str):  # JSON would leave characters unescaped that YAML refuses
        return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=math.inf).rstrip()
    return json.dumps(value)
