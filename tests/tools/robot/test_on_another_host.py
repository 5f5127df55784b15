"""The manual's YAML, a whole Jacky and the stand-in robot, on two hosts. Each sentence must fit the robot's log."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from jacky_msgs.msg import Speech, Transcript

from jacky_common.files import paths

from harness.companion import tool_call
from harness.hosts import Hosts
from harness.launch_scenarios import command, jacky
from harness.live_graph import PATIENCE, until
from harness.rovers import ROOT, as_rover, rover

ROBOTS_DOMAIN = 7
PLACES = ("kitchen", "living room", "hall")
SCRIPT = [
    *({"when": f"go to the {place}", "say": [tool_call("go_to", place=place)]} for place in PLACES),
    {"when": "charger", "say": [tool_call("dock")]},
    {"when": "story", "say": [" ".join(f"The fox passed tree {n}." for n in range(99))], "seconds_per_token": 0.05},
    {"when": "lovely", "say": ["I'm on my way."]},
    {"when": "hungry", "say": ["I'm there."]},
]


@pytest.fixture
def both(needs, domain, home, tmp_path):
    needs("ip", "mount")
    (tmp_path / "script.yaml").write_text(json.dumps(SCRIPT))
    manual = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "robot.md").read_text(), re.DOTALL)[1]
    assert manual in (ROOT / "examples" / "nav2.yaml").read_text()
    (file := tmp_path / "rover.yaml").write_text(as_rover(manual, ROBOTS_DOMAIN).replace("x: 3.0", "x: 25.0"))
    paths.write_private(home / "settings" / "recorder.yaml", "allow_recording: true\n")
    with ExitStack() as stack:
        hosts = stack.enter_context(Hosts())
        robot = stack.enter_context(rover(ROBOTS_DOMAIN, hosts.on("robot")))
        stack.enter_context(hosts.inside("jacky"))
        graph = stack.enter_context(hosts.graph("jacky", tmp_path))
        words = (
            "run",
            f"model:={tmp_path / 'script.yaml'}",
            "desktop:=sim",
            "embedder:=off",
            "port:=0",
            "voice:=off",
            "kinect:=off",
        )
        launcher = stack.enter_context(subprocess.Popen([*hosts.on("jacky"), *command(*words)], stderr=sys.stderr))
        stack.callback(launcher.terminate)
        graph.ready("cortex", "guard", "tools", "desktop", "recorder")
        added = subprocess.run(
            [*hosts.on("jacky"), *command("tools", "add", file)], capture_output=True, text=True, timeout=2 * PATIENCE
        )
        assert "go_to" in added.stdout and "off this machine" in added.stdout, added.stderr
        speech = graph.listen(Speech, "speech")
        yield SimpleNamespace(
            hosts=hosts, robot=robot, graph=graph, launcher=launcher, said=lambda: [s.text for s in speech if s.text]
        )


def test_it_drives_tells_how_far_stops_docks_is_refused_and_loses_the_link(both, tmp_path):
    graph, robot, said = both.graph, both.robot, both.said
    assert graph.ask("What a lovely day.").held and graph.ask("I am hungry.").held

    assert graph.ask("Go to the kitchen.").said == "I'm on my way to the kitchen."
    assert robot.did("moving")[0]["to"] == [25.0, 1.5]
    metres = re.fullmatch(r"I'm (.+) metres from the kitchen\.", graph.ask("How far are you?").said)
    assert 25 - (time.time() - robot.did("moving")[0]["time"]) - 1 < float(metres[1]) < 25.1
    assert graph.ask("What a lovely day.").said == "I'm on my way." and graph.ask("I am hungry.").held

    transcripts = graph.publisher(Transcript, "transcript")
    story = graph.begin_ask("Tell me a story.").get_result_async()
    until(lambda: "The fox passed tree 1." in said())
    transcripts.publish(Transcript(id="1", kind=Transcript.FINAL, text="Jacky, stop!"))
    until(lambda: "I've stopped: go to kitchen." in said())
    assert robot.did("stopped") and not robot.did("arrived") and story.result().result.turn.interrupted
    assert graph.ask("What a lovely day.").held and graph.ask("I am hungry.").held
    assert said().count("I've stopped: go to kitchen.") == 1 and not bags()

    assert graph.ask("Drive onto the charger.").said == "I'm on my way to the charger."
    until(lambda: "I'm on the charger." in said())
    assert robot.did("arrived")[0]["at"] == "home_dock"
    assert graph.ask("I am hungry.").said == "I'm there." and graph.ask("What a lovely day.").held
    before = bags()

    assert graph.ask("Go to the living room.").said == "The robot refused: go to living room."
    graph.ask("Go to the hall.")
    until(lambda: any("The way is blocked" in sentence for sentence in said()))
    failures = until(lambda: len(new := bags() - before) == 2 and new)

    graph.ask("Go to the kitchen.")
    time.sleep(1)
    with both.hosts.cut():
        until(lambda: any("lost contact" in sentence for sentence in said()))
        assert graph.ask("What a lovely day.").held
        graph.ask("Stop.")
        until(lambda: any("hasn't confirmed" in sentence for sentence in said()))
        assert len(robot.did("stopped")) == 1 == said().count("I've stopped: go to kitchen.")
    until(lambda: said().count("I've stopped: go to kitchen.") == 2)
    assert len(robot.did("stopped")) == 2

    graph.ask("Go to the kitchen.")
    both.launcher.terminate()
    until(lambda: len(robot.did("stopped")) == 3)

    robot.process.kill()
    replayed = jacky("replay", "--json", "--model", tmp_path / "script.yaml", *sorted(failures))
    assert "The robot refused" in replayed.stdout and "The way is blocked" in replayed.stdout, replayed.stderr
    assert json.loads(replayed.stdout.splitlines()[-1])["false_claims_spoken"] == 0


def bags():
    return set(paths.bags_dir(paths.OWNER).glob("*tool-failed"))
