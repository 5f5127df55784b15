"""The audio node of a robot, whose listener and speaker are on another machine."""

import time

from jacky_msgs.msg import Sound
from std_msgs.msg import String

from jacky_common.node import run
from jacky_voice.audio_node import AudioNode
from jacky_voice.link.robot_end import RobotEnd
from jacky_voice.link.session import PING_SECONDS
from jacky_voice.qos import NEWEST


class RobotAudioNode(AudioNode):
    def __init__(self) -> None:
        super().__init__()
        self._link = RobotEnd(self.playback)
        self._pongs = self.create_publisher(String, "audio/pong", NEWEST)
        self.create_subscription(String, "audio/ping", self._on_ping, NEWEST)
        self.create_timer(PING_SECONDS, lambda: self._link.tend(time.monotonic()))

    def on_sound(self, sound: Sound) -> None:
        if self._link.admits(sound.turn_id, time.monotonic()):
            super().on_sound(sound)

    def _on_ping(self, ping: String) -> None:
        if self._link.pinged(ping.data, time.monotonic()):
            self._pongs.publish(ping)


def main() -> None:
    run(RobotAudioNode)


if __name__ == "__main__":
    main()
