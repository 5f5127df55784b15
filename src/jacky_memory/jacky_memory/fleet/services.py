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
class Caller:
    robot: str  # empty with no token
    workspace: str


@dataclass(frozen=True)
class Service:
    name: str
    kind: Any
    perform: Callable[[Memory, Caller, Any], Fields]
    writes: bool = False
    adds: bool = False

    def answer(self, memory: Memory, request: Any, *, robot: bool) -> Fields:
        caller = Caller("", request.workspace)
        if robot or request.token:
            caller = Caller(*tokens.admitted(request.token, request.workspace, writes=self.writes))
            if self.adds:
                check_quota(caller.workspace, memory.settings)
        return self.perform(memory, caller, request)


def _remember(memory: Memory, caller: Caller, request: Any) -> Fields:
    return {
        "ids": [
            fact.id for fact in memory.remember(caller.workspace, request.text, request.category, robot=caller.robot)
        ]
    }


def _record(memory: Memory, caller: Caller, request: Any) -> Fields:
    time = moment(request.time) if request.time else None
    return {"id": memory.record(caller.workspace, request.text, request.speaker, time, request.id, robot=caller.robot)}


def _recall(memory: Memory, caller: Caller, request: Any) -> Fields:
    hits = memory.search(caller.workspace, request.query, request.k or 10, request.kind)
    return {"hits": [msg.Hit(**vars(hit)) for hit in hits]}


def _forget(memory: Memory, caller: Caller, request: Any) -> Fields:
    return vars(memory.forget(caller.workspace, key=request.id, about=request.about, everything=request.all))


SERVICES = (
    Service("remember", srv.Remember, _remember, writes=True, adds=True),
    Service("record", srv.Record, _record, writes=True, adds=True),
    Service("recall", srv.Recall, _recall),
    Service("forget", srv.Forget, _forget, writes=True),
)
