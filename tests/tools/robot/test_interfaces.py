"""A robot's source of tools, with no cortex, against the stand-in on loopback."""

import json
import time
from contextlib import closing

import pytest
from geometry_msgs.msg import PoseArray, Twist
from jacky_msgs.msg import Skeleton, Skeletons

from jacky_common.errors import JackyError
from jacky_common.tools import STOPPED, Call, Outcome
from jacky_tools.connections.importing import read_connections
from jacky_tools.robot import fields
from jacky_tools.robot.robot import RobotSource

from harness.live_graph import free_domain, until
from harness.rovers import ROOT, as_rover, rover

MORE = """
  set_headlight: {service: /headlight, type: std_srvs/srv/SetBool, description: Switch the headlight.}
  undock: {service: /undock, type: std_srvs/Trigger, description: Leave the charger.}
  spin: {service: /spin, type: std_srvs/srv/Trigger, description: Turn around.}
  brake: {service: /brake, type: std_srvs/srv/Trigger, on_stop: true}
  show: {topic: /display, type: std_msgs/msg/String, description: Show a text.}
  wave: {service: /nobody, type: std_srvs/srv/Trigger, description: Wave.}
"""


def described(domain, *changes):
    text = as_rover((ROOT / "examples" / "nav2.yaml").read_text() + MORE, domain)
    for old, new in (("ros:", "ros:\n  localhost_only: true\n  share_skeletons: true"), *changes):
        text = text.replace(old, new)
    return read_connections(text, ROOT / "nav2.yaml")["nav2"].to


@pytest.fixture(scope="module")
def robot():
    with free_domain() as domain, rover(domain) as running:
        running.domain = domain
        yield running


@pytest.fixture
def source(robot):
    robot.log.clear()
    told = []
    with closing(RobotSource(described(robot.domain), told.append)) as opened:
        opened.told, opened.tools = told, {offer.tool.name: offer.tool for offer in opened.offers()}
        opened.do = lambda tool, request="", **given: opened.perform(
            Call(tool=tool, arguments=given, call_id=tool, request=request), 13
        )
        yield opened


def test_a_schema_comes_from_the_type_or_from_the_named_values(source):
    schemas = {
        name: (tool.parameters["properties"], tool.parameters["required"]) for name, tool in source.tools.items()
    }
    assert schemas["set_headlight"] == ({"data": {"type": "boolean"}}, ["data"])
    assert schemas["go_to"] == ({"place": {"type": "string", "enum": ["kitchen", "living room", "hall"]}}, ["place"])
    assert schemas["dock"] == schemas["get_battery"] == ({}, [])
    assert {name for name, tool in source.tools.items() if not tool.changes_world} == {"get_battery", "get_progress"}


def test_services_and_topics_answer_as_the_robot_does(source, robot):
    assert source.do("set_headlight", data=True).ok and robot.did("headlight")[0]["data"] is True
    assert source.do("set_headlight", data=False).summary == "I've finished: set headlight off."
    assert source.do("get_battery").summary == "My battery is at 62 percent."
    assert source.do("show", data="Hi").summary == "I've sent it to the robot: show Hi."
    assert until(lambda: robot.did("display"))[0]["data"] == "Hi"
    refused, absent = source.do("undock"), source.do("wave")
    assert refused.summary == "That didn't work: leave the charger. The robot says: I am not on the dock."
    assert (refused.outcome, absent.outcome, absent.summary[:23]) == (
        Outcome.FAILED,
        Outcome.FAILED,
        "I can't reach the robot",
    )
    assert not source.told


def test_a_slow_service_is_under_way_and_is_not_said_to_have_stopped(source, robot):
    assert source.do("spin").outcome is Outcome.RUNNING and source.running()
    source.halt()
    assert until(lambda: source.told)[-1].summary == "I've finished: turn around."
    assert robot.did("brake") and not source.running()


def test_a_goal_that_is_given_up_later_is_told_with_its_cause(source):
    assert source.do("go_to", place="hall").summary == "I'm on my way to the hall."
    (ending,) = until(lambda: source.told)
    assert (ending.call_id, ending.outcome, ending.state[STOPPED]) == ("go_to", Outcome.FAILED, False)
    assert ending.summary == "That didn't work: go to hall. The robot says: The way is blocked."
    assert source.do("get_progress").summary == f"Nothing that I started is under way. {ending.summary}"


def test_a_new_goal_ends_the_old_one_unless_one_request_asked_for_both(source, robot):
    source.do("go_to", "Kitchen, then dock.", place="kitchen")
    assert source.do("dock", "Kitchen, then dock.").outcome is Outcome.FAILED and not robot.did("cancel")
    assert source.do("dock", "Dock instead.").summary == "I've stopped: go to kitchen. I'm on my way to the charger."
    assert [receipt.summary for receipt in until(lambda: source.told)] == ["I'm on the charger."]
    assert [entry["what"] for entry in robot.log] == ["moving", "cancel", "stopped", "moving", "arrived"]


def test_what_was_started_is_cancelled_when_jacky_stops(source, robot):
    source.do("go_to", place="kitchen")
    source.close()
    assert until(lambda: robot.did("stopped"), 2) and not source.told


def test_the_robot_finds_no_service_of_jackys_and_gets_people_but_no_picture(source, robot):
    seen = Skeletons(skeletons=[Skeleton(id=1, states=[Skeleton.TRACKED] * 25)])
    assert until(lambda: source.share(seen) or time.sleep(0.1) or robot.did("people"))[0]["count"] == 1
    graph = robot.graph()
    assert graph["services"] == {} and "/humans/bodies/b1/position" in graph["topics"]
    assert not [
        name for name, kinds in graph["topics"].items() if "jacky" in json.dumps([name, kinds]) or "Image" in kinds[0]
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rover_msgs/action/Drive", "rover_msgs/action/Fly", "go_to: the type rover_msgs/action/Fly was not found"),
        ("dock_id: home_dock", "dock_name: home", "dock: Dock_Goal has no field 'dock_name', but use_dock_id, dock_id"),
        ("x: 3.0", "x: far", "go_to: x must be of the type double, and 'far' is not"),
        ("Show a text.", "Show., arguments: txt", "show: std_msgs/msg/String has no plain field 'txt', but data"),
        ("workspace: /", "workspace: /nowhere/", "holds no ROS package"),
        ("action: /dock_robot", "service: /dock_robot", "tools.dock: the type of this service must be written as"),
        ("fixed:", "fixd:", "tools.go_to.fixd: there is no such key"),
    ],
)
def test_a_mistake_in_the_yaml_is_named_before_anything_moves(robot, old, new, cause):
    with (
        pytest.raises(JackyError, match=cause),
        closing(RobotSource(described(robot.domain, (old, new)), print)) as source,
    ):
        source.offers()


def test_fields_are_filled_by_dots_nesting_and_lists():
    twist = fields.fill(Twist(), {"linear.x": 1, "angular": {"z": -0.5}})
    assert (twist.linear.x, twist.angular.z) == (1.0, -0.5)
    poses = fields.fill(PoseArray(), {"poses": [{"position": {"y": 2}}]})
    assert fields.plain(poses)["poses"][0]["position"] == {"x": 0.0, "y": 2.0, "z": 0.0}
