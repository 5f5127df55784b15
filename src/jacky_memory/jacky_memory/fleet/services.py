"""The four public services: from a request's fields to memory, and back to a response's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from jacky_msgs import msg, srv

from jacky_memory.fleet import tokens
from jacky_memory.fleet.quota import check_quota
from jacky_memory.store.records import moment

if TYPE_CHECKING:  # the gateway's two processes need only the table
    from jacky_memory.memory import Memory

Fields = dict[str, Any]

FOR_ROBOTS = "memory/fleet"
"""Where the gateway's calls arrive. There every call needs a token, so a robot can never pass for the owner."""


@dataclass(frozen=True)
class Service:
    name: str
    kind: Any
    perform: Callable[[Memory, str, Any], Fields]
    writes: bool = False
    adds: bool = False

    def answer(self, memory: Memory, request: Any, *, robot: bool) -> Fields:
        workspace = request.workspace
        if robot or request.token:
            workspace = tokens.admitted(request.token, workspace, writes=self.writes)
            if self.adds:
                check_quota(workspace, memory.settings)
        return self.perform(memory, workspace, request)


def _remember(memory: Memory, workspace: str, request: Any) -> Fields:
    return {"ids": [fact.id for fact in memory.remember(workspace, request.text, request.category)]}


def _record(memory: Memory, workspace: str, request: Any) -> Fields:
    time = moment(request.time) if request.time else None
    return {"id": memory.record(workspace, request.text, request.speaker, time, request.id)}


def _recall(memory: Memory, workspace: str, request: Any) -> Fields:
    hits = memory.search(workspace, request.query, request.k or 10, request.kind)
    return {"hits": [msg.Hit(**vars(hit)) for hit in hits]}


def _forget(memory: Memory, workspace: str, request: Any) -> Fields:
    return vars(memory.forget(workspace, key=request.id, about=request.about, everything=request.all))


SERVICES = (
    Service("remember", srv.Remember, _remember, writes=True, adds=True),
    Service("record", srv.Record, _record, writes=True, adds=True),
    Service("recall", srv.Recall, _recall),
    Service("forget", srv.Forget, _forget, writes=True),
)
