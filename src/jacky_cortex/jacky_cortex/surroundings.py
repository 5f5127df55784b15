"""A turn's surroundings, over ROS."""

from collections.abc import Callable
from typing import Any

from jacky_msgs.srv import Remind

from jacky_common import calls
from jacky_common.node import JackyNode
from jacky_common.tools import Call, Receipt, Tool
from jacky_cortex.prompting import Reminder
from jacky_cortex.providers import Providers
from jacky_cortex.speech_link import SpeechLink
from jacky_cortex.turn import Held, Surroundings, Turn

REMIND_SECONDS = 2.0


class GraphSurroundings(Surroundings):
    def __init__(self, node: JackyNode, progress: Callable[[Turn], None]) -> None:
        self._providers = Providers(node)
        self._speech = SpeechLink(node)
        self._memory: Any = node.create_client(Remind, "memory/remind")
        self._progress = progress

    def tools(self, workspace: str) -> tuple[Tool, ...]:
        return self._providers.tools(workspace)

    def call(self, call: Call) -> Receipt:
        return self._providers.call(call)

    def remind(self, workspace: str, request: str, max_bytes: int) -> Reminder:
        if not self._memory.service_is_ready():
            return Reminder()
        asked = Remind.Request(workspace=workspace, request=request, max_bytes=max_bytes)
        try:
            response = calls.call(self._memory, asked, REMIND_SECONDS)
        except (ConnectionError, TimeoutError):
            return Reminder()
        return Reminder(response.facts, tuple(response.memories))

    def progress(self, turn: Turn) -> None:
        self._progress(turn)

    def offer(self, turn: Turn, sentence: str) -> Held | None:
        return self._speech.offer(turn, sentence)

    def conclude(self, turn: Turn) -> str:
        return self._speech.conclude(turn)
