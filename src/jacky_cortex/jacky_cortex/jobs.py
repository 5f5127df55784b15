"""The `generate` action: background jobs for the loaded model, and a backend that borrows another Jacky's."""

import json
import queue
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from jacky_msgs.action import Generate
from pydantic import TypeAdapter
from rclpy.action import ActionClient, ActionServer, CancelResponse

from jacky_common import calls
from jacky_common.errors import JackyError
from jacky_common.node import JackyNode
from jacky_common.tools import Tool
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.wire import chat_messages, message_from
from jacky_cortex.chat import Prompt
from jacky_cortex.control import CancelledError, Control

MAX_JOBS = 16
LONGEST_GOAL = 400_000  # characters
RESULT_SECONDS = 10
"""How long an action server keeps a finished result, with its text, for a client that asks late."""

_TOOLS = TypeAdapter(tuple[Tool, ...])


class Jobs:
    def __init__(self, node: JackyNode, model: Callable[[], LanguageModel], idle: threading.Event) -> None:
        self._node = node
        self._live_model = model
        self._model: LanguageModel | None = None
        self._idle = idle
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="jobs")
        self._controls: dict[bytes, Control] = {}
        self._server: Any = ActionServer(
            node,
            Generate,
            "generate",
            self._execute,
            cancel_callback=self._cancel,
            callback_group=node.concurrent,
            result_timeout=RESULT_SECONDS,
        )

    def forget(self) -> None:
        if self._model:
            self._worker.submit(self._model.forget)

    def close(self) -> None:
        for control in self._controls.values():
            control.cancel()
        self._worker.shutdown(cancel_futures=True)

    async def _execute(self, goal: Any) -> Generate.Result:
        key = bytes(goal.goal_id.uuid)
        if len(self._controls) >= MAX_JOBS:
            result = Generate.Result(error_code=Generate.Result.BUSY, error_msg=f"{MAX_JOBS} jobs are already waiting.")
        else:
            control = self._controls[key] = Control(self._idle)
            result = await self._node.offload(self._worker, self._generate, goal, control)
            del self._controls[key]
        if goal.is_cancel_requested:
            goal.canceled()
        elif result.error_code:
            goal.abort()
        else:
            goal.succeed()
        return result

    def _cancel(self, goal: Any) -> CancelResponse:
        if control := self._controls.get(bytes(goal.goal_id.uuid)):
            control.cancel()
        return CancelResponse.ACCEPT

    def _generate(self, goal: Any, control: Control) -> Generate.Result:
        result = Generate.Result()
        fault = Generate.Result.NO_MODEL
        try:
            self._model = self._model or self._live_model().for_background()
            fault = Generate.Result.BAD_REQUEST
            for piece in self._model.stream(_prompt(goal.request), control):
                result.text += piece
                goal.publish_feedback(Generate.Feedback(piece=piece))
        except CancelledError:
            pass
        except JackyError as error:
            result.error_code, result.error_msg = fault, str(error)
        return result


class BorrowedModel(LanguageModel):
    """The model that the Jacky in another namespace has loaded."""

    def __init__(self, node: JackyNode, namespace: str, *, context_tokens: int, small: bool) -> None:
        self._namespace = namespace
        self._client: Any = ActionClient(node, Generate, f"{namespace.rstrip('/')}/generate")
        self.context_tokens = context_tokens
        self.small = small

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        gone = JackyError(f"No Jacky in {self._namespace} answers, so there is no model to borrow.")
        pieces: queue.SimpleQueue[str] = queue.SimpleQueue()
        try:
            if not self._client.wait_for_server(10):
                raise gone
            sent = self._client.send_goal_async(_goal(prompt), lambda update: pieces.put(update.feedback.piece))
            handle = calls.outcome(sent, 10)
        except TimeoutError:
            raise gone from None
        finished = handle.get_result_async()
        text = ""
        try:
            while not finished.done():
                control.sleep(0.02)
                if not self._client.server_is_ready():
                    raise gone
                while not pieces.empty():
                    text += (piece := pieces.get())
                    yield piece
        finally:
            if not finished.done():
                handle.cancel_goal_async()
        result = finished.result().result
        if result.error_code:
            raise JackyError(result.error_msg)
        yield result.text[len(text) :]  # the result can overtake the last pieces


def _goal(prompt: Prompt) -> Generate.Goal:
    return Generate.Goal(
        messages=json.dumps(chat_messages(prompt)),
        schema=json.dumps(prompt.schema) if prompt.schema else "",
        tools=_TOOLS.dump_json(prompt.tools).decode(),
        optional=_TOOLS.dump_json(prompt.optional).decode(),
        required=[_TOOLS.dump_json(tools).decode() for tools in prompt.required],
        max_tokens=prompt.max_tokens,
        temperature=prompt.temperature,
        seed=prompt.seed,
    )


def _prompt(goal: Generate.Goal) -> Prompt:
    if sum(map(len, (goal.messages, goal.schema, goal.tools, goal.optional, *goal.required))) > LONGEST_GOAL:
        raise JackyError(f"The goal has more than {LONGEST_GOAL:,} characters.")
    try:
        records = json.loads(goal.messages)
        system = records.pop(0)["content"].strip() if records[0]["role"] == "system" else ""
        return Prompt(
            system=system,
            messages=tuple(map(message_from, records)),
            schema=dict(json.loads(goal.schema)) if goal.schema else None,
            tools=_TOOLS.validate_json(goal.tools or "[]"),
            optional=_TOOLS.validate_json(goal.optional or "[]"),
            required=tuple(map(_TOOLS.validate_json, goal.required)),
            max_tokens=goal.max_tokens or Prompt.max_tokens,
            temperature=goal.temperature,
            seed=goal.seed,
        )
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise JackyError(f"The goal's JSON is not as `Generate` describes: {str(error).splitlines()[0]}") from error
