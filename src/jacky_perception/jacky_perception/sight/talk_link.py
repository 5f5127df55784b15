"""Follows the conversation for the bodies node, and tells the camera when to yield to it."""

from jacky_msgs.msg import Floor, Speech, Spoken, Transcript
from std_msgs.msg import Bool

from jacky_common.node import JackyNode
from jacky_common.ros import qos
from jacky_perception import settings
from jacky_perception.camera.qos import OUT
from jacky_perception.sight.talk import Talk

REPEAT_SECONDS = 0.5


class TalkLink:
    def __init__(self, node: JackyNode) -> None:
        self.talk = Talk()
        self._node = node
        self._told = False
        self._camera = node.create_publisher(Bool, settings.YIELD, OUT)
        node.create_subscription(Floor, "audio/floor", self._on_floor, qos.STREAM)
        node.create_subscription(Transcript, "transcript", self._on_transcript, qos.STREAM)
        node.create_subscription(Speech, "speech", self._on_speech, qos.STREAM)
        node.create_subscription(Spoken, "spoken", self._on_spoken, qos.STREAM)
        node.create_timer(REPEAT_SECONDS, lambda: self._tell(again=True))

    def yielding(self) -> bool:
        return self._node.settings[settings.YIELD_TO_VOICE] and self.talk.going_on

    def _tell(self, *, again: bool = False) -> None:
        if (yielding := self.yielding()) != self._told or (again and yielding):
            self._told = yielding
            self._camera.publish(Bool(data=yielding))

    def _on_floor(self, floor: Floor) -> None:
        if floor.state != Floor.FREE:
            self.talk.user_speaks()
        self._tell()

    def _on_transcript(self, transcript: Transcript) -> None:
        self.talk.reply_is_due() if transcript.kind == Transcript.FINAL else self.talk.user_speaks()
        self._tell()

    def _on_speech(self, speech: Speech) -> None:
        if not speech.cancelled:
            self.talk.reply_goes_on(speech.turn_id)
        if speech.last and not (speech.aloud and self._node.count_publishers("spoken")):
            self.talk.reply_ends(speech.turn_id)
        self._tell()

    def _on_spoken(self, spoken: Spoken) -> None:
        (self.talk.reply_ends if spoken.last else self.talk.reply_goes_on)(spoken.turn_id)
        self._tell()
