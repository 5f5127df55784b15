import math

import pytest
from geometry_msgs.msg import Point, PoseArray, TwistStamped
from jacky_msgs.msg import Skeleton, Skeletons
from rclpy.time import Time

from jacky_common.ros import people

from harness.live_graph import until


def frame(seconds, *numbers):
    """Each faces the camera from 2 m, and walks to its left at 0.5 m/s."""
    seen = Skeletons(skeletons=[Skeleton(id=number, states=[Skeleton.TRACKED] * 25) for number in numbers])
    seen.header.stamp, seen.header.frame_id = Time(seconds=seconds).to_msg(), "kinect2_link"
    for skeleton in seen.skeletons:
        for joint, aside in (Skeleton.SPINE_BASE, 0), (Skeleton.SHOULDER_LEFT, -0.2), (Skeleton.SHOULDER_RIGHT, 0.2):
            skeleton.joints[joint] = Point(x=2.0, y=seconds / 2 + aside)
    return seen


def test_each_person_has_a_pose_a_velocity_and_a_frame_while_in_view(graph, monkeypatch):
    frames = []
    monkeypatch.setattr(people, "TransformBroadcaster", lambda _: type("Tf", (), {"sendTransform": frames.append}))
    outlet = people.People(graph.node)
    outlet.publish(frame(0, 7))
    poses, speeds = (
        graph.listen(PoseArray, "/humans/bodies/poses"),
        graph.listen(TwistStamped, "/humans/bodies/b7/velocity"),
    )
    outlet.publish(frame(0.2, 7))
    (pose,), speed = until(lambda: poses)[0].poses, until(lambda: speeds)[0].twist.linear
    assert (pose.position.y, speed.x, speed.y) == pytest.approx((0.1, 0, 0.5))
    assert abs(2 * math.atan2(pose.orientation.z, pose.orientation.w)) == pytest.approx(math.pi)
    assert (frames[-1].header.frame_id, frames[-1].child_frame_id) == ("kinect2_link", "body_b7")
    outlet.publish(frame(10))
    until(lambda: not graph.node.count_publishers("/humans/bodies/b7/position"))
