"""A model that another Jacky has loaded, reached through its `generate` action."""

import json
from collections.abc import Generator, Mapping, Sequence
from typing import Any

from jacky_msgs.action import Generate

from jacky_common.errors import JackyError
from jacky_common.node import JackyNode
from jacky_common.ros import calls
from jacky_common.ros.goals import GoalClient
from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.wire import TOOL_LIST, chat_messages


class BorrowedModel(LanguageModel):
    def __init__(self, node: JackyNode, namespace: str, *, context_tokens: int, small: bool) -> None:
        self._namespace = namespace
        self._client: Any = GoalClient(node, Generate, f"{namespace.rstrip('/')}/generate")
        self.context_tokens = context_tokens
        self.small = small

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        yield self._result(_goal(prompt), control)  # not the feedback, of which ROS drops pieces on a busy machine

    def choose(self, prompt: Prompt, options: Sequence[str], control: Control) -> Mapping[str, float]:
        return dict(json.loads(self._result(_goal(prompt, options), control)))

    def _result(self, goal: Generate.Goal, control: Control) -> str:
        gone = JackyError(f"No Jacky in {self._namespace} answers, so there is no model to borrow.")
        try:
            if not self._client.wait_for_server(10):
                raise gone
            handle = calls.outcome(self._client.send_goal_async(goal), 10)
        except TimeoutError:
            raise gone from None
        finished = handle.get_result_async()
        try:
            while not finished.done():
                control.sleep(0.02)
                if not self._client.server_is_ready():
                    raise gone
        finally:
            if not finished.done():
                handle.cancel_goal_async()
        result = finished.result().result
        if result.error_code:
            raise JackyError(result.error_msg)
        return str(result.text)


def _goal(prompt: Prompt, options: Sequence[str] = ()) -> Generate.Goal:
    return Generate.Goal(
        messages=json.dumps(chat_messages(prompt)),
        schema=json.dumps(prompt.schema) if prompt.schema else "",
        tools=TOOL_LIST.dump_json(prompt.tools).decode(),
        optional=TOOL_LIST.dump_json(prompt.optional).decode(),
        required=[TOOL_LIST.dump_json(tools).decode() for tools in prompt.required],
        options=list(options),
        planning=prompt.planning,
        max_tokens=prompt.max_tokens,
        temperature=prompt.temperature,
        seed=prompt.seed,
    )
