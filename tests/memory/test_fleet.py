"""Two hosts, each a network namespace, joined by one link and to nothing else."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from jacky_msgs.srv import Remember

from jacky_common.isolation import dds

from harness.hosts import ADDRESSES, Hosts

JACKY = [sys.executable, "-m", "jacky_console"]
SENSORS = """
from jacky_common.node import JackyNode, run
from std_msgs.msg import String

def make():
    node = JackyNode("sensors")
    for topic in ("audio/mic", "kinect2/hd/image_color"):
        node.create_publisher(String, topic, 1)
    return node

run(make)
"""


@pytest.fixture
def on(needs):
    needs("ip", "mount")
    with Hosts() as hosts:
        yield hosts.on


def test_a_robot_has_its_workspace_and_sees_nothing_else(on):
    def owner(*words):
        command = [*on("jacky"), *JACKY, "memory", *words, "--json", "--wait", "120"]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    def robot(*calls, **more):
        ours = (*dds.PROFILE_VARIABLES, "ROS_AUTOMATIC_DISCOVERY_RANGE", "JACKY_HOME")
        default = {name: value for name, value in os.environ.items() if name not in ours}
        command = [*on("robot"), sys.executable, Path(__file__).with_name("robot.py"), json.dumps(calls)]
        report = json.loads(subprocess.run(command, env=default | more, stdout=subprocess.PIPE, check=True).stdout)
        assert report["seen"] == [f"/jacky/fleet/{name}" for name in ("forget", "recall", "record", "remember")]
        assert report["nodes"] == ["fleet", "rover"]
        return report["answers"]

    with ExitStack() as stack:
        for command in ([*JACKY, "run", "memory", "fleet:=true", "embedder:=off"], [sys.executable, "-c", SENSORS]):
            stack.callback(stack.enter_context(subprocess.Popen([*on("jacky"), *command])).terminate)
        owner("enable")
        owner("remember", "The safe is in the cellar.")
        token = owner("tokens", "add", "rover")["token"]
        reader = owner("tokens", "add", "lamp", "--workspace", "home", "--read-only")["token"]

        *_, own, shared, none, other, read_only, forgotten = robot(
            ("remember", {"token": token, "text": "The charger is in the hall."}),
            ("record", {"token": token, "text": "Is the charger safe?", "speaker": "Ann", "id": "t1"}),
            ("recall", {"token": token, "query": "Where is the charger, and the safe?"}),
            ("recall", {"token": reader, "query": "Where is the safe?"}),
            ("recall", {"query": "safe"}),
            ("recall", {"token": token, "workspace": "home", "query": "safe"}),
            ("forget", {"token": reader, "all": True}),
            ("forget", {"token": token, "id": "t1"}),
        )
        assert [hit["text"] for hit in own["hits"]] == ["The charger is in the hall.", "Is the charger safe?"]
        assert [hit["text"] for hit in shared["hits"]] == ["The safe is in the cellar."]
        assert {answer["error_code"] for answer in (none, other, read_only)} == {Remember.Response.DENIED}
        assert forgotten["turns"] == 1

        owner("tokens", "revoke", "rover")
        (revoked,) = robot(("recall", {"token": token, "query": "charger"}), ROS_STATIC_PEERS=ADDRESSES["jacky"])
        assert revoked["error_code"] == Remember.Response.DENIED
