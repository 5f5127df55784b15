"""The kinect node of a robot, whose bodies node is on another machine."""

from jacky_common import lan
from jacky_common.node import run
from jacky_perception.kinect_node import KinectNode, starting_anew_when_stalled


class RobotKinectNode(KinectNode):
    def __init__(self) -> None:
        super().__init__()
        lan.face(self)


def main() -> None:
    with starting_anew_when_stalled():
        run(RobotKinectNode, lan=True)


if __name__ == "__main__":
    main()
