"""A desktop that exists only as a few values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from jacky_tools.pc.desktop import Ability, App, Lack, Player
from jacky_tools.pc.language import words

APPS = (
    App("firefox", "Firefox", words("categories", "WebBrowser")),
    App("calculator", "Calculator", words("categories", "Calculator")),
    App("spotify", "Spotify", words("categories", "Music")),
    App("terminal", "Terminal", words("categories", "TerminalEmulator")),
    App("files", "Files", words("categories", "FileManager")),
    App("editor", "Editor", words("categories", "TextEditor")),
)


@dataclass
class SimulatedDesktop:
    """Each value changes only through its own tool: opening an address starts no app, and an app plays no music."""

    apps: Sequence[App] = APPS
    open_ids: set[str] = field(default_factory=set)
    percent: int = 50
    silent: bool = False
    playing: bool = False
    track: int = 1
    copied: str = ""
    urls: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def survey(self) -> Mapping[Ability, Lack]:
        return {}

    def installed(self) -> Sequence[App]:
        return self.apps

    def running(self) -> Sequence[App]:
        return [app for app in self.apps if app.id in self.open_ids]

    def launch(self, app: App) -> None:
        self.open_ids.add(app.id)

    def close(self, app: App) -> None:
        self.open_ids.discard(app.id)

    def closes_by_force(self, app: App) -> bool:
        return False

    def windows(self) -> Sequence[str]:
        return [app.name for app in self.running()]

    def volume(self) -> int:
        return self.percent

    def set_volume(self, percent: int) -> None:
        self.percent = percent

    def muted(self) -> bool:
        return self.silent

    def set_muted(self, muted: bool) -> None:
        self.silent = muted

    def player(self) -> Player | None:
        return Player(self.playing, track=str(self.track), title=f"Track {self.track}")

    def control(self, action: str) -> None:
        if action in ("play", "pause"):
            self.playing = action == "play"
        else:  # a playlist of ten, on repeat
            self.track = (self.track - 1 + (1 if action == "next" else -1)) % 10 + 1

    def open_url(self, url: str) -> None:
        self.urls.append(url)

    def shows(self, url: str) -> bool | None:
        return url in self.urls

    def clipboard(self) -> str:
        return self.copied

    def set_clipboard(self, text: str) -> None:
        self.copied = text

    def notify(self, text: str) -> None:
        self.notices.append(text)
