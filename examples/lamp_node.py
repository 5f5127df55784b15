"""A provider with one tool. Start it beside Jacky, and say "Turn on the lamp"."""

import os
from pathlib import Path

from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.tools import Call, Example, Outcome, Receipt, Tool, arguments_schema

LAMP = Path(os.environ["LAMP"])  # a file that holds 0 or 1, such as /sys/class/leds/NAME/brightness
SWITCH_LAMP = Tool(
    name="switch_lamp",
    description="Switch the lamp on or off.",
    parameters=arguments_schema(on={"type": "boolean"}),
    verbs=("switch", "turn on", "turn off"),
    objects=("lamp", "light"),
    states=("on", "off", "lit"),
    examples=(Example("Lamp off.", {"on": False}),),
)


def switch_lamp(call: Call) -> Receipt:
    try:
        was_on = LAMP.exists() and LAMP.read_text().strip() != "0"
        LAMP.write_text("1" if call.arguments["on"] else "0")
        on = LAMP.read_text().strip() != "0"  # read back: only this makes it a success
    except OSError as error:
        return call.receipt(Outcome.FAILED, f"I couldn't reach the lamp: {error.strerror}.")
    if on != call.arguments["on"]:
        return call.receipt(Outcome.FAILED, "I couldn't switch the lamp.", on=on)
    done = call.receipt(Outcome.SUCCEEDED, f"I switched the lamp {'on' if on else 'off'}.", on=on)
    return done.undone_by("switch_lamp", on=was_on)


def make_node() -> JackyNode:
    node = JackyNode("lamp")
    offer_tools(node, lambda: [SWITCH_LAMP], switch_lamp)
    return node


run(make_node)
