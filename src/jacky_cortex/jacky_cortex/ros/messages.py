"""A turn and its plan as messages."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from jacky_msgs import msg

from jacky_common import wordings
from jacky_common.ros import conversions
from jacky_cortex.turn.turn import LONGEST_REQUEST, Turn
from jacky_cortex.understanding.plan import Kind, Plan, Topic, Wish

LONGEST_SOURCE = 64  # characters


def plan_to_msg(plan: Plan) -> list[msg.Wish]:
    return [
        msg.Wish(
            words=wish.words,
            kind=wish.kind.value,
            about=str(wish.about or ""),
            tool=wish.tool,
            arguments=json.dumps(wish.arguments),
            sources=json.dumps(wish.sources),
            says=wish.says,
            decided_by=wish.decided_by.value,
            confidence=float(wish.confidence),
        )
        for wish in plan
    ]


def plan_from_msg(wishes: Iterable[msg.Wish]) -> Plan:
    """As much of it as the guard reads."""
    return tuple(
        Wish(
            words=wish.words,
            kind=Kind(wish.kind),
            about=Topic(wish.about) if wish.about else None,
            tool=wish.tool,
            arguments=conversions.wish_record(wish)["arguments"],
            says=wish.says,
        )
        for wish in wishes
    )


def for_the_guard(turn: Turn) -> dict[str, Any]:
    """The fields that `Draft` and `CheckClaims` share. With a plan, the guard has no use for the tools' examples."""
    return {
        "request": turn.request,
        "before": turn.before,
        "plan": plan_to_msg(turn.plan),
        "receipts": [conversions.receipt_to_msg(receipt) for receipt in turn.receipts],
        "earlier": [conversions.receipt_to_msg(receipt) for receipt in turn.earlier],
        "tools": [conversions.tool_to_msg(replace(tool, examples=())) for tool in turn.toolbox.offered],
        "notes": turn.notes,
    }


def turn_to_msg(turn: Turn) -> msg.Turn:
    names = {"turn_id": turn.id, "workspace": turn.workspace}
    return msg.Turn(
        **names,
        epoch=turn.epoch,
        transcript_id=turn.transcript_id,
        speaker=turn.speaker[:LONGEST_SOURCE],
        direct=turn.direct,
        source=turn.source[:LONGEST_SOURCE],
        request=turn.request[:LONGEST_REQUEST],
        said=turn.said,
        interrupted=turn.control.cancelled,
        held=[msg.Verdict(**names, seq=held.seq, text=held.text, held=True, reason=held.reason) for held in turn.held],
        plan=plan_to_msg(turn.plan),
        lessons=wordings.dumps(turn.lessons) if turn.lessons else "",
        receipts=[conversions.receipt_to_msg(receipt) for receipt in turn.receipts],
        facts=turn.reminder.facts,
        memories=list(turn.reminder.memories),
        model_output=turn.model_output,
        timeline=[msg.Mark(name=name, time=time) for name, time in sorted(turn.timeline.items(), key=lambda m: m[1])],
        error_code=int(turn.fault),
        error_msg=turn.error,
    )
