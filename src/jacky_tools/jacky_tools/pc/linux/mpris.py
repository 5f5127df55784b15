"""Media players on the session bus (MPRIS 2)."""

import contextlib
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, Properties, new_method_call
from jeepney.bus_messages import message_bus

from jacky_tools.pc.desktop import DesktopError, Player
from jacky_tools.pc.linux.bus import ask, session_bus

_PREFIX = "org.mpris.MediaPlayer2."


class Players:
    """Speaks to the one that is playing; else to the one that it spoke to last; else to one that is paused."""

    def __init__(self) -> None:
        self._last = ""

    def reach(self) -> None:
        with session_bus() as bus:
            ask(bus, message_bus.GetId())

    def current(self) -> Player | None:
        with session_bus() as bus:
            if (state := self._choose(bus)) is None:
                return None
        about = {name: value for name, (_, value) in state.get("Metadata", {}).items()}
        return Player(
            playing=state.get("PlaybackStatus") == "Playing",
            track=" ".join(str(about.get(name, "")) for name in ("mpris:trackid", "xesam:url", "xesam:title")),
            title=str(about.get("xesam:title", ""))[:80],
            position=state.get("Position", 0) / 1e6,
        )

    def control(self, action: str) -> None:
        with session_bus() as bus:
            if self._choose(bus) is None:
                raise DesktopError("there is no player")
            ask(bus, new_method_call(_address(self._last), action.capitalize()))

    def _choose(self, bus: Any) -> dict[str, Any] | None:
        states = {}
        for name in sorted(name for name in ask(bus, message_bus.ListNames())[0] if name.startswith(_PREFIX)):
            with contextlib.suppress(DBusErrorResponse):  # it has just quit, or has no player interface
                properties = ask(bus, Properties(_address(name)).get_all())[0]
                states[name] = {key: value for key, (_, value) in properties.items()}
        if not states:
            return None

        def rank(name: str) -> tuple[bool, bool, bool]:
            status = states[name].get("PlaybackStatus")
            return status == "Playing", name == self._last, status == "Paused"

        self._last = max(states, key=rank)
        return states[self._last]


def _address(name: str) -> Any:
    return DBusAddress("/org/mpris/MediaPlayer2", bus_name=name, interface=f"{_PREFIX}Player")
