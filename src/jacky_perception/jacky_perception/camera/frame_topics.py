"""Publishes frames under iai_kinect2's names. A message is made only while someone subscribes."""

from collections.abc import Callable
from typing import Any

from jacky_msgs.msg import Skeletons
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, PointCloud2
from std_msgs.msg import Header

from jacky_common.node import JackyNode
from jacky_perception import settings
from jacky_perception.bodies.skeleton import Body
from jacky_perception.camera import messages
from jacky_perception.camera.frames import HD_WIDTH, QHD_WIDTH, SD_WIDTH, Frame
from jacky_perception.camera.qos import OUT

OPTICAL_FRAME = "kinect2_rgb_optical_frame"

_TOPICS = {
    "kinect2/qhd/camera_info": CameraInfo,
    "kinect2/qhd/image_color": Image,
    "kinect2/qhd/image_depth_rect": Image,
    "kinect2/hd/camera_info": CameraInfo,
    "kinect2/hd/image_color": Image,
    "kinect2/sd/points": PointCloud2,
    settings.COMPRESSED_COLOR: CompressedImage,
    settings.COMPRESSED_DEPTH: CompressedImage,
    settings.RAW_BODIES: Skeletons,
}


class FrameTopics:
    def __init__(self, node: JackyNode) -> None:
        self._clock = node.get_clock()
        self._publishers = {topic: node.create_publisher(kind, topic, OUT) for topic, kind in _TOPICS.items()}

    @property
    def only_compressed(self) -> bool:
        """Whether pictures are taken in that form alone, as a robot's are."""
        taken = (topic for topic, publisher in self._publishers.items() if publisher.get_subscription_count())
        return {_TOPICS[topic] for topic in taken} - {CameraInfo, Skeletons} == {CompressedImage}

    def publish(self, content: Frame | list[Body], *, compressed: bool = True) -> None:
        """Everything gets one stamp, from this machine's clock."""
        stamp = self._clock.now().to_msg()
        link, optical = (Header(stamp=stamp, frame_id=frame) for frame in (settings.LINK, OPTICAL_FRAME))
        if not isinstance(content, Frame):
            self._offer(settings.RAW_BODIES, lambda: messages.skeletons(content, link))
            return
        qhd = content.at_width(QHD_WIDTH)
        self._offer("kinect2/qhd/camera_info", lambda: messages.camera_info(qhd.lens, optical))
        self._offer("kinect2/qhd/image_color", lambda: messages.image(qhd.colour, optical))
        if (depth := qhd.depth) is not None:
            self._offer("kinect2/qhd/image_depth_rect", lambda: messages.image(depth, optical))
            self._offer("kinect2/sd/points", lambda: messages.cloud(qhd.cloud(), link))
        if compressed:
            self._offer(settings.COMPRESSED_COLOR, lambda: messages.jpeg(qhd.colour, optical))
        if compressed and depth is not None:
            self._offer(settings.COMPRESSED_DEPTH, lambda: messages.png(qhd.at_width(SD_WIDTH).depth, optical))
        hd = Frame(content.colour, None, content.lens)
        self._offer("kinect2/hd/camera_info", lambda: messages.camera_info(hd.at_width(HD_WIDTH).lens, optical))
        self._offer("kinect2/hd/image_color", lambda: messages.image(hd.at_width(HD_WIDTH).colour, optical))

    def _offer(self, topic: str, make: Callable[[], Any]) -> None:
        if self._publishers[topic].get_subscription_count():
            self._publishers[topic].publish(make())
