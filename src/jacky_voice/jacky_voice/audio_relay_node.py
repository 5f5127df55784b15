"""Stands in for a robot's audio node: sound goes to the link from here, and no word of text does."""

import time
from dataclasses import asdict

from jacky_msgs.msg import Floor, Mic, Played, Sound
from std_msgs.msg import Bool, String

from jacky_common.link.lan import LINK
from jacky_common.link.relay import RelayNode
from jacky_common.node import run
from jacky_common.ros import qos
from jacky_voice import pcm, settings
from jacky_voice.audio.playback import Progress
from jacky_voice.link.relay_end import RelayEnd
from jacky_voice.link.session import PING_SECONDS
from jacky_voice.qos import FRAMES, NEWEST


class AudioRelayNode(RelayNode):
    def __init__(self) -> None:
        super().__init__("audio", settings.AUDIO)
        self._frames = self.create_publisher(Mic, "audio/mic", FRAMES)
        self._played = self.create_publisher(Played, "audio/played", qos.STREAM)
        self._audible = self.create_publisher(Bool, "audio/audible", qos.STATE)
        self._sounds = self.create_publisher(Sound, f"{LINK}/audio/out", qos.STREAM)
        self._pings = self.create_publisher(String, f"{LINK}/audio/ping", NEWEST)
        floors = self.create_publisher(Floor, f"{LINK}/audio/floor", qos.STREAM)
        self._link = RelayEnd(lambda progress: self._played.publish(Played(**asdict(progress))), time.time)
        self._has_loudspeaker = False
        self._was_audible: bool | None = None
        self.create_subscription(Floor, "audio/floor", floors.publish, qos.STREAM)
        self.create_subscription(Sound, "audio/out", self._on_sound, qos.STREAM)
        self.create_subscription(Mic, f"{LINK}/audio/mic", self._on_frame, FRAMES)
        self.create_subscription(Played, f"{LINK}/audio/played", self._on_played, qos.STREAM)
        self.create_subscription(Bool, f"{LINK}/audio/audible", self._on_audible, qos.STATE)
        self.create_subscription(String, f"{LINK}/audio/pong", self._on_pong, NEWEST)
        self.create_timer(PING_SECONDS, self._ping)

    def _ping(self) -> None:
        self._link.tend(time.monotonic())
        self._pings.publish(String(data=self._link.session))
        if (audible := self._link.linked and self._has_loudspeaker) != self._was_audible:
            self._was_audible = audible
            self._audible.publish(Bool(data=audible))

    def _on_pong(self, pong: String) -> None:
        self.note_presence()
        self._link.answered(pong.data, time.monotonic())

    def _on_audible(self, audible: Bool) -> None:
        self._has_loudspeaker = audible.data

    def _on_frame(self, mic: Mic) -> None:
        if self._link.linked and len(mic.samples) == pcm.FRAME:
            mic.time = time.time()  # the robot's clock may say anything
            self._frames.publish(mic)

    def _on_sound(self, sound: Sound) -> None:
        if tag := self._link.send(sound.turn_id):
            sound.turn_id = tag
            self._sounds.publish(sound)

    def _on_played(self, played: Played) -> None:
        self._link.played(Progress(played.turn_id, played.samples, played.began, played.last, played.interrupted))


def main() -> None:
    run(AudioRelayNode)


if __name__ == "__main__":
    main()
