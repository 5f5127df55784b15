"""Publishes a source's frames under iai_kinect2's names, from a thread of its own."""

import threading
import time
from collections.abc import Callable
from typing import Any

from jacky_msgs.msg import Skeletons
from sensor_msgs.msg import CameraInfo, Image, PointCloud2
from std_msgs.msg import Header

from jacky_common.errors import JackyError
from jacky_perception import messages, settings
from jacky_perception.frames import HD_WIDTH, QHD_WIDTH, Frame
from jacky_perception.sight_node import OUT, SightNode
from jacky_perception.skeleton import Body
from jacky_perception.sources.choice import source_for
from jacky_perception.sources.protocol import Source

OPTICAL_FRAME = "kinect2_rgb_optical_frame"
RETRY_SECONDS = 2.0
YIELDING_SECONDS = 0.3  # between frames

_TOPICS = {
    "qhd/camera_info": CameraInfo,
    "qhd/image_color": Image,
    "qhd/image_depth_rect": Image,
    "hd/camera_info": CameraInfo,
    "hd/image_color": Image,
    "sd/points": PointCloud2,
    "bodies": Skeletons,
}


class Capture:
    def __init__(self, node: SightNode) -> None:
        self._node = node
        self._publishers = {name: node.create_publisher(kind, f"kinect2/{name}", OUT) for name, kind in _TOPICS.items()}
        self._source: Source | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    def stalled(self) -> bool:
        return not self._thread.is_alive() or (self._source is not None and self._source.stalled())

    def close(self) -> None:
        if not self.stalled():  # stopping a device that is gone can hang
            self._stopping.set()
            self._thread.join(RETRY_SECONDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            if not self._node.settings[settings.ALLOW_CAMERA]:
                self._node.recover("camera")
                self._node.ready = True
                self._stopping.wait(0.2)
                continue
            if source := self._opened():
                try:
                    self._stream(source)
                except JackyError as error:
                    self._node.fail("recording", str(error))
                    self._stopping.wait(RETRY_SECONDS)
                source.close()
            else:
                self._stopping.wait(RETRY_SECONDS)

    def _opened(self) -> Source | None:
        node = self._node
        try:
            self._source = self._source or source_for(node.settings)
            self._source.open()
        except JackyError as error:
            (node.warn if node.settings[settings.KINECT] == "device" else node.fail)("camera", str(error))
            return None
        finally:
            node.ready = True
        node.recover("camera")
        return self._source

    def _stream(self, source: Source) -> None:
        published = 0.0
        while not self._stopping.is_set() and self._node.settings[settings.ALLOW_CAMERA]:
            resting = self._node.yielding() and time.monotonic() - published < YIELDING_SECONDS
            if (content := source.read(wanted=not resting)) is not None:
                published = time.monotonic()
                self._publish(content)

    def _publish(self, content: Frame | list[Body]) -> None:
        stamp = self._node.get_clock().now().to_msg()
        link, optical = (Header(stamp=stamp, frame_id=frame) for frame in (settings.LINK, OPTICAL_FRAME))
        if not isinstance(content, Frame):
            self._offer("bodies", lambda: messages.skeletons(content, link))
            return
        qhd = content.at_width(QHD_WIDTH)
        self._offer("qhd/camera_info", lambda: messages.camera_info(qhd.lens, optical))
        self._offer("qhd/image_color", lambda: messages.image(qhd.colour, optical))
        if (depth := qhd.depth) is not None:
            self._offer("qhd/image_depth_rect", lambda: messages.image(depth, optical))
            self._offer("sd/points", lambda: messages.cloud(qhd.cloud(), link))
        hd = Frame(content.colour, None, content.lens)
        self._offer("hd/camera_info", lambda: messages.camera_info(hd.at_width(HD_WIDTH).lens, optical))
        self._offer("hd/image_color", lambda: messages.image(hd.at_width(HD_WIDTH).colour, optical))

    def _offer(self, topic: str, make: Callable[[], Any]) -> None:
        """A message is made only while someone subscribes."""
        if self._publishers[topic].get_subscription_count():
            self._publishers[topic].publish(make())
