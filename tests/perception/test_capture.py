"""What the kinect node makes of each frame, with its publishers replaced by lists."""

from collections import defaultdict
from types import SimpleNamespace

import pytest
from rclpy.clock import Clock
from std_msgs.msg import Bool

from jacky_common.settings import Settings
from jacky_perception import settings
from jacky_perception.camera import capture
from jacky_perception.camera.pictures import stamp_of
from jacky_perception.sources.protocol import Paced

from harness.live_graph import until


class Node:
    def __init__(self):
        self.settings = Settings("kinect", settings.KINECT_NODE, {"kinect": "synthetic"})
        self.subscribed, self.sent, self.frames = set(), defaultdict(list), 0

    def create_publisher(self, _, topic, __):
        name = topic.removeprefix("kinect2/")
        return SimpleNamespace(
            get_subscription_count=lambda: name in self.subscribed,
            publish=lambda message: self.sent[name].append((stamp_of(message), getattr(message, "width", 0))),
        )

    def create_subscription(self, _, __, callback, ___):
        self.ask_to_yield = lambda wanted: callback(Bool(data=wanted))

    def get_clock(self):
        return Clock()

    def recover(self, _):
        pass

    def let_pass(self, frames):
        start = self.frames
        until(lambda: self.frames > start + frames)


@pytest.fixture
def node(monkeypatch):
    made, read = Node(), Paced.read

    def counted(source, wanted):
        made.frames += 1
        return read(source, wanted)

    monkeypatch.setattr(Paced, "read", counted)
    running = capture.Capture(made)
    yield made
    running.close()


def test_the_cloud_and_1080p_are_made_only_for_a_subscriber_and_a_frame_has_one_stamp(node):
    node.subscribed = {"qhd/image_color", "qhd/image_depth_rect", "qhd/camera_info"}
    node.let_pass(3)
    assert node.sent.keys() == node.subscribed
    node.subscribed = node.subscribed | {"sd/points", "hd/image_color"}
    node.let_pass(4)
    stamp = node.sent["hd/image_color"][1][0]
    assert sorted(dict(sent)[stamp] for sent in node.sent.values()) == [480, 960, 960, 960, 1920]


def test_frames_are_left_out_while_jacky_talks(node, monkeypatch):
    monkeypatch.setattr(capture, "YIELDING_SECONDS", 3600)
    monkeypatch.setattr(capture, "YIELD_LAPSES", 3600)
    node.subscribed = {"qhd/camera_info"}
    node.let_pass(2)
    node.ask_to_yield(True)
    node.let_pass(1)
    node.sent.clear()
    node.let_pass(5)
    assert not node.sent
    node.ask_to_yield(False)
    until(lambda: node.sent)


def test_compressed_frames_keep_to_their_own_rate(node):
    node.settings.values["compressed_rate"] = 2
    node.subscribed = {"qhd/image_color/compressed", "sd/image_depth_rect/compressed"}
    until(lambda: len(node.sent["sd/image_depth_rect/compressed"]) >= 4)
    stamps = [stamp for stamp, _ in node.sent["qhd/image_color/compressed"]]
    assert stamps[3] - stamps[0] > 0.7
