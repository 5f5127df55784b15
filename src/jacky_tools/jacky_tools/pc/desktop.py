"""What a desktop must offer for the PC tools to run on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from jacky_common.errors import JackyError


class DesktopError(JackyError):
    """The PC refused. The message is a few words that finish "I couldn't do that: ..."."""


class Ability(StrEnum):
    APPS = "apps"
    WINDOWS = "windows"
    VOLUME = "volume"
    MEDIA = "media"
    URLS = "urls"
    CLIPBOARD = "clipboard"


@dataclass(frozen=True)
class Lack:
    cause: str
    cure: str


@dataclass(frozen=True)
class App:
    id: str
    name: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Player:
    playing: bool
    track: str  # changes whenever the track does
    title: str = ""
    position: float = 0.0  # seconds into the track


class Desktop(Protocol):
    """Any method may raise `DesktopError`, or `TimeoutError` if the PC does not answer.

    That a method which changes something has returned proves nothing: the caller reads the state back.
    """

    def survey(self) -> Mapping[Ability, Lack]:
        """Look afresh at what is installed and reachable, and say what is not."""

    def installed(self) -> Sequence[App]:
        """As of the last survey."""

    def running(self) -> Sequence[App]: ...

    def launch(self, app: App) -> None:
        """Start an app, or bring it to the front."""

    def close(self, app: App) -> None:
        """Ask an app to end. It may stay, to ask about unsaved work."""

    def closes_by_force(self, app: App) -> bool:
        """Whether `close` would end the app with no chance to ask."""

    def windows(self) -> Sequence[str]: ...

    def volume(self) -> int: ...

    def set_volume(self, percent: int) -> None: ...

    def muted(self) -> bool: ...

    def set_muted(self, muted: bool) -> None: ...

    def player(self) -> Player | None: ...

    def control(self, action: str) -> None:
        """One of `catalog.MEDIA_ACTIONS`."""

    def open_url(self, url: str) -> None: ...

    def shows(self, url: str) -> bool | None:
        """Whether a browser took the address that was just opened; None if there is no telling."""

    def clipboard(self) -> str:
        """Empty if it holds no text."""

    def set_clipboard(self, text: str) -> None: ...

    def notify(self, text: str) -> None:
        """Show a notification."""
