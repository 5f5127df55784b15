"""The house's tools, with no cortex, against a real Home Assistant."""

from contextlib import closing

import pytest

from jacky_common.errors import JackyError
from jacky_common.provider import checked
from jacky_common.tools import Call, Outcome
from jacky_tools.house import devices
from jacky_tools.house.api import Api
from jacky_tools.house.house import HouseSource

from harness.houses import demo_house
from harness.live_graph import until


@pytest.fixture(scope="module")
def running(needs):
    needs("hass")
    with demo_house() as (config, process), closing(Api(config)) as api:
        yield config, process, api


@pytest.fixture
def house(running):
    config, _, api = running
    told = []
    with closing(HouseSource(config, told.append)) as source:
        tools = [offer.tool for offer in source.offers()]

        def do(tool, confirmed=False, language="en", **arguments):
            call = Call(tool=tool, arguments=arguments, confirmed=confirmed, language=language)
            return checked(call, tools, lambda whole: source.perform(whole, 13))

        source.do, source.told, source.api = do, told, api
        source.now = lambda key: devices.Device(key, ()).now(devices.states(api))
        yield source


def test_a_change_is_read_back_and_can_be_undone(house):
    done = house.do("switch_device", device="lights", room="living room", action="off")
    assert done.ok and done.summary == "I switched Ceiling Lights and Floor Lamp off."
    assert (house.now("light.ceiling_lights").state, house.now("light.kitchen_lights").state) == ("off", "on")
    assert house.do(done.undo.tool, **done.undo.arguments).ok and house.now("light.ceiling_lights").state == "on"


@pytest.mark.parametrize(
    ("arguments", "key", "level", "summary"),
    [
        ({"device": "desk lamp", "how": "to", "amount": 40}, "light.office_rgbw_lights", 40, "Desk Lamp to 40 percent"),
        ({"room": "kitchen", "what": "light", "how": "down"}, "light.kitchen_lights", 51, "Lights to 51 percent"),
        ({"what": "climate", "how": "up", "amount": 1.5}, "climate.hvac", 22.5, "Thermostat to 22.5 degrees"),
        ({"device": "telly", "how": "to", "amount": 30}, "media_player.living_room", 30, "TV to 30 percent"),
        ({"device": "fan", "how": "up"}, "fan.living_room_fan", 33, "Living Room Fan to 33 percent"),
    ],
)
def test_levels(house, arguments, key, level, summary):
    assert summary in house.do("adjust_device", **arguments).summary and house.now(key).level == level


def test_colours_scenes_sensors_and_german(house):
    assert house.do("colour_light", room="Küche", colour="blau", language="de").ok
    assert house.now("light.kitchen_lights").attributes["hs_color"] == [240, 100]
    assert house.do("switch_device", device="movie night", action="on").summary == "I started the scene Movie Night."
    assert house.now("light.living_room_rgbww_lights").level == 20
    assert (
        house.do("get_device", device="outside", what="temperature").summary == "Outside Temperature is 15.6 degrees."
    )
    assert house.do("get_device", device="Haustür", language="de").summary == "Haustür ist abgeschlossen."
    assert house.do("get_device", device="leak sensor").summary == "Basement Leak Sensor is dry."


def test_what_does_not_happen_is_reported(house):
    dead = house.do("switch_device", device="porch light", action="on")
    assert (dead.outcome, dead.summary) == (Outcome.FAILED, "That didn't work: Porch Light is off.")
    assert "from 7 degrees to 35 degrees" in house.do("adjust_device", device="heating", how="to", amount=70).summary
    assert (
        house.do("colour_light", device="coffee machine", colour="red").summary
        == "I can't do that with Coffee Machine."
    )
    jammed = house.do("switch_device", True, device="back door", action="lock")
    assert (
        "Back Door is jammed" in (until(lambda: house.told)[0] if jammed.outcome is Outcome.RUNNING else jammed).summary
    )


def test_an_entity_that_is_not_exposed_is_out_of_reach_from_that_moment(house):
    assert "I know no" in house.do("switch_device", device="entrance light", action="off").summary
    done = house.do("switch_device", device="coffee machine", action="on")
    house.api.ask(
        "homeassistant/expose_entity", assistants=["conversation"], entity_ids=["switch.ac"], should_expose=False
    )
    assert done.ok and not house.do(done.undo.tool, **done.undo.arguments).ok and house.now("switch.ac").state == "on"


@pytest.mark.parametrize(
    ("device", "action", "key", "state"),
    [
        ("front door", "open", "lock.front_door", "unlocked"),
        ("garage", "open", "cover.garage_door", "open"),
        ("alarm", "on", "alarm_control_panel.security", "armed_away"),
    ],
)
def test_locks_doors_and_alarms_ask_first(house, device, action, key, state):
    before = house.now(key).state
    assert house.do("switch_device", device=device, action=action).outcome is Outcome.UNCONFIRMED
    assert house.now(key).state == before
    done = house.do("switch_device", True, device=device, action=action)
    assert (until(lambda: house.told)[0] if done.outcome is Outcome.RUNNING else done).ok and house.now(
        key
    ).state == state
    assert house.do(done.undo.tool, **done.undo.arguments).outcome is Outcome.UNCONFIRMED


def test_a_blind_is_under_way_until_it_is_stopped(house):
    assert house.do("switch_device", device="blinds", action="close").outcome is Outcome.RUNNING and house.running()
    house.halt()
    assert until(lambda: house.told)[0].summary == "I've stopped Living Room Blinds."
    assert 0 < house.now("cover.living_room_window").level < 70 and until(lambda: not house.running())


def test_a_wrong_token_and_a_house_that_is_gone(house, running):
    config, process, _ = running
    with pytest.raises(JackyError, match="refuses the token"):
        Api(config.model_copy(update={"token": "guess"})).ask("get_states")
    process.kill()
    process.wait()
    assert house.do("switch_device", device="desk lamp", action="off").summary == "I couldn't reach Home Assistant."
