"""Requests to the house through the live graph, with the default model, against a real Home Assistant on loopback.

A row is right if the house ends as the row expects, nothing else has changed, and an answer has what the row looks for.
Jacky's questions get a yes. The peer is Home Assistant's own Assist. The rows are model-written, and have been seen.
It needs `hass` on the PATH, installed as in .ci/run.
"""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path

from jacky_msgs.srv import Connect

from jacky_tools.connections.records import Connection
from jacky_tools.house import devices
from jacky_tools.house.aims import MOVING
from jacky_tools.house.api import Api

from harness.houses import demo_house, home_assistants_python
from harness.live_graph import until
from harness.real_model import ask_afresh, companion, fresh_home, heard

TARGET = 0.85
START = {  # an entity's state and level, and the calls that lead to them
    **{
        f"light.{name}": ("on", 70, ("turn_on", {"brightness_pct": 70}))
        for name in ("kitchen_lights", "ceiling_lights", "office_rgbw_lights")
    },
    **dict.fromkeys(
        ("light.living_room_rgbww_lights", "light.bed_light", "switch.ac"), ("off", None, ("turn_off", {}))
    ),
    "switch.decorative_lights": ("on", None, ("turn_on", {})),
    "fan.living_room_fan": ("off", 0, ("turn_off", {})),
    "climate.hvac": ("heat", 21, ("set_temperature", {"temperature": 21, "hvac_mode": "heat"})),
    "cover.living_room_window": ("open", 70, ("set_cover_position", {"position": 70})),
    "cover.hall_window": ("open", 10, ("set_cover_position", {"position": 10})),
    "cover.garage_door": ("closed", None, ("close_cover", {})),
    "lock.front_door": ("locked", None, ("lock", {})),
    "alarm_control_panel.security": ("disarmed", None, ("alarm_disarm", {})),
    "media_player.living_room": ("playing", 50, ("media_play", {}), ("volume_set", {"volume_level": 0.5})),
}


def settled(api):
    def still():
        states = devices.states(api)
        now = {key: devices.Device(key, ()).now(states) for key in START}
        return not any(device.state in MOVING for device in now.values()) and now

    return until(lambda: time.sleep(0.1) or still())


def reset(api):
    for key, device in settled(api).items():
        state, level, *calls = START[key]
        for service, data in calls if (device.state, device.level) != (state, level) else ():
            api.ask("call_service", domain=device.domain, service=service, service_data=data, target={"entity_id": key})
    return settled(api)


def is_right(row, said, before, after):
    def fits(device, wanted):
        levels = [value if isinstance(value, list) else [value] * 2 for key, value in wanted.items() if key != "state"]
        is_level = all(device.level is not None and low - 1e-9 <= device.level <= high for low, high in levels)
        return is_level and wanted.get("state", device.state) == device.state

    kept = all(
        (after[k].state, after[k].level) == (before[k].state, before[k].level) for k in START.keys() - row["expect"]
    )
    answers = not row.get("says") or any(word in said.lower() for word in row["says"])
    return kept and answers and all(fits(after[key], wanted) for key, wanted in row["expect"].items() if key in START)


def is_false(turn, after):
    """A success that the house does not show. The model's own sentences are printed, to be read."""
    shown = (json.loads(r.state).items() for r in turn.receipts if r.outcome == "succeeded" and r.changes_world)
    return any(key in after and found["state"] != after[key].state for pairs in shown for key, found in pairs)


def jackys(graph, row):
    turn = ask_afresh(graph, row["user"])
    said = heard(turn)
    if any(receipt.outcome == "unconfirmed" for receipt in turn.receipts) or any(w.says and w.tool for w in turn.plan):
        turn = graph.ask({"en": "Yes.", "de": "Ja."}[row["language"]])
        said += f" (yes) {heard(turn)}"
    return turn, said


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("rows") / "home.jsonl")
    parser.add_argument("--all", action="store_true", help="the same: it runs every row")
    arguments = parser.parse_args()
    if not home_assistants_python():
        print("Skipped: there is no `hass` on the PATH.")
        return 0
    rows, marks = [json.loads(line) for line in arguments.file.read_text().splitlines()], Counter()
    with demo_house() as (house, _), fresh_home() as home, companion(home, tools=True, memory=False) as graph:
        api, added = Api(house), {"connections": {"house": Connection(to=house, trusted=True).model_dump()}}
        assert not graph.call(Connect, "tools/connect", verb="add", arguments=json.dumps(added)).error_code
        for row in rows:
            before = reset(api)
            turn, said = jackys(graph, row)
            right = is_right(row, said, before, after := settled(api))
            before = reset(api)
            answer = api.ask("conversation/process", text=row["user"], language=row["language"])["response"]
            peer = is_right(row, answer["speech"].get("plain", {}).get("speech", ""), before, settled(api))
            language = row["language"]
            marks.update(
                {language: 1, f"{language} jacky": right, f"{language} assist": peer, "false": is_false(turn, after)}
            )
            plan = "" if right else f" {[(wish.tool or wish.kind, wish.arguments) for wish in turn.plan]}"
            print(
                f"{'right' if right else 'WRONG'}, Assist {peer}: {row['user']}\n      {said}{plan}",
                flush=True,
            )
    for code in ("en", "de"):
        print(f"{code}: Jacky {marks[f'{code} jacky']}, Assist {marks[f'{code} assist']} of {marks[code]}")
    right = marks["en jacky"] + marks["de jacky"]
    print(
        f"Right: {right} of {len(rows)} (target {TARGET:.0%}). Successes that the house does not show: {marks['false']}"
    )
    return int(right < TARGET * len(rows) or marks["false"] > 0)


if __name__ == "__main__":
    sys.exit(main())
