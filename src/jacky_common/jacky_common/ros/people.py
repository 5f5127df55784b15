"""Each person in view, in standard messages and under the names of REP-155."""

import math
from collections import deque
from typing import Any

from geometry_msgs.msg import PointStamped, Pose, PoseArray, Quaternion, TransformStamped, TwistStamped, Vector3
from jacky_msgs.msg import Skeleton, Skeletons
from rclpy.event_handler import PublisherEventCallbacks
from rclpy.node import Node
from std_msgs.msg import Header

try:
    from tf2_ros import TransformBroadcaster
except ImportError:  # the ROS wheels have none
    TransformBroadcaster = None

SPEED_SECONDS = 0.3
"""A velocity is taken over so long."""
KEPT_SECONDS = 5.0
"""A person's topics outlast a short absence."""
_TOPICS = {"position": PointStamped, "velocity": TwistStamped, "joints": PoseArray}
_DEPTH = 2


class People:
    """One thread uses it."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._everyone = _publisher(node, PoseArray, "poses")
        self._frames = TransformBroadcaster(node) if TransformBroadcaster else None
        self._bodies: dict[int, _Body] = {}

    def publish(self, seen: Skeletons) -> None:
        header, poses = seen.header, []
        now = header.stamp.sec + header.stamp.nanosec / 1e9
        for skeleton in seen.skeletons:
            if skeleton.states[Skeleton.SPINE_BASE] != Skeleton.MISSING:
                body = self._bodies[skeleton.id] = self._bodies.get(skeleton.id) or _Body(self._node, skeleton.id)
                poses.append(pose := body.publish(skeleton, header, now))
                if self._frames:
                    self._frames.sendTransform(_transform(pose, header, body.name))
        self._everyone.publish(PoseArray(header=header, poses=poses))
        for number in [number for number, body in self._bodies.items() if abs(now - body.seen_at) > KEPT_SECONDS]:
            self._bodies.pop(number).close()

    def close(self) -> None:
        self._node.destroy_publisher(self._everyone)
        while self._bodies:
            self._bodies.popitem()[1].close()


class _Body:
    def __init__(self, node: Node, number: int) -> None:
        self.name = f"b{number}"  # no part of a topic's name may start with a digit
        self.seen_at = 0.0
        self._node = node
        self._publishers = {topic: _publisher(node, kind, f"{self.name}/{topic}") for topic, kind in _TOPICS.items()}
        self._trail: deque[tuple[float, Any]] = deque()

    def publish(self, skeleton: Skeleton, header: Header, now: float) -> Pose:
        hips, self.seen_at = skeleton.joints[Skeleton.SPINE_BASE], now
        self._trail.append((now, hips))
        while len(self._trail) > 2 and not 0 <= now - self._trail[1][0] < SPEED_SECONDS:
            self._trail.popleft()
        self._publishers["position"].publish(PointStamped(header=header, point=hips))
        if self._publishers["joints"].get_subscription_count():
            self._publishers["joints"].publish(
                PoseArray(header=header, poses=[Pose(position=j) for j in skeleton.joints])
            )
        then, before = self._trail[0]
        if now > then:
            velocity = TwistStamped(header=header)
            velocity.twist.linear = Vector3(
                **{k: (getattr(hips, k) - getattr(before, k)) / (now - then) for k in "xyz"}
            )
            self._publishers["velocity"].publish(velocity)
        left, right = skeleton.joints[Skeleton.SHOULDER_LEFT], skeleton.joints[Skeleton.SHOULDER_RIGHT]
        yaw = math.atan2(right.x - left.x, left.y - right.y)  # x points where the person faces, and y to their left
        return Pose(position=hips, orientation=Quaternion(z=math.sin(yaw / 2), w=math.cos(yaw / 2)))

    def close(self) -> None:
        for publisher in self._publishers.values():
            self._node.destroy_publisher(publisher)


def _transform(pose: Pose, header: Header, name: str) -> TransformStamped:
    frame = TransformStamped(header=header, child_frame_id=f"body_{name}")
    frame.transform.translation = Vector3(x=pose.position.x, y=pose.position.y, z=pose.position.z)
    frame.transform.rotation = pose.orientation
    return frame


def _publisher(node: Node, kind: Any, name: str) -> Any:
    """With no event handlers, which the executor would be waiting on as the publisher is destroyed."""
    lean = PublisherEventCallbacks(use_default_callbacks=False)
    return node.create_publisher(kind, f"/humans/bodies/{name}", _DEPTH, event_callbacks=lean)
