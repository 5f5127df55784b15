"""The kinect node: colour, depth, camera info and a point cloud, from the Kinect or from a stand-in for it."""

import os
from typing import Any

from jacky_common.node import JackyNode, run, start_anew
from jacky_perception import settings


class StalledError(Exception):
    """The camera has gone silent."""


class KinectNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("kinect", settings.KINECT_NODE)
        self._capture: Any = None
        if settings.has_source(self.settings):
            self.ready = False
            from jacky_perception.camera.capture import Capture  # noqa: PLC0415  (it loads OpenCV)

            self._capture = Capture(self)
            self.create_timer(0.5, self._notice_silence)
        elif settings.lacks_binding(self.settings) and self.settings[settings.ALLOW_CAMERA]:
            self.warn("camera", "No Kinect driver, so Jacky does not see. Run `make kinect`, or try kinect:=synthetic.")

    def close(self) -> None:
        if self._capture:
            self._capture.close()

    def _notice_silence(self) -> None:
        if self._capture.stalled():
            self.warn("camera", "The camera sends nothing. Check its cable, its power and the pipeline. Starting anew.")
            raise StalledError


def main() -> None:
    try:
        run(KinectNode, images=True)
    except StalledError:  # libfreenect2 cannot let go of a device that is gone, so this process becomes a new one
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        start_anew()


if __name__ == "__main__":
    main()
