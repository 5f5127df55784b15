"""Turns a failure bag into a task."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from jacky_common.errors import JackyError
from jacky_common.ros import conversions
from jacky_common.tools import Receipt
from jacky_sim.recording import bags
from jacky_sim.task import Task, as_task
from jacky_tools.pc.catalog import ALL_TOOLS, TOOLS

_PC_TOOLS = [tool.name for tool in ALL_TOOLS]
_FAULTS = {"refused": "error", "no_player": "error", "no_answer": "hang", "no_sign": "hang", "no_change": "no_effect"}
"""Causes that lie in the PC. The others, such as an app that is not installed, follow from its state."""

_INSTRUCTIONS = """\
# Drafted from a failure bag. Until it is confirmed, this task can fail but never pass.
# 1. Under `expect`, write the state that should have come of the turns; all other state must stay as it was.
# 2. Set `confirmed: true`.
# It holds your words and memories, and forgetting does not reach it.
"""


def task_from_bag(path: Path) -> Task:
    bag = bags.read(path)
    try:
        return as_task(_content(bag), path)
    except (ValueError, AttributeError, TypeError) as error:
        raise JackyError(f"{path} is damaged: {error}") from None


def as_draft(task: Task) -> str:
    content = {"format": task.format, "confirmed": False, "turns": [], "expect": {}}
    content |= task.model_dump(mode="json", exclude_defaults=True)
    return _INSTRUCTIONS + yaml.safe_dump(
        content, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120
    )


def _content(bag: bags.Bag) -> dict[str, Any]:
    first = [turn.turn_id for turn in bag.turns].index(bag.failure.turn_id)
    history, turns = bag.turns[:first], bag.turns[first:]
    receipts = [receipt for turn in turns for receipt in _receipts(turn)]
    tools = [conversions.tool_from_msg(tool) for tool in bag.failure.tools]
    start = json.loads(bag.failure.pc_state or "{}")
    if not start:
        start["without"] = [own.name for own in TOOLS if all(tool.name != own.name for tool in tools)]
    for receipt in receipts:
        if receipt.ok and receipt.tool == "read_note" and receipt.state.get("title") in start.get("notes", ()):
            start["notes"][receipt.state["title"]] = receipt.state["text"]
    if start.get("volume", 0) > 100:  # a sound server can amplify
        start["volume"] = 100
    return {
        "confirmed": False,
        "description": " ".join(filter(None, (f"{bag.failure.reason}.", bag.failure.note, f"Said: {turns[-1].said}"))),
        "language": bag.failure.language or "en",
        "turns": [{"user": turn.request, "memories": list(turn.memories)} for turn in turns],
        "faults": _faults(receipts),
        "history": [
            {"user": turn.request, "said": turn.said, "receipts": list(map(_answer, _receipts(turn)))}
            for turn in history
        ],
        "facts": turns[0].facts,
        "tools": [tool for tool in tools if tool.name not in _PC_TOOLS],
        "answers": [_answer(receipt) for receipt in receipts if receipt.tool not in _PC_TOOLS],
        "start": start,
    }


def _receipts(turn: Any) -> list[Receipt]:
    return [conversions.receipt_from_msg(receipt) for receipt in turn.receipts]


def _answer(receipt: Receipt) -> dict[str, Any]:
    return {name: value for name, value in vars(receipt).items() if name != "call_id"}


def _faults(receipts: Sequence[Receipt]) -> list[dict[str, Any]]:
    faults = []
    for tool in _PC_TOOLS:
        calls = [receipt for receipt in receipts if receipt.tool == tool]
        # The cortex's own receipt for a provider that never answered names no cause.
        causes = [call.state.get("cause", "no_answer" if call.outcome == "unknown" else "") for call in calls]
        if struck := [(call, _FAULTS[cause]) for call, cause in zip(calls, causes, strict=True) if cause in _FAULTS]:
            call, kind = struck[0]
            error = call.state["error"] if kind == "error" else None
            faults.append({"tool": tool, "kind": kind, "error": error, "times": len(struck) if calls[-1].ok else None})
    return faults
