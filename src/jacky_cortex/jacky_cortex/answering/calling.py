"""A turn's tool calls. Each runs at most once."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from jacky_common.tools import Call, Outcome, Receipt
from jacky_cortex.answering.steps import MAX_CALLS, named
from jacky_cortex.chat import ToolCall
from jacky_cortex.turn import Surroundings, Turn


class Calling:
    def __init__(self, turn: Turn, world: Surroundings, language: str) -> None:
        self._turn = turn
        self._world = world
        self._language = language
        self._made: list[ToolCall] = []
        self._asked_about: list[Mapping[str, Any]] = []  # as the model wrote them; a receipt may spell them otherwise

    def perform(self, call: ToolCall, *, confirmed: bool = False) -> Receipt | None:
        turn = self._turn
        if call in self._made or len(turn.receipts) >= MAX_CALLS:
            return None
        turn.control.proceed()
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

    def read(self, tool: str, key: str) -> Any:
        """One value of the state that a read-only tool returns."""
        if any(not offered.changes_world for offered in named(self._turn.tools, [tool])):
            self.perform(ToolCall(tool, {}))
        return next((r.state.get(key) for r in self._turn.receipts if r.tool == tool and r.ok), None)

    def allow_reads_again(self) -> None:
        read = {receipt.tool for receipt in self._turn.receipts if not receipt.changes_world}
        self._made = [call for call in self._made if call.name not in read]

    @property
    def _next_id(self) -> str:
        return f"{self._turn.id}-{len(self._turn.receipts)}"

    def _put_off(self, call: ToolCall) -> Receipt | None:
        """A change waits for an earlier call on the same object that asked first: a restart closes, and then opens."""
        changes = any(tool.changes_world for tool in named(self._turn.tools, [call.name]))
        if changes and call.arguments and call.arguments in self._asked_about:
            return Receipt(tool=call.name, arguments=call.arguments, outcome=Outcome.UNCONFIRMED, call_id=self._next_id)
        return None

    def _carried(self, call: ToolCall) -> Receipt | None:
        """The receipt of this same call, if it ran before the user went on with the sentence."""
        turn = self._turn
        needed = [name for tool in named(turn.tools, [call.name]) for name in tool.parameters.get("required", ())]
        for receipt in turn.carried:
            same = all(str(receipt.arguments.get(n)).lower() == str(call.arguments.get(n)).lower() for n in needed)
            if receipt.tool == call.name and same:
                turn.carried.remove(receipt)
                return receipt
        return None
