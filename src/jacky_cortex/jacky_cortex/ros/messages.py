"""A turn and its plan as messages."""

import json
from dataclasses import replace

from jacky_msgs import msg

from jacky_common import conversions
from jacky_cortex.turn.turn import LONGEST_REQUEST, Turn
from jacky_cortex.understanding.plan import Plan

LONGEST_SOURCE = 64  # characters


def plan_to_msg(plan: Plan) -> list[msg.Wish]:
    return [
        msg.Wish(
            words=wish.words,
            kind=wish.kind.value,
            tool=wish.tool,
            arguments=json.dumps(wish.arguments),
            sources=json.dumps(wish.sources),
            says=wish.says,
            decided_by=wish.decided_by.value,
            confidence=float(wish.confidence),
        )
        for wish in plan
    ]


def tools_to_msg(turn: Turn) -> list[msg.Tool]:
    """For the guard, which has no use for their many examples."""
    return [conversions.tool_to_msg(replace(tool, examples=())) for tool in turn.toolbox.offered]


def turn_to_msg(turn: Turn) -> msg.Turn:
    names = {"turn_id": turn.id, "workspace": turn.workspace}
    return msg.Turn(
        **names,
        epoch=turn.epoch,
        transcript_id=turn.transcript_id,
        direct=turn.direct,
        source=turn.source[:LONGEST_SOURCE],
        request=turn.request[:LONGEST_REQUEST],
        said=turn.said,
        interrupted=turn.control.cancelled,
        held=[msg.Verdict(**names, seq=held.seq, text=held.text, held=True, reason=held.reason) for held in turn.held],
        plan=plan_to_msg(turn.plan),
        receipts=[conversions.receipt_to_msg(receipt) for receipt in turn.receipts],
        facts=turn.reminder.facts,
        memories=list(turn.reminder.memories),
        model_output=turn.model_output,
        timeline=[msg.Mark(name=name, time=time) for name, time in sorted(turn.timeline.items(), key=lambda m: m[1])],
        error_code=int(turn.fault),
        error_msg=turn.error,
    )
