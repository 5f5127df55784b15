"""The cortex's `generate` action, as memory's judge."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jacky_msgs.action import Generate
from rclpy.node import Node

from jacky_common.ros import calls, peers
from jacky_common.ros.goals import GoalClient
from jacky_memory.asking.questions import Question
from jacky_memory.refusals import Code, Refusal

ACCEPT_SECONDS = 10
ANSWER_SECONDS = 900
"""The job pauses for as long as turns are live."""
_RESULTS = "generate/_action/get_result"


class CortexJudge:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._client: Any = GoalClient(node, Generate, "generate")

    def is_there(self) -> bool:
        return bool(self._client.server_is_ready())

    def ask(self, question: Question, wanted: Callable[[], bool]) -> str:
        goal = Generate.Goal(
            messages=json.dumps(question.messages),
            schema=json.dumps(question.schema) if question.schema else "",
            options=list(question.options),
            max_tokens=question.max_tokens,
        )
        cortex = peers.servers(self._node, _RESULTS)  # a respawned one knows nothing of the job
        try:
            handle = calls.outcome(self._client.send_goal_async(goal), ACCEPT_SECONDS)
        except TimeoutError:
            raise Refusal("the cortex did not answer.", Code.UNAVAILABLE) from None
        if not handle.accepted:
            raise Refusal("the cortex refused the job.", Code.UNAVAILABLE)
        finished = handle.get_result_async()
        for _ in range(2 * ANSWER_SECONDS):
            if not wanted() or not cortex & peers.servers(self._node, _RESULTS):
                break
            with suppress(TimeoutError):
                result = calls.outcome(finished, 0.5).result
                if result.error_code == Generate.Result.CANCELLED:  # a forgetting cancels every workspace's jobs
                    return self.ask(question, wanted) if wanted() else ""
                if result.error_code in (Generate.Result.BUSY, Generate.Result.NO_MODEL):
                    raise Refusal(result.error_msg, Code.UNAVAILABLE)
                if not result.text and not result.error_code:
                    break  # the cortex no longer knows the job
                return str(result.text)
        handle.cancel_goal_async()
        if wanted():
            raise Refusal("the cortex did not finish the job.", Code.UNAVAILABLE)
        return ""
