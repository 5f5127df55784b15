"""What the recorder does with the owner's word on a failure, and with the night's wordings. Each may wait long."""

import json
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from jacky_msgs.srv import CallTool, MatchWordings, Plan
from rclpy.node import Node

from jacky_common import wordings
from jacky_common.errors import JackyError
from jacky_common.ros import calls, conversions
from jacky_common.tools import Call
from jacky_common.wordings import LEARN_TOOL, MAX_WORDS, Wording
from jacky_sim.recording import confirmed
from jacky_sim.recording.drafting import task_from_bag
from jacky_sim.replaying import proving
from jacky_sim.task import Expect

ANSWER_SECONDS = 120.0


class BagLessons:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._closed = threading.Event()
        self._plan: Any = node.create_client(Plan, "cortex/plan")
        self._match: Any = node.create_client(MatchWordings, "cortex/match_wordings")
        self._teach: Any = node.create_client(CallTool, "memory/call_tool")

    def close(self) -> None:
        self._closed.set()

    def calls_for(self, meant: str) -> list[Any]:
        return list(json.loads(self._answer(self._plan, Plan.Request(text=meant)).calls))

    def confirm(self, bag: Path, meant: str, wanted: list[Any]) -> str:
        """Make the bag a task, and its request a lesson. Returns a line on the lesson."""
        task = task_from_bag(bag)
        task = task.model_copy(update={"turns": task.turns[:1], "expect": Expect(like=meant if wanted else "")})
        confirmed.keep(bag.name, task)
        if len(words := task.turns[0].user) > MAX_WORDS:
            return "The request is too long to be learned as a wording."
        call = Call(
            tool=LEARN_TOOL, arguments={"words": words, "means": meant, "calls": wanted}, language=task.language
        )
        try:
            receipt = conversions.receipt_from_msg(self._answer(self._teach, conversions.call_to_request(call)).receipt)
        except JackyError:
            receipt = None
        return (
            receipt.summary if receipt and receipt.ok else "Nothing is learned from it while long-term memory is off."
        )

    def prove(self, before: str, after: str) -> proving.Proof:
        replay = partial(proving.replayed, self._node.get_namespace(), self._closed)
        return proving.prove(wordings.loads(before), wordings.loads(after), self._matches, replay)

    def _matches(self, given: Sequence[Wording], texts: Sequence[str]) -> list[tuple[Wording, ...]]:
        request = MatchWordings.Request(wordings=wordings.dumps(given), texts=list(texts))
        return list(map(wordings.loads, self._answer(self._match, request).matches))

    def _answer(self, client: Any, request: Any) -> Any:
        return calls.answer(client, request, ANSWER_SECONDS, self._node)
