"""Tools, calls and receipts to and from their messages. Malformed JSON raises `ValueError`."""

import json
from typing import Any

from jacky_msgs import msg, srv
from pydantic_core import from_json, to_json

from jacky_common.files.paths import OWNER
from jacky_common.tools import Call, Example, Outcome, Receipt, Tool, Undo, Withheld, arguments_schema

UNDO = "x-undo"
"""The key in a receipt's `state` under which its `undo` travels, as `{"tool": .., "arguments": {..}}`."""


def tool_to_msg(tool: Tool) -> msg.Tool:
    return msg.Tool(
        name=tool.name,
        description=tool.description,
        parameters=json.dumps(tool.parameters),
        changes_world=tool.changes_world,
        for_guests=tool.for_guests,
        verbs=list(tool.verbs),
        objects=list(tool.objects),
        states=list(tool.states),
        examples=[to_json(vars(example)).decode() for example in tool.examples],
    )


def tool_from_msg(message: msg.Tool) -> Tool:
    examples = map(_object, message.examples)
    return Tool(
        name=message.name,
        description=message.description,
        parameters=_object(message.parameters) or arguments_schema(),
        changes_world=message.changes_world,
        for_guests=message.for_guests,
        verbs=tuple(message.verbs),
        objects=tuple(message.objects),
        states=tuple(message.states),
        examples=tuple(
            Example(str(e.get("request", "")), _mapping(e.get("arguments", {})), str(e.get("language", "")))
            for e in examples
        ),
    )


def withheld_to_msg(withheld: Withheld) -> msg.Withheld:
    return msg.Withheld(tool=tool_to_msg(withheld.tool), reasons=json.dumps(withheld.reasons))


def withheld_from_msg(message: msg.Withheld) -> Withheld:
    return Withheld(tool_from_msg(message.tool), {code: str(text) for code, text in _object(message.reasons).items()})


def receipt_to_msg(receipt: Receipt) -> msg.Receipt:
    state = {name: value for name, value in receipt.state.items() if name != UNDO}  # what a tool found orders no call
    return msg.Receipt(
        call_id=receipt.call_id,
        tool=receipt.tool,
        arguments=json.dumps(receipt.arguments),
        outcome=receipt.outcome.value,
        changes_world=receipt.changes_world,
        state=json.dumps(state | ({UNDO: vars(receipt.undo)} if receipt.undo else {})),
        summary=receipt.summary,
    )


def receipt_from_msg(message: msg.Receipt) -> Receipt:
    state = _object(message.state)
    undo = _mapping(state.pop(UNDO, {}))
    return Receipt(
        call_id=message.call_id,
        tool=message.tool,
        arguments=_object(message.arguments),
        outcome=Outcome(message.outcome or Outcome.UNKNOWN),
        changes_world=message.changes_world,
        state=state,
        summary=message.summary,
        undo=Undo(str(undo.get("tool", "")), _mapping(undo.get("arguments", {}))) if undo else None,
    )


def call_to_request(call: Call) -> srv.CallTool.Request:
    return srv.CallTool.Request(
        call_id=call.call_id,
        tool=call.tool,
        arguments=json.dumps(call.arguments),
        workspace=call.workspace,
        language=call.language,
        request=call.request,
        confirmed=call.confirmed,
    )


def call_from_request(request: srv.CallTool.Request) -> Call:
    return Call(
        call_id=request.call_id,
        tool=request.tool,
        arguments=_object(request.arguments),
        workspace=request.workspace or OWNER,
        language=request.language or "en",
        request=request.request,
        confirmed=request.confirmed,
    )


def wish_record(message: msg.Wish) -> dict[str, Any]:
    """One part of a turn's plan, as JSON shows it."""
    record = {name: getattr(message, name) for name in message.get_fields_and_field_types()}
    values = {name: _object(record[name]) for name in ("arguments", "sources")}
    return record | values | {"confidence": round(message.confidence, 3)}


def _object(text: str) -> dict[str, Any]:
    return _mapping(from_json(text or "{}"))  # unlike `json`, it refuses deep nesting and half an escaped emoji


def _mapping(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("expected a JSON object")
    return value


def has_rung(turn: msg.Turn) -> bool:
    """Whether it told of a timer, an alarm, a reminder or an event whose time had come."""
    return bool(turn.said) and not turn.direct and any(receipt_from_msg(r).state.get("rang") for r in turn.receipts)
