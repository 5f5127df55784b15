"""What the kinect node makes of each frame, with its publishers replaced by lists."""

from collections import defaultdict
from types import SimpleNamespace

import pytest
from live_graph import until
from rclpy.clock import Clock

from jacky_common.settings import Settings
from jacky_perception import capture, settings
from jacky_perception.pictures import stamp_of


class Node:
    def __init__(self):
        self.settings = Settings("kinect", settings.KINECT_NODE, {"kinect": "synthetic"})
        self.subscribed, self.sent, self.talking, self.turns = set(), defaultdict(list), False, 0

    def create_publisher(self, _, topic, __):
        name = topic.removeprefix("kinect2/")
        return SimpleNamespace(
            get_subscription_count=lambda: name in self.subscribed,
            publish=lambda message: self.sent[name].append((stamp_of(message), message.width)),
        )

    def yielding(self):
        self.turns += 1
        return self.talking

    def get_clock(self):
        return Clock()

    def recover(self, _):
        pass

    def let_pass(self, frames):
        start = self.turns
        until(lambda: self.turns > start + frames)


@pytest.fixture
def node():
    running = capture.Capture(made := Node())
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
    node.subscribed = {"qhd/camera_info"}
    node.let_pass(2)
    node.talking = True
    node.let_pass(1)
    node.sent.clear()
    node.let_pass(5)
    assert not node.sent
    node.talking = False
    until(lambda: node.sent)
