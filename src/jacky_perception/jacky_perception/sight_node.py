"""What the kinect and bodies nodes share: they know when to yield to the voice."""

from collections.abc import Iterable

from jacky_msgs.msg import Floor, Speech, Spoken, Transcript
from rclpy.qos import QoSProfile, ReliabilityPolicy

from jacky_common import qos
from jacky_common.node import JackyNode
from jacky_common.settings import AnySetting
from jacky_perception.settings import YIELD_TO_VOICE
from jacky_perception.talk import Talk

OUT = QoSProfile(depth=2, reliability=ReliabilityPolicy.RELIABLE)
"""Reliable, so that viewers of either kind match; shallow, because a frame is megabytes and soon worthless."""
IN = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


class SightNode(JackyNode):
    def __init__(self, name: str, known: Iterable[AnySetting]) -> None:
        super().__init__(name, known)
        self.talk = Talk()

    def follow_talk(self) -> None:
        self.create_subscription(Floor, "audio/floor", self._on_floor, qos.STREAM)
        self.create_subscription(Transcript, "transcript", self._on_transcript, qos.STREAM)
        self.create_subscription(Speech, "speech", self._on_speech, qos.STREAM)
        self.create_subscription(Spoken, "spoken", self._on_spoken, qos.STREAM)

    def yielding(self) -> bool:
        return self.settings[YIELD_TO_VOICE] and self.talk.going_on

    def _on_floor(self, floor: Floor) -> None:
        if floor.state != Floor.FREE:
            self.talk.user_speaks()

    def _on_transcript(self, transcript: Transcript) -> None:
        self.talk.reply_is_due() if transcript.kind == Transcript.FINAL else self.talk.user_speaks()

    def _on_speech(self, speech: Speech) -> None:
        if not speech.cancelled:
            self.talk.reply_goes_on(speech.turn_id)
        if speech.last and not (speech.aloud and self.count_publishers("spoken")):
            self.talk.reply_ends(speech.turn_id)

    def _on_spoken(self, spoken: Spoken) -> None:
        (self.talk.reply_ends if spoken.last else self.talk.reply_goes_on)(spoken.turn_id)
