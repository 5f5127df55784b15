"""Timers, the agenda and lists, by the same tools and under the same permissions as in a turn."""

import json
import uuid
from typing import Any, Literal

from fastapi import APIRouter
from jacky_msgs.srv import CallTool, Snapshot

from jacky_common.ros import conversions
from jacky_common.tools import Call, Receipt
from jacky_console.page.graph import Graph
from jacky_console.page.visitor import OWNER_ONLY, Body

SHOWN_LISTS = 20


class Change(Body):
    tool: Literal[
        "set_timer", "change_timer", "cancel_timer", "set_alarm", "set_reminder", "add_event", "cancel_entry",
        "write_note", "remove_items", "delete_note",
    ]  # fmt: skip
    arguments: dict[str, Any]
    confirmed: bool = False


def routes(graph: Graph) -> APIRouter:
    router = APIRouter(dependencies=OWNER_ONLY)

    async def perform(tool: str, arguments: dict[str, Any], *, confirmed: bool = False) -> Receipt:
        call = Call(tool=tool, arguments=arguments, confirmed=confirmed, call_id=f"page-{uuid.uuid4().hex}")
        answer = await graph.call("desktop", CallTool, "desktop/call_tool", conversions.call_to_request(call))
        return conversions.receipt_from_msg(answer.receipt)

    @router.get("/day")
    async def read() -> dict[str, Any]:
        state = json.loads((await graph.call("desktop", Snapshot, "desktop/snapshot", Snapshot.Request())).state)
        titles = list(state["notes"])
        found = [await perform("read_note", {"title": title}) for title in titles[:SHOWN_LISTS]]
        return {
            **{part: state.get(part, []) for part in ("timers", "agenda", "without", "time")},
            "lists": [{key: each.state[key] for key in ("title", "text")} for each in found if each.ok],
            "more_lists": len(titles[SHOWN_LISTS:]),
        }

    @router.post("/day")
    async def change(given: Change) -> dict[str, str]:
        receipt = await perform(given.tool, given.arguments, confirmed=given.confirmed)
        return {"outcome": receipt.outcome, "summary": receipt.summary}

    return router
