"""Home Assistant as a source of tools: from a call to the devices that it means, and to what is aimed at."""

from collections.abc import Sequence

from jacky_common.errors import JackyError
from jacky_common.tools import Call, Outcome, Receipt
from jacky_language.words import fold
from jacky_tools.connections.records import House
from jacky_tools.connections.source import Announce, Offer, Source
from jacky_tools.connections.wording import spoken, tables
from jacky_tools.house import aims, catalog, devices
from jacky_tools.house.aims import Aim
from jacky_tools.house.api import Api
from jacky_tools.house.changes import Changes
from jacky_tools.house.devices import Device
from jacky_tools.house.finding import find
from jacky_tools.house.telling import Telling
from jacky_tools.house.translating import translate

_USUAL = {
    "on": ("light",), "off": ("light",), "open": ("cover", "door", "lock"), "close": ("cover", "door", "lock"),
    "lock": ("lock", "door"), "unlock": ("lock",), "arm_home": ("alarm_control_panel",),
    "arm_night": ("alarm_control_panel",),
    "play": ("media_player", "scene"),
    **dict.fromkeys(("stop", "next", "mute", "unmute"), ("media_player",)),
    "light": ("light",), "climate": ("climate",), "temperature": ("temperature", "climate"), "humidity": ("humidity",),
}  # fmt: skip
"""The kinds of device that an action or a quantity is about, where only a room is named."""


class HouseSource(Source):
    def __init__(self, house: House, announce: Announce) -> None:
        self._api = Api(house)
        self._changes = Changes(self._api, announce)

    def offers(self) -> Sequence[Offer]:
        return [Offer(tool) for tool in catalog.tools(devices.exposed(self._api))]

    def perform(self, call: Call, seconds: float) -> Receipt:
        wanted = " ".join(str(call.arguments.get(key, "")) for key in ("device", "room")).strip()
        telling = Telling(call.language, wanted)
        try:
            known = devices.exposed(self._api)  # anew, so that an entity which is no longer exposed is out of reach
        except JackyError:
            return call.receipt(Outcome.FAILED, telling.say("unreachable", name="Home Assistant"))
        if call.tool == "restore_devices":
            by_id = {device.id: device for device in known}
            listed = ((by_id.get(each["id"]), each["state"], each["value"]) for each in call.arguments["aims"])
            restored = [
                Aim(device, state, value) for device, state, value in listed if device and aims.can_be(device, state)
            ]
            return self._change(call, restored, known, telling) if restored else _no_device(call, "", telling)
        usual = (
            ("light",)
            if call.tool == "colour_light"
            else _USUAL.get(call.arguments.get("action") or call.arguments["what"], ())
        )
        is_read = call.tool == "get_device"
        able = known if is_read else [device for device in known if _aim(call, device)]
        found = find(wanted, able, usual, translate)
        if not found.devices:
            named = [] if is_read or not call.arguments["device"] else find(wanted, known, usual, translate).devices
            return (
                call.receipt(Outcome.FAILED, telling.say("cannot", named))
                if named
                else _no_device(call, wanted, telling)
            )
        if is_read:
            return call.receipt(
                Outcome.SUCCEEDED, telling.states(found.devices), **{d.id: d.state for d in found.devices}
            )
        if found.devices[1:] and not found.together:
            return call.receipt(
                Outcome.FAILED, telling.say("which_device", names=telling.names(found.devices[:4], "or"))
            )
        aimed = [aim for device in found.devices if (aim := _aim(call, device))]
        return self._change(call, aimed, known, telling, in_doubt=found.everywhere and len(aimed) > 1)

    def running(self) -> Sequence[Receipt]:
        return self._changes.running()

    def halt(self) -> None:
        self._changes.halt()

    def close(self) -> None:
        self._changes.close()
        self._api.close()

    def _change(
        self, call: Call, aimed: Sequence[Aim], known: Sequence[Device], telling: Telling, *, in_doubt: bool = False
    ) -> Receipt:
        for aim in (aim for aim in aimed if aim.state == "level"):
            low, high = aims.limits(aim.device)
            if not low <= (aim.value or 0) <= high:
                low_words, high_words = (telling.level(aim.device, each) for each in (low, high))
                return call.receipt(
                    Outcome.FAILED, telling.say("out_of_range", [aim.device], low=low_words, high=high_words)
                )
        if not call.confirmed and (in_doubt or any(_lets_in(aim.device, known) for aim in aimed)):
            return call.receipt(Outcome.UNCONFIRMED, telling.say("house_whether", attempt=telling.attempt(aimed)))
        return self._changes.make(call, aimed, telling)


def _aim(call: Call, device: Device) -> Aim | None:
    given = call.arguments
    if call.tool == "switch_device":
        return aims.switched(device, given["action"])
    if call.tool == "adjust_device":
        return aims.adjusted(device, given["how"], None if given["amount"] == catalog.NO_AMOUNT else given["amount"])
    named = (
        key
        for table in tables().values()
        for key, name in table["colours"].items()
        if fold(name) == fold(given["colour"])
    )
    return aims.coloured(device, next(named, ""))


def _lets_in(device: Device, known: Sequence[Device]) -> bool:
    """A scene or a group may hold a lock, or a cover that is not exposed and so may be a door."""
    members, plain = device.attributes.get("entity_id") or (), {each.id for each in known if not each.lets_in}
    return device.lets_in or any(key.startswith(("lock.", "alarm_", "cover.")) and key not in plain for key in members)


def _no_device(call: Call, wanted: str, telling: Telling) -> Receipt:
    summary = telling.say("no_device" if wanted else "no_device_named", wanted=spoken(wanted))
    return call.receipt(Outcome.FAILED, summary)
