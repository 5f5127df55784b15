"""A real Home Assistant on loopback, with its demo devices put into rooms. It runs under Home Assistant's own Python.

Only the named integrations are set up, so nothing looks for devices on the network. It prints one line, the address and
a token as JSON, and ends when its standard input does.
"""

import asyncio
import json
import socket
import sys
import tempfile
from datetime import timedelta

from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.components.demo.lock import DemoLock
from homeassistant.components.demo.media_player import AbstractDemoPlayer
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.http.config import async_get_and_load_store
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.helpers import area_registry, device_registry, entity_registry
from homeassistant.setup import async_setup_component

ROOMS = {"Kitchen": "Küche", "Living Room": "Wohnzimmer", "Bedroom": "Schlafzimmer", "Office": "Büro", "Hall": "Flur"}
ROOMS |= {"Garage": "Garage"}
DEVICES = {  # the demo's id: its room, and the owner's names for it
    "light.kitchen_lights": ("Kitchen", "Kitchen Lights", "Küchenlicht"),
    "light.ceiling_lights": ("Living Room", "Ceiling Lights", "Deckenlicht"),
    "light.living_room_rgbww_lights": ("Living Room", "Floor Lamp", "Stehlampe"),
    "light.bed_light": ("Bedroom", "Bed Light", "Nachttischlampe"),
    "light.office_rgbw_lights": ("Office", "Desk Lamp", "Schreibtischlampe"),
    "switch.decorative_lights": ("Hall", "Fairy Lights", "Lichterkette"),
    "switch.ac": ("Kitchen", "Coffee Machine", "Kaffeemaschine"),
    "fan.living_room_fan": ("Living Room", "Living Room Fan", "Ventilator"),
    "climate.hvac": ("Living Room", "Thermostat", "Heizung"),
    "cover.living_room_window": ("Living Room", "Living Room Blinds", "Rollladen"),
    "cover.hall_window": ("Hall", "Hall Window", "Flurfenster"),
    "cover.garage_door": ("Garage", "Garage Door", "Garagentor"),
    "lock.front_door": ("Hall", "Front Door", "Haustür"),
    "lock.poorly_installed_door": ("Kitchen", "Back Door", "Hintertür"),
    "alarm_control_panel.security": ("Hall", "Alarm System", "Alarmanlage"),
    "media_player.living_room": ("Living Room", "TV", "Fernseher"),
    "sensor.outside_temperature": (None, "Outside Temperature", "Außentemperatur"),
    "sensor.outside_humidity": (None, "Outside Humidity", "Luftfeuchtigkeit"),
    "binary_sensor.basement_floor_wet": (None, "Basement Leak Sensor", "Wassermelder"),
    "scene.movie_night": (None, "Movie Night", "Filmabend"),
    "light.porch": (None, "Porch Light", "Außenlicht"),
}
MOVIE_NIGHT = {"light.ceiling_lights": "off", "light.living_room_rgbww_lights": {"state": "on", "brightness": 51}}
DEAD_BULB = {"name": "Porch", "unique_id": "porch", "state": "{{ false }}", "turn_on": [], "turn_off": []}


async def serve(folder, port):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    await async_process_ha_core_config(hass, {"unit_system": "metric", "time_zone": "UTC"})
    config = {
        "homeassistant": {},
        "http": {"server_host": ["127.0.0.1"], "server_port": port},
        **{name: {} for name in ("websocket_api", "api", "config", "conversation", "demo")},
        "scene": [{"id": "movie", "name": "Movie Night", "entities": MOVIE_NIGHT}],
        "template": [{"light": [DEAD_BULB]}],
    }
    for kind in (DemoLock, AbstractDemoPlayer):  # only a device with an id can have a room and other names
        kind.unique_id = property(lambda device: device._attr_name)
    for name in config:
        assert await async_setup_component(hass, name, config), name
    await (await async_get_and_load_store(hass)).async_promote_pending()  # or it goes back to every interface
    await hass.async_block_till_done()
    await hass.async_start()
    furnish(hass)
    user = await hass.auth.async_create_user("Owner", group_ids=["system-admin"])
    lasting = {"token_type": "long_lived_access_token", "access_token_expiration": timedelta(1)}
    token = hass.auth.async_create_access_token(
        await hass.auth.async_create_refresh_token(user, None, "Jacky", **lasting)
    )
    print(json.dumps({"url": f"http://127.0.0.1:{port}", "token": token}), flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await hass.async_stop()


def furnish(hass):
    areas, entities = area_registry.async_get(hass), entity_registry.async_get(hass)
    ids = {name: areas.async_create(name, aliases={alias}).id for name, alias in ROOMS.items()}
    for entity_id in hass.states.async_entity_ids():
        async_expose_entity(hass, "conversation", entity_id, entity_id in DEVICES)
    for entity_id, (room, name, alias) in DEVICES.items():
        entry = entities.async_update_entity(entity_id, aliases=[name, alias])
        if entry.device_id:
            device_registry.async_get(hass).async_update_device(
                entry.device_id, name_by_user=name, area_id=ids.get(room)
            )
        else:
            entities.async_update_entity(entity_id, name=name, area_id=ids.get(room))
    entities.async_update_entity_options(
        "alarm_control_panel.security", "alarm_control_panel", {"default_code": "1234"}
    )


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as free:
        number = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(serve(home, number))
