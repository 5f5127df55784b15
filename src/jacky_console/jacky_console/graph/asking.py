"""Typed turns, through the cortex's `ask` action."""

import contextlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from action_msgs.msg import GoalStatus
from jacky_msgs.action import Ask
from jacky_msgs.msg import Receipt, Turn

from jacky_common.errors import JackyError
from jacky_common.ros import calls, conversions
from jacky_console.graph.client import Client
from jacky_console.terminal import utterance

ACCEPT_SECONDS = 15.0
CHECK_SECONDS = 2.0
"""How often a turn under way is checked for a cortex that has died."""
CANCEL_SECONDS = 10.0

Progress = Callable[[str, Sequence[Receipt]], None]


class Asker:
    def __init__(self, client: Client, *, workspace: str = "", silent: bool = False) -> None:
        self._client = client
        self._workspace = workspace
        self._silent = silent
        self._action = client.action(Ask, "ask")

    def ask(self, text: str, progress: Progress = lambda turn_id, receipts: None) -> Turn:
        """The finished turn. Ctrl-C cancels it, and is raised again once the cortex has stopped."""
        goal = Ask.Goal(text=utterance.checked(text), workspace=self._workspace, silent=self._silent)
        self._client.wait_for_graph("cortex", "guard")
        try:
            if not self._action.wait_for_server(ACCEPT_SECONDS):
                raise TimeoutError
            sent = self._action.send_goal_async(
                goal, lambda news: progress(news.feedback.turn_id, news.feedback.receipts)
            )
            handle = calls.outcome(sent, ACCEPT_SECONDS)
        except TimeoutError:
            raise JackyError("The cortex did not take the message; it may be restarting. Say it again.") from None
        if not handle.accepted:
            raise JackyError("The cortex refused the message.")
        try:
            return self._result(handle)
        except (KeyboardInterrupt, SystemExit):
            handle.cancel_goal_async()
            with contextlib.suppress(TimeoutError):
                calls.outcome(handle.get_result_async(), CANCEL_SECONDS)
            raise

    def _result(self, handle: Any) -> Turn:
        while "cortex" in self._client.health():
            # Asking afresh is what reveals a respawned cortex: it answers at once that it does not know the goal.
            with contextlib.suppress(TimeoutError):
                answer = calls.outcome(handle.get_result_async(), CHECK_SECONDS)
                if answer.status == GoalStatus.STATUS_UNKNOWN:
                    break
                return answer.result.turn
        raise JackyError("The cortex stopped before it had answered. Anything that it had already done stays done.")


def record(turn: Turn) -> dict[str, Any]:
    """A turn as `--json` prints it. Timings are seconds from the first mark of the turn."""
    began = min((mark.time for mark in turn.timeline), default=0.0)
    return {
        "heard": turn.request,
        **({"speaker": turn.speaker or None, "workspace": turn.workspace} if turn.transcript_id else {}),
        "said": turn.said,
        "held": [verdict.text for verdict in turn.held],
        "receipts": [
            {
                "tool": receipt.tool,
                "arguments": json.loads(receipt.arguments or "{}"),
                "ok": receipt.outcome == Receipt.SUCCEEDED,
                "outcome": receipt.outcome,
                "state": json.loads(receipt.state or "{}"),
            }
            for receipt in turn.receipts
        ],
        "plan": [conversions.wish_record(wish) for wish in turn.plan],
        "timings": {mark.name: round(mark.time - began, 3) for mark in turn.timeline},
        "turn_id": turn.turn_id,
        "interrupted": turn.interrupted,
        **({"error": turn.error_msg} if turn.error_code else {}),
    }
