"""The D-Bus session."""

import contextlib
from collections.abc import Container, Iterator
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from jacky_tools.pc.desktop import DesktopError
from jacky_tools.pc.linux.programs import DEADLINE


def owners(names: Container[str]) -> dict[str, int]:
    """The process id behind each of these names that is taken."""
    found = {}
    with contextlib.suppress(DesktopError), session_bus() as bus:
        for name in (name for name in ask(bus, message_bus.ListNames())[0] if name in names):
            with contextlib.suppress(DBusErrorResponse):  # it has just quit
                found[name] = ask(bus, message_bus.GetConnectionUnixProcessID(name))[0]
    return found


def notify(text: str) -> None:
    """As the summary, since a body is read as markup."""
    name = "org.freedesktop.Notifications"
    server = DBusAddress("/org/freedesktop/Notifications", name, name)
    with session_bus() as bus:
        ask(
            bus, new_method_call(server, "Notify", "susssasa{sv}i", ("Jacky", 0, "alarm-symbolic", text, "", [], {}, 0))
        )


def ask(bus: Any, message: Any) -> Any:
    return unwrap_msg(bus.send_and_get_reply(message, timeout=DEADLINE))


@contextlib.contextmanager
def session_bus() -> Iterator[Any]:
    try:
        connection = open_dbus_connection("SESSION")
    except (KeyError, ValueError, RuntimeError, ConnectionError, FileNotFoundError):
        raise DesktopError("there is no D-Bus session") from None
    try:
        with connection:
            yield connection
    except DBusErrorResponse as error:
        raise DesktopError(f"the player refused ({error.name})") from None
