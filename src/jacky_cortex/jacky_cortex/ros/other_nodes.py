"""A turn's surroundings, over ROS."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

from jacky_msgs.srv import CheckClaims, Remind, Weigh

from jacky_common import wordings
from jacky_common.node import JackyNode
from jacky_common.ros import calls
from jacky_common.tools import Call, Receipt
from jacky_cortex.ros.messages import for_the_guard
from jacky_cortex.ros.providers import Providers
from jacky_cortex.ros.silence import Silence
from jacky_cortex.ros.speech_link import SpeechLink
from jacky_cortex.turn.prompting import Reminder
from jacky_cortex.turn.turn import Held, OtherNodes, Turn
from jacky_cortex.understanding.context import Toolbox

SERVICE_SECONDS = 2.0


class RosNodes(OtherNodes):
    def __init__(self, node: JackyNode, progress: Callable[[Turn], None]) -> None:
        self.memory_is_on: bool | None = None
        """As memory last said, if it ever has."""
        self._node = node
        self._silent = Silence(node)
        self._providers = Providers(node, self._silent)
        self._speech = SpeechLink(node, self._silent)
        self._remind: Any = node.create_client(Remind, "memory/remind")
        self._weigh: Any = node.create_client(Weigh, "memory/weigh")
        self._check: Any = node.create_client(CheckClaims, "guard/check")
        self._progress = progress

    def tools(self, workspace: str) -> Toolbox:
        return self._providers.tools(workspace)

    def call(self, call: Call) -> Receipt:
        return self._providers.call(call)

    def remind(self, workspace: str, request: str, max_bytes: int) -> Reminder:
        told = self._answer(self._remind, Remind.Request(workspace=workspace, request=request, max_bytes=max_bytes))
        if told is None:
            return Reminder()
        self.memory_is_on = told.enabled
        return Reminder(
            told.facts,
            tuple(told.memories),
            told.self_description,
            told.tone,
            told.reaction_trust,
            tuple(told.story),
            wordings.loads(told.wordings),
        )

    def weigh(self, turn: Turn, replies: Sequence[str]) -> Sequence[float]:
        weighed = self._answer(
            self._weigh, Weigh.Request(workspace=turn.workspace, request=turn.request, replies=replies)
        )
        return list(weighed.welcome) if weighed and len(weighed.welcome) == len(replies) else []

    def would_pass(self, turn: Turn, reply: str) -> bool:
        verdict = self._answer(self._check, CheckClaims.Request(reply=reply, **for_the_guard(turn)))
        return verdict is not None and not verdict.held

    def progress(self, turn: Turn) -> None:
        self._progress(turn)

    def offer(self, turn: Turn, sentence: str) -> Held | None:
        return self._speech.offer(turn, sentence)

    def await_sound(self, turn: Turn) -> None:
        self._speech.await_sound(turn)

    def conclude(self, turn: Turn) -> str:
        return self._speech.conclude(turn)

    def _answer(self, client: Any, request: Any) -> Any:
        """None if the service is absent or late: a turn goes on without it."""
        with contextlib.suppress(ConnectionError, TimeoutError):
            if client.service_is_ready() and client.srv_name.split("/")[-2] not in self._silent:
                return calls.call(client, request, SERVICE_SECONDS, self._node)
        return None
