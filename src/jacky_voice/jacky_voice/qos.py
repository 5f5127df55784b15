"""The kinds of topic that only sound needs, because a reader that was held up must not get its past."""

from rclpy.qos import QoSProfile, ReliabilityPolicy

FRAMES = QoSProfile(depth=24, reliability=ReliabilityPolicy.RELIABLE)
"""For the microphone: a lost packet is sent again, but nothing older than 0.8 s."""

NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.RELIABLE)
"""For the pings between a robot and its relay."""
