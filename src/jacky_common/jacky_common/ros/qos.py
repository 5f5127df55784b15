"""The three kinds of topic in the graph."""

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

STREAM = QoSProfile(depth=256, reliability=ReliabilityPolicy.RELIABLE)
"""Every message counts and their order matters. Also for publishing sensor data, so that any viewer matches."""

SENSOR = QoSProfile(depth=32, reliability=ReliabilityPolicy.BEST_EFFORT)
"""For subscribing to sensor data, where late is as bad as lost."""

STATE = QoSProfile(depth=1, reliability=ReliabilityPolicy.RELIABLE, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""Only the newest message counts, and a late subscriber gets it."""
