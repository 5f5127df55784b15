"""The `generate` action: background jobs for the loaded model."""

import json
import threading
from collections.abc import Callable
from typing import Any

from jacky_msgs.action import Generate
from rclpy.action import ActionServer, CancelResponse

from jacky_common.errors import JackyError, whereabouts
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode
from jacky_common.ros import qos
from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.control import PATIENCE, CancelledError, Control
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.wire import TOOL_LIST, message_from

MAX_JOBS = 16
LONGEST_GOAL = 400_000  # characters
RESULT_SECONDS = 10
"""How long an action server keeps a finished result, with its text, for a client that asks late."""


class Jobs:
    def __init__(self, node: JackyNode, model: Callable[[], LanguageModel], idle: threading.Event) -> None:
        self._node = node
        self._live_model = model
        self._models: dict[bool, LanguageModel] = {}
        """By whether it is for planning."""
        self._idle = idle
        self._worker = WorkerThread("jobs", PATIENCE)
        self._controls: dict[bytes, Control] = {}
        self._server: Any = ActionServer(
            node,
            Generate,
            "generate",
            self._execute,
            cancel_callback=self._cancel,
            callback_group=node.concurrent,
            result_timeout=RESULT_SECONDS,
            goal_service_qos_profile=qos.STREAM,  # the default keeps ten, and drops the rest of a burst in silence
            result_service_qos_profile=qos.STREAM,
        )

    def forget(self) -> None:
        """Any job may hold forgotten text, so all are given up."""
        for control in self._controls.values():
            control.cancel()
        for model in list(self._models.values()):
            self._worker.submit(model.forget)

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
            asked = goal.request
            if asked.planning not in self._models:
                model = self._live_model()
                self._models[asked.planning] = (
                    model.for_planning(live=False) if asked.planning else model.for_background()
                )
            model, fault = self._models[asked.planning], Generate.Result.BAD_REQUEST
            if asked.options:
                result.text = json.dumps(model.choose(_prompt(asked), list(asked.options), control))
            for piece in () if asked.options else model.stream(_prompt(asked), control):
                result.text += piece
                goal.publish_feedback(Generate.Feedback(piece=piece))
        except CancelledError:
            result = Generate.Result(error_code=Generate.Result.CANCELLED, error_msg="The job was cancelled.")
        except JackyError as error:
            result.error_code, result.error_msg = fault, str(error)
        except Exception as error:  # noqa: BLE001  (no goal may end the node)
            result.error_code, result.error_msg = fault, f"The job failed with {whereabouts(error)}."
        return result


def _prompt(goal: Generate.Goal) -> Prompt:
    if (
        sum(map(len, (goal.messages, goal.schema, goal.tools, goal.optional, *goal.required, *goal.options)))
        > LONGEST_GOAL
    ):
        raise JackyError(f"The goal has more than {LONGEST_GOAL:,} characters.")
    try:
        records = json.loads(goal.messages)
        system = records.pop(0)["content"].strip() if records[0]["role"] == "system" else ""
        return Prompt(
            system=system,
            messages=tuple(map(message_from, records)),
            head_messages=max((at for at, record in enumerate(records[:-1], 1) if record.get("cache")), default=0),
            schema=dict(json.loads(goal.schema)) if goal.schema else None,
            tools=TOOL_LIST.validate_json(goal.tools or "[]"),
            optional=TOOL_LIST.validate_json(goal.optional or "[]"),
            required=tuple(map(TOOL_LIST.validate_json, goal.required)),
            planning=goal.planning,
            max_tokens=goal.max_tokens or Prompt.max_tokens,
            temperature=goal.temperature,
            seed=goal.seed,
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise JackyError(f"The goal's JSON is not as `Generate` describes: {str(error).splitlines()[0]}") from error
