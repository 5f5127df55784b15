import pytest

from jacky_tools.house.devices import Device
from jacky_tools.house.finding import find
from jacky_tools.house.translating import translate

DEVICES = [
    Device("light.counter", ("Kitchen Lights",), ("Kitchen", "Downstairs")),
    Device("light.hob", ("Hob",), ("Kitchen", "Downstairs")),
    Device("light.ceiling", ("Ceiling Lights",), ("Living Room", "Downstairs")),
    Device("light.floor", ("Floor Lamp",), ("Living Room", "Downstairs")),
    Device("light.bed", ("Bed Light",)),
    Device("light.left", ("Reading Spot Left",), ("Bedroom",)),
    Device("light.right", ("Reading Spot Right",), ("Bedroom",)),
    Device("switch.coffee", ("Coffee Machine",), ("Kitchen", "Downstairs")),
    Device("switch.fairy", ("Fairy Lights",), ("Hall",)),
]


def found(wanted):
    return find(wanted, DEVICES, ("light",), translate)


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ("the floor lamp", "floor"),
        ("lamp living room", "floor"),
        ("lights in the living room", "ceiling floor"),
        ("livingroom", "ceiling floor"),
        ("Kitchen Lights kitchen", "counter hob"),
        ("kitchen", "counter hob"),
        ("all lights downstairs", "counter hob ceiling floor"),
        ("cofee machine", "coffee"),
        ("fairy light", "fairy"),
        ("Licht Küche", "counter hob"),
        ("Küchenlicht", "counter hob"),
        ("Wohnzimmerlicht", "ceiling floor"),
        ("Kaffeemaschine", "coffee"),
        ("attic light", ""),
        ("floor lamp kitchen", ""),
        ("oven", ""),
        ("Kellerlicht", ""),
    ],
)
def test_devices_are_found_by_name_room_and_kind_and_never_by_a_part_of_the_words(wanted, ids):
    assert [device.id.partition(".")[2] for device in found(wanted).devices] == ids.split()


def test_what_is_not_clearly_meant_is_marked():
    assert not found("reading spot").together and found("all reading spots").together
    assert found("lights").everywhere and found("").everywhere and not found("all the lights").everywhere
