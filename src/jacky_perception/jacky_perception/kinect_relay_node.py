"""Stands in for a robot's kinect node: compressed frames cross the network, and are published here as usual."""

import importlib
from typing import Any

from jacky_common.lan import LINK
from jacky_common.node import run
from jacky_common.relay import RelayNode
from jacky_perception import settings


class KinectRelayNode(RelayNode):
    """It stays light, and advertises no camera, until a robot does."""

    def __init__(self) -> None:
        super().__init__("kinect", settings.KINECT_NODE)
        self._reception: Any = None
        self.create_timer(0.5, self._attend)

    def close(self) -> None:
        super().close()
        if self._reception:
            self._reception.close()

    def _attend(self) -> None:
        if not self._reception and self.count_publishers(f"{LINK}/{settings.COMPRESSED_COLOR}"):
            self._reception = importlib.import_module("jacky_perception.reception").Reception(self)
        elif self._reception and not self._reception.watch.alive:
            raise RuntimeError("The thread that unpacks the robot's frames has died.")


def main() -> None:
    run(KinectRelayNode, images=True)


if __name__ == "__main__":
    main()
