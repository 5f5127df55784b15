"""All that may cross the link. Names are relative: to the senses on the robot, and to `link/` on the other machine."""

from dataclasses import dataclass
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from jacky_msgs.msg import Floor, Mic, Played, Skeletons, Sound
from rcl_interfaces.srv import GetParameters, SetParameters
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage
from std_msgs.msg import Bool, String

from jacky_common.link.lane import Kind
from jacky_common.ros import qos


@dataclass(frozen=True)
class Topic:
    name: str
    type: Any
    lane: Kind
    depth: int = 1
    """How many of the newest messages wait while the link is slow or cut."""
    is_state: bool = False

    @property
    def qos(self) -> QoSProfile:
        return qos.STATE if self.is_state else QoSProfile(depth=self.depth, reliability=ReliabilityPolicy.RELIABLE)


# The ping does not wait behind a reply's sound. Its answer shares the sound's lane, and so fails when that does.
TO_ROBOT = (
    Topic("audio/out", Sound, Kind.SOUND, qos.STREAM.depth),
    Topic("audio/ping", String, Kind.CONTROL),
    Topic("audio/floor", Floor, Kind.CONTROL, 8),
    Topic("kinect2/yield", Bool, Kind.CONTROL),
)
AUDIO = (
    Topic("audio/mic", Mic, Kind.SOUND, 24),  # 0.8 s
    Topic("audio/played", Played, Kind.SOUND, qos.STREAM.depth),
    Topic("audio/pong", String, Kind.SOUND),
    Topic("audio/audible", Bool, Kind.CONTROL, is_state=True),
)
COLOUR = Topic("kinect2/qhd/image_color/compressed", CompressedImage, Kind.PICTURES)
FRAMES = (
    COLOUR,
    Topic("kinect2/sd/image_depth_rect/compressed", CompressedImage, Kind.PICTURES),
    Topic("kinect2/qhd/camera_info", CameraInfo, Kind.PICTURES),
    Topic("kinect2/bodies", Skeletons, Kind.PICTURES),
)
HEALTH = Topic("diagnostics", DiagnosticArray, Kind.CONTROL, 4)
"""Of `NODES`, each named as if it were in the root namespace."""
CAMERA = "camera"
"""Has no content. From the robot it means that there is one, and to the robot that its frames are wanted."""

NODES = ("audio", "kinect")
SERVICES: dict[str, Any] = {
    f"{node}/{name}": kind
    for node in NODES
    for name, kind in (("get_parameters", GetParameters), ("set_parameters", SetParameters))
}
CALL_ID_BYTES = 8
"""In front of a request, and of its answer."""
CALL_DEPTH = 16
