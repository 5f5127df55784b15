"""The services by which others ask what words would be read as. They call no tool."""

import json
from collections.abc import Callable

from jacky_msgs.srv import MatchWordings, Plan

from jacky_common import wordings
from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode
from jacky_cortex.conversation.turn_queue import TurnQueue
from jacky_cortex.turn.turn import LONGEST_REQUEST, Turn
from jacky_cortex.understanding.planner import Planner
from jacky_cortex.understanding.teaching import meant_by

MAX_TEXTS = 5_000


class PlanningServices:
    def __init__(self, node: JackyNode, queue: TurnQueue, planner: Callable[[], Planner]) -> None:
        self._node, self._queue, self._planner = node, queue, planner
        self._worker = WorkerThread("wordings")
        node.create_service(Plan, "~/plan", self._plan, callback_group=node.concurrent)
        node.create_service(MatchWordings, "~/match_wordings", self._match, callback_group=node.concurrent)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _plan(self, request: Plan.Request, response: Plan.Response) -> Plan.Response:
        turn = await self._node.result_of(self._queue.submit(Turn(text=request.text, aloud=False, only_plans=True)))
        if turn.fault:
            response.error_msg = turn.error
        elif (meant := meant_by(turn.text, turn.plan)) is None:
            response.error_msg = "Jacky knows no tool for those words either. Say it as a plain request."
        else:
            response.calls = json.dumps(wordings.calls_as_json(meant))
        return response

    async def _match(self, request: MatchWordings.Request, response: MatchWordings.Response) -> MatchWordings.Response:
        def matches() -> list[str]:
            if len(request.texts) > MAX_TEXTS or not self._node.ready:
                raise JackyError(f"The cortex is still starting, or was given more than {MAX_TEXTS:,} texts.")
            texts = (text[:LONGEST_REQUEST] for text in request.texts)
            return list(map(wordings.dumps, self._planner().matches(wordings.loads(request.wordings), texts)))

        try:
            response.matches = await self._node.offload(self._worker, matches)
        except JackyError as error:
            response.error_msg = str(error)
        except ValueError:
            response.error_msg = "The wordings are no JSON list of wordings."
        return response
