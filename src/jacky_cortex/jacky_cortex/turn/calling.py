"""A turn's tool calls. Each change runs at most once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from jacky_common.tools import Call, Outcome, Receipt
from jacky_cortex.backends.chat import ToolCall
from jacky_cortex.turn.turn import OtherNodes, Turn

MAX_CALLS = 16
"""Each of a plan's wishes may read a level first."""


class Calling:
    def __init__(self, turn: Turn, world: OtherNodes, language: str) -> None:
        self._turn = turn
        self._world = world
        self._language = language
        self._made: list[ToolCall] = []
        self._asked_about: list[Mapping[str, Any]] = []  # as they were planned; a receipt may spell them otherwise

    def perform(self, call: ToolCall, *, confirmed: bool = False) -> Receipt | None:
        turn = self._turn
        if call in self._made or len(turn.receipts) >= MAX_CALLS:
            return None
        turn.control.proceed()
        if self._changes(call):
            self._made.append(call)
        receipt = (
            self._carried(call)
            or self._put_off(call)
            or self._world.call(
                Call(
                    tool=call.name,
                    arguments=call.arguments,
                    call_id=self._next_id,
                    workspace=turn.workspace,
                    language=self._language,
                    request=turn.request,
                    confirmed=confirmed,
                )
            )
        )
        if receipt.outcome is Outcome.UNCONFIRMED:
            self._asked_about.append(call.arguments)
        state = dict(receipt.state)
        turn.picture = str(state.pop("picture", turn.picture))
        turn.receipts.append(receipt := replace(receipt, state=state))
        self._world.progress(turn)
        return receipt

    def take_back_outdated(self, calls: Sequence[ToolCall]) -> None:
        """The rest of a sentence may change a value of its first part: "a timer for an hour", "and a half"."""
        turn = self._turn
        for receipt in reversed(turn.carried.copy()):
            rivals = [call for call in calls if call.name == receipt.tool]
            undo = receipt.undo if receipt.undo and receipt.undo.tool != receipt.tool else None  # or it is set anew
            if undo and rivals and not any(self._is_of(receipt, call) for call in rivals):
                turn.carried.remove(receipt)
                turn.receipts.append(receipt)
                self.perform(ToolCall(undo.tool, undo.arguments))

    def read(self, tool: str, key: str) -> Any:
        """One value of the state that a read-only tool returns."""
        if any(offered.name == tool and not offered.changes_world for offered in self._turn.toolbox.offered):
            receipt = self.perform(ToolCall(tool, {}))
            return receipt.state.get(key) if receipt and receipt.ok else None
        return None

    def _changes(self, call: ToolCall) -> bool:
        tool = self._turn.toolbox.get(call.name)
        return tool is not None and tool.changes_world

    @property
    def _next_id(self) -> str:
        return f"{self._turn.id}-{len(self._turn.receipts)}"

    def _put_off(self, call: ToolCall) -> Receipt | None:
        """A change waits for an earlier call on the same object that asked first: a restart closes, and then opens."""
        if self._changes(call) and call.arguments and call.arguments in self._asked_about:
            return Receipt(tool=call.name, arguments=call.arguments, outcome=Outcome.UNCONFIRMED, call_id=self._next_id)
        return None

    def _carried(self, call: ToolCall) -> Receipt | None:
        """The receipt of this same call, if it ran before the user went on with the sentence."""
        if receipt := next((receipt for receipt in self._turn.carried if self._is_of(receipt, call)), None):
            self._turn.carried.remove(receipt)
        return receipt

    def _is_of(self, receipt: Receipt, call: ToolCall) -> bool:
        needed = tool.parameters.get("required", ()) if (tool := self._turn.toolbox.get(call.name)) else ()
        same = all(str(receipt.arguments.get(n)).lower() == str(call.arguments.get(n)).lower() for n in needed)
        return receipt.tool == call.name and same
