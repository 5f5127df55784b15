"""The bodies node: skeletons from any driver's colour and depth, and the sight tools."""

from collections.abc import Sequence
from typing import Any

from jacky_msgs.msg import Skeletons
from rclpy.exceptions import InvalidTopicNameException
from rclpy.validate_topic_name import validate_topic_name

from jacky_common.errors import JackyError
from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.tools import Call, Outcome, Receipt, Tool, Withheld
from jacky_perception import settings
from jacky_perception.camera.qos import OUT
from jacky_perception.sight.catalog import TOOLS
from jacky_perception.sight.language import language, languages
from jacky_perception.sight.talk_link import TalkLink


class BodiesNode(JackyNode):
    """It stays light, and offers no tool, until something advertises a camera."""

    def __init__(self) -> None:
        super().__init__("bodies", settings.BODIES_NODE)
        for topic in (settings.COLOR_TOPIC, settings.DEPTH_TOPIC, settings.INFO_TOPIC):
            try:
                validate_topic_name(self.settings[topic])
            except InvalidTopicNameException:
                raise JackyError(f"{topic.name} must be a topic's name, not {self.settings[topic][:60]!r}.") from None
        self._skeletons = self.create_publisher(Skeletons, "skeletons", OUT)
        self._seeing: Any = None
        self._talk: TalkLink | None = None
        """Made once there is a camera, and for good: when that goes missing, the tools say so."""
        offer_tools(self, self._tools, self._perform, withheld=self._withheld)
        self.create_timer(0.5, self._attend)

    def on_setting(self, name: str) -> None:
        self._attend()

    def close(self) -> None:
        if self._seeing:
            self._seeing.close()
            self._seeing = None

    def _attend(self) -> None:
        topics = (self.settings[settings.COLOR_TOPIC], settings.RAW_BODIES)
        if not self._talk and any(self.count_publishers(self.resolve_topic_name(topic)) for topic in topics):
            self._talk = TalkLink(self)
        if not self.settings[settings.ALLOW_CAMERA]:
            self.close()
        elif self._talk and not self._seeing:
            from jacky_perception.sight.seeing import Seeing  # noqa: PLC0415  (it loads OpenCV)

            self._seeing = Seeing(self, self._talk, self._skeletons)
        elif self._seeing and not self._seeing.watch.alive:
            raise RuntimeError("The thread that finds skeletons has died.")

    def _tools(self) -> Sequence[Tool]:
        return TOOLS if self._seeing else ()

    def _withheld(self) -> Sequence[Withheld]:
        phrase = "no_camera" if self.settings[settings.ALLOW_CAMERA] else "camera_off"
        reasons = {code: language.say(phrase) for code, language in languages().items()}
        return () if self._seeing else [Withheld(tool, reasons) for tool in TOOLS]

    def _perform(self, call: Call) -> Receipt:
        if not (seeing := self._seeing):
            return call.receipt(Outcome.FAILED, language(call.language).say("no_camera"))
        receipt: Receipt = seeing.answer(call)
        return receipt


def main() -> None:
    run(BodiesNode, images=True)


if __name__ == "__main__":
    main()
