"""Plans for the house's and a robot's own tools."""

import pytest

from jacky_console.graphless import default_pc
from jacky_cortex.understanding.advisers import ScriptAdviser
from jacky_cortex.understanding.context import Context, Toolbox
from jacky_cortex.understanding.plan import Kind, Wish
from jacky_tools.house import catalog as house
from jacky_tools.house.devices import Device
from jacky_tools.robot import catalog as robot
from jacky_tools.robot.description import Interface

from harness.staged_cortex import call, planner

NAMES = {"light.a": ("Floor Lamp", "Stehlampe"), "light.b": ("Fairy Lights", "Lichterkette"), "media_player.c": ("TV",)}
HOUSE = house.tools([Device(key, names, ("Hall",)) for key, names in NAMES.items()])
PLACES = {"place": {name: {"x": 1} for name in ("kitchen", "office", "hall")}}
GO_TO = robot.tool(
    "go_to", Interface(action="/go", type="a/action/B", description="Drive to a room.", values=PLACES), {}
)


def plan(text, tools, view="", pending=None):
    toolbox = Toolbox((*default_pc()[0], *tools))
    return planner().plan(text, toolbox, Context(pending=pending), ScriptAdviser(view, toolbox.tools))


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("Lichterkette aus und Stehlampe an, bitte.", ["off", "on"]),
        ("Turn on the floor lamp and put the fairy lights off.", ["on", "off"]),
        ("Turn the floor lamp and the fairy lights off.", ["off", "off"]),
        ("Mach die Stehlampe und die Lichterkette aus.", ["off", "off"]),
    ],
)
def test_an_on_and_an_off_are_two_wishes(text, actions):
    assert [wish.arguments.get("action") for wish in plan(text, HOUSE)] == actions


@pytest.mark.parametrize(
    ("text", "tool"),
    [("I can barely hear the TV.", "adjust_device"), ("Remind me at 9 pm to turn off the TV.", "set_reminder")],
)
def test_a_device_that_is_named_is_not_the_pc(text, tool):
    assert [wish.tool for wish in plan(text, HOUSE)] == [tool]


@pytest.mark.parametrize(
    ("text", "place", "sets_off"),
    [
        ("Go to the kitchen.", "kitchen", True),
        ("Meet me in the lounge.", "hall", False),
        ("My brother is on his way to the office.", "office", False),
    ],
)
def test_a_robot_does_not_set_off_on_a_guess(text, place, sets_off):
    (wish,) = plan(text, [GO_TO], call("go_to", place=place))
    assert wish.is_call == sets_off and wish.says in ("", f"Shall I go to {place}?")


@pytest.mark.parametrize(
    ("answer", "sets_off"), [("The hall.", True), ("The lounge.", False), ("Tell me a joke.", False)]
)
def test_only_a_named_goal_answers_where_to_go(answer, sets_off):
    asked = Wish(words="Drive.", kind=Kind.CHANGE, tool="go_to", lacks="place", says="Where to?")
    (wish,) = plan(answer, [GO_TO], call("go_to", place="hall"), asked)
    assert wish.is_call == sets_off
