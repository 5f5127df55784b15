"""The kinect relay's work once the robot has a camera: the newest frame is unpacked, stamped anew and published."""

import time

from jacky_msgs.msg import Skeletons
from sensor_msgs.msg import CameraInfo, CompressedImage
from std_msgs.msg import Bool

from jacky_common.errors import JackyError
from jacky_common.link.lan import LINK
from jacky_common.node import JackyNode
from jacky_perception import settings
from jacky_perception.camera import messages
from jacky_perception.camera.frame_topics import FrameTopics
from jacky_perception.camera.pictures import Pairing, frame_from
from jacky_perception.camera.qos import IN, OUT
from jacky_perception.sight.watch import Watch


class RobotFrames:
    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._topics, self._pairing = FrameTopics(node), Pairing()
        self._info: CameraInfo | None = None
        self.watch = Watch(self._unpack, lambda: False)
        node.create_subscription(CompressedImage, f"{LINK}/{settings.COMPRESSED_COLOR}", self._on_colour, OUT)
        node.create_subscription(CompressedImage, f"{LINK}/{settings.COMPRESSED_DEPTH}", self._on_depth, OUT)
        node.create_subscription(CameraInfo, f"{LINK}/kinect2/qhd/camera_info", self._on_info, IN)
        node.create_subscription(Skeletons, f"{LINK}/{settings.RAW_BODIES}", self.watch.offer, IN)
        yields = node.create_publisher(Bool, f"{LINK}/{settings.YIELD}", OUT)
        node.create_subscription(Bool, settings.YIELD, yields.publish, IN)

    def close(self) -> None:
        self.watch.close()

    def _on_colour(self, image: CompressedImage) -> None:
        if pair := self._pairing.colour(image, time.monotonic()):
            self.watch.offer(pair)

    def _on_depth(self, image: CompressedImage) -> None:
        if pair := self._pairing.depth(image):
            self.watch.offer(pair)

    def _on_info(self, info: CameraInfo) -> None:
        self._info = info

    def _unpack(self, arrival: Skeletons | tuple[CompressedImage, CompressedImage | None], _: bool) -> None:
        try:
            if isinstance(arrival, Skeletons):
                self._topics.publish(messages.bodies_from(arrival))
            else:
                self._topics.publish(frame_from(arrival[0], arrival[1], self._info))
        except JackyError as error:
            self._node.warn("frames", f"The robot's frames are refused. {error}")
        else:
            self._node.recover("frames")
