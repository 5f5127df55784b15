"""A robot's senses and their relays, paired by the owner's commands, with a third host on their cable."""

import json
import os
import select
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest
from jacky_msgs.msg import Mic, Played, Sound
from sensor_msgs.msg import CompressedImage

from jacky_common.isolation import dds
from jacky_common.link import pairing
from jacky_common.link.pairing import Side
from jacky_common.ros import qos
from jacky_perception.settings import COMPRESSED_COLOR
from jacky_voice import pcm

from harness.hosts import ADDRESSES, Hosts
from harness.live_graph import PATIENCE, until
from harness.pairs import JACKY, pair
from harness.virtual_card import VirtualCard, start

RELAYS = {
    "link": "jacky_common.link_node",
    "audio": "jacky_voice.audio_relay_node",
    "kinect": "jacky_perception.kinect_relay_node",
}
WITNESS = """
import rclpy
rclpy.init(args=["--ros-args", "--disable-external-lib-logs"], signal_handler_options=rclpy.SignalHandlerOptions.NO)
rclpy.spin(rclpy.create_node("witness"))
"""
EVERY_PROTOCOL = socket.htons(3)
NOISE = np.random.default_rng(0).uniform(-0.3, 0.3, 2 * pcm.MIC_RATE).astype(np.float32)


@contextmanager
def captured(hosts):
    """Every packet on the robot's cable, either way."""
    packets, done = [], threading.Event()
    with hosts.inside("stranger"):
        tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, EVERY_PROTOCOL)
    tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**23)
    tap.bind(("robot", 0))

    def record():
        while not done.is_set():
            if select.select([tap], [], [], 0.1)[0]:
                packets.append(tap.recv(2**17))

    recorder = threading.Thread(target=record, daemon=True)
    recorder.start()
    with tap:
        try:
            yield packets
        finally:
            done.set()
            recorder.join()


def troubles(graph, node):
    if node not in graph.health:
        return "silent"
    return " ".join(pair.value for pair in graph.health[node].values if pair.key not in ("ready", "restarts"))


@pytest.fixture
def world(needs, domain, tmp_path):
    needs("ip", "mount", "pulseaudio", "pactl", "parec", "pacat")
    for node, line in {"audio": "echo: headphones", "kinect": "compressed_rate: 2"}.items():
        (tmp_path / "robot" / "settings").mkdir(parents=True, exist_ok=True)
        (tmp_path / "robot" / "settings" / f"{node}.yaml").write_text(line)
    with ExitStack() as stack:
        hosts, card = stack.enter_context(Hosts(stranger=True)), stack.enter_context(VirtualCard(tmp_path))
        stack.enter_context(hosts.inside("jacky"))
        yield stack, hosts, card, stack.enter_context(hosts.graph("jacky", tmp_path))


@pytest.mark.timeout(600)
def test_a_third_host_learns_and_changes_nothing_and_the_pairing_outlasts_restarts(world, tmp_path):
    stack, hosts, card, graph = world
    robots_home = tmp_path / "robot"
    on_robot = os.environ | {"JACKY_HOME": str(robots_home)} | card.variables

    def start_both():
        for name, module in RELAYS.items():
            graph.start(name, module)
        command = [*hosts.on("robot"), *JACKY, "run", "senses", "network:=lan", "kinect:=synthetic"]
        return start(stack, command, env=on_robot)

    def is_linked():
        return not any(troubles(graph, node) for node in RELAYS) and all(
            graph.set(node, **setting)[0].successful
            for node, setting in [("audio", {"echo": "headphones"}), ("kinect", {"compressed_rate": 2})]
        )

    robot = start_both()
    until(lambda: "not paired" in troubles(graph, "link") and "not connected" in troubles(graph, "audio"))
    assert "jacky pair --enter" in troubles(graph, "link")

    ours = (*dds.PROFILE_VARIABLES, "ROS_AUTOMATIC_DISCOVERY_RANGE")
    default = {name: value for name, value in os.environ.items() if name not in ours}
    default |= {"ROS_STATIC_PEERS": ";".join(ADDRESSES.values()), "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}
    with captured(hosts) as packets:
        start(stack, [*hosts.on("robot"), sys.executable, "-c", WITNESS], env=default)
        command = [*hosts.on("stranger"), sys.executable, Path(__file__).with_name("neighbour.py")]
        neighbour = start(stack, command, env=default, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert select.select([neighbour.stdout], [], [], 2 * PATIENCE)[0] and neighbour.stdout.readline()
        pair(hosts, robots_home)
        until(is_linked)
        frames, played = graph.listen(Mic, "audio/mic", qos.SENSOR), graph.listen(Played, "audio/played")
        pictures = graph.listen(CompressedImage, f"link/{COMPRESSED_COLOR}", qos.SENSOR)
        voice = Sound(turn_id="reply", samples=pcm.to_wire(NOISE[::-1]), last=True)
        graph.publisher(Sound, "audio/out").publish(voice)
        until(lambda: played and played[-1].last)
        card.say(NOISE)
        heard = until(lambda: len(loud := [one for one in frames if max(one.samples) > 1000]) > 20 and loud)
        seen = until(lambda: len(pictures) > 3 and pictures[:3])
    assert (played[-1].samples, played[-1].interrupted) == (len(NOISE), False)
    cable = b"".join(packets)
    sent = [bytes(voice.samples), *(bytes(one.samples) for one in heard), *(bytes(one.data) for one in seen)]
    assert len(cable) > sum(map(len, sent))
    pieces = [
        piece for whole in sent for at in range(0, len(whole), 1000) if len(set(piece := whole[at : at + 32])) > 8
    ]
    assert len(pieces) > 100 and not [piece for piece in pieces if piece in cable]
    assert [word for word in (b"witness", b"JFIF", b"headphones", b"PRIVATE KEY") if word in cable] == [b"witness"]

    assert json.loads(neighbour.communicate(timeout=PATIENCE)[0]) == {"received": [], "nodes": ["neighbour", "witness"]}
    assert "muted" not in (robots_home / "settings" / "audio.yaml").read_text() and card.recorders() == 1
    assert {one.turn_id for one in played} == {"reply"}

    robot.terminate()
    for name in RELAYS:
        graph.stop(name)
    robot.wait(PATIENCE)
    start_both()
    until(is_linked)

    subprocess.run([*hosts.on("robot"), *JACKY, "pair", "--forget"], env=on_robot, check=True)
    until(lambda: "not connected" in troubles(graph, "link") and "not connected" in troubles(graph, "audio"))
    assert not graph.set("audio", muted=True)[0].successful


def test_a_damaged_pairing_is_named_and_left_alone(graph):
    file = pairing.file(Side.COMPANION, "/jacky")
    file.parent.mkdir(parents=True)
    file.write_text("{")
    graph.start("link", RELAYS["link"])
    until(lambda: f"{file} is damaged. To pair anew" in troubles(graph, "link"))
    assert file.read_text() == "{"
    file.unlink()
    until(lambda: "not paired" in troubles(graph, "link"))
