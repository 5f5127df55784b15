"""The kinds of topic that carry frames."""

from rclpy.qos import QoSProfile, ReliabilityPolicy

OUT = QoSProfile(depth=2, reliability=ReliabilityPolicy.RELIABLE)
"""Reliable, so that viewers of either kind match; shallow, because a frame is megabytes and soon worthless."""
IN = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
