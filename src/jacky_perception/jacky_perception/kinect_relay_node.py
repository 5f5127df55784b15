"""Stands in for a robot's kinect node: compressed frames cross the network, and are published here as usual."""

from typing import Any

from jacky_common.link.lan import LINK
from jacky_common.link.relay import RelayNode
from jacky_common.node import run
from jacky_perception import settings


class KinectRelayNode(RelayNode):
    """It stays light, and advertises no camera, until a robot does."""

    def __init__(self) -> None:
        super().__init__("kinect", settings.KINECT_NODE)
        self._robot_frames: Any = None
        self.create_timer(0.5, self._attend)

    def close(self) -> None:
        super().close()
        if self._robot_frames:
            self._robot_frames.close()

    def _attend(self) -> None:
        if not self._robot_frames and self.count_publishers(f"{LINK}/{settings.COMPRESSED_COLOR}"):
            from jacky_perception.camera.robot_frames import RobotFrames  # noqa: PLC0415  (it loads OpenCV)

            self._robot_frames = RobotFrames(self)
        elif self._robot_frames and not self._robot_frames.watch.alive:
            raise RuntimeError("The thread that unpacks the robot's frames has died.")


def main() -> None:
    run(KinectRelayNode, images=True)


if __name__ == "__main__":
    main()
