"""The owner's connections at work: which of their tools are on offer, under which names, and the way of each call."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from jacky_common.errors import JackyError
from jacky_common.tools import Call, Outcome, Receipt, Tool, Withheld
from jacky_tools.connections import records
from jacky_tools.connections.line import Line
from jacky_tools.connections.records import Connection, Decision
from jacky_tools.connections.source import Offer, Source
from jacky_tools.connections.wording import in_each_language, say, spoken
from jacky_tools.pc.catalog import ALL_TOOLS

MAX_ALLOWED = 400
CONNECT_SECONDS = 100.0
"""A server that `npx` or `uvx` starts is downloaded first."""
REACH_SECONDS, CALL_SECONDS = 6.0, 13.0
"""To find a connection up, and for all of a call. The cortex waits 15 s."""

_RESERVED = frozenset(tool.name for tool in ALL_TOOLS)


@dataclass(frozen=True)
class Entry:
    connection: str
    name: str
    """As the cortex knows it."""
    offer: Offer
    decision: Decision

    @property
    def state(self) -> str:
        if not self.decision.allowed:
            return "off"
        if self.decision.digest != self.offer.digest:
            return "changed"
        return "asks first" if self.offer.asks and not self.decision.unasked else "allowed"

    @property
    def is_on(self) -> bool:
        return self.state in ("allowed", "asks first")

    @property
    def tool(self) -> Tool:
        """Without the arguments that the owner has fixed."""
        tool, fixed = self.offer.tool, self.decision.fixed
        properties = {key: each for key, each in tool.parameters.get("properties", {}).items() if key not in fixed}
        required = [key for key in tool.parameters.get("required", ()) if key not in fixed]
        parameters = {**tool.parameters, "properties": properties, "required": required}
        return replace(tool, name=self.name, parameters=parameters)


class Switchboard:
    """One thread changes it, and any may read it."""

    def __init__(self, open_source: Callable[[str, Connection], Source]) -> None:
        self._open = open_source
        self.fault = ""
        try:
            saved = records.load()
        except JackyError as error:
            saved, self.fault = {}, f"{error} No tool of it is used until that is mended and Jacky is restarted."
        self._held = {name: (each, Line(open_source(name, each))) for name, each in saved.items()}

    @property
    def lines(self) -> dict[str, Line]:
        return {name: line for name, (_, line) in self._held.items()}

    def entries(self) -> list[Entry]:
        found, taken = [], set(_RESERVED)
        for name, (connection, line) in self._held.items():
            for offer in line.offers:
                own = known = offer.tool.name
                while known in taken:
                    known = f"{re.sub(r'[^a-z0-9]+', '_', name.lower())}_{known}"
                taken.add(known)
                found.append(
                    Entry(name, known, offer, connection.decisions.get(own, Decision(allowed=connection.trusted)))
                )
        return found

    def tools(self) -> list[Tool]:
        return [entry.tool for entry in self.entries() if entry.is_on][:MAX_ALLOWED]

    def withheld(self) -> list[Withheld]:
        """A description that the owner has not allowed reaches no model."""
        return [
            Withheld(Tool(name=entry.name), in_each_language("changed"))
            if entry.offer.digest
            else Withheld(entry.tool, in_each_language("denied"))
            for entry in self.entries()
            if entry.state == "changed" or (entry.state == "off" and not entry.offer.digest)
        ]

    def running(self) -> list[Receipt]:
        return [receipt for line in self.lines.values() for receipt in line.source.running()]

    def halt(self) -> None:
        for line in self.lines.values():
            line.source.halt()

    def perform(self, call: Call) -> Receipt:
        began, entry = time.monotonic(), self._entry(call.tool)
        if entry and entry.state == "asks first" and not call.confirmed:
            deed = spoken(
                {entry.offer.tool.name: dict(call.arguments)}
                if call.arguments
                else entry.offer.tool.name.replace("_", " "),
                whole=True,
            )
            return call.receipt(Outcome.UNCONFIRMED, say(call.language, "whether", deed=deed, name=entry.connection))
        if not (entry and (line := self.lines.get(entry.connection))):
            return call.receipt(Outcome.FAILED, say(call.language, "denied"))
        if entry.offer.digest or line.trouble:  # its definition may have changed since the last look
            if not line.refresh(REACH_SECONDS):
                return call.receipt(Outcome.FAILED, say(call.language, "unreachable", name=entry.connection))
            if self._entry(call.tool) != entry:
                return call.receipt(Outcome.FAILED, say(call.language, "changed"))
        own = replace(call, tool=entry.offer.tool.name, arguments={**call.arguments, **entry.decision.fixed})
        receipt = line.source.perform(own, CALL_SECONDS - (time.monotonic() - began))
        if receipt.outcome is Outcome.UNKNOWN:
            line.refresh(0)
        return replace(receipt, tool=call.tool, arguments=call.arguments)

    def add(self, connections: Mapping[str, Connection]) -> dict[str, str]:
        """Only what can be reached is kept, in place of its namesake. Returns why each of the others is not."""
        self._check_writable()
        if len(self._held.keys() | connections.keys()) > records.MAX_CONNECTIONS:
            raise JackyError(f"Jacky keeps at most {records.MAX_CONNECTIONS} connections.")
        for name in connections.keys() & self._held.keys():
            if self._held[name][0].to.kind != connections[name].to.kind:
                raise JackyError(f"{name} is the name of another kind of connection. Remove that first.")
        lines = {name: Line(self._open(name, each)) for name, each in connections.items()}
        deadline, held, refused = time.monotonic() + CONNECT_SECONDS, dict(self._held), {}
        for name, line in lines.items():
            if not line.settle(deadline - time.monotonic()):
                refused[name] = line.trouble or f"It did not answer in {CONNECT_SECONDS:g} s."
                continue
            earlier = held[name][0].decisions if name in held else {}
            held[name] = connections[name].model_copy(update={"decisions": earlier}), line
        unused = [*self.lines.values(), *lines.values()]
        try:
            self._keep(held)
        finally:
            _close([line for line in unused if line not in self.lines.values()])
        return refused

    def remove(self, name: str) -> None:
        if name not in self._held:
            raise JackyError(f"Nothing is connected as {name[:60]!r}. `jacky tools list` shows what is.")
        line = self.lines[name]
        self._keep({other: each for other, each in self._held.items() if other != name})
        line.close()

    def decide(self, names: Sequence[str], *, allowed: bool, unasked: bool, fixed: Mapping[str, Any]) -> set[str]:
        """About tools, or all those of a connection. Returns the connections that it was about."""
        held, entries = dict(self._held), [entry for name in names for entry in self._named(name)]
        for key in fixed:
            if not any(key in entry.offer.tool.parameters.get("properties", {}) for entry in entries):
                raise JackyError(f"None of those tools has an argument {key[:60]!r}.")
        for entry in entries:
            schemas = entry.offer.tool.parameters.get("properties", {})
            own = {key: value for key, value in (entry.decision.fixed | dict(fixed)).items() if key in schemas}
            decision = Decision(
                allowed=allowed, digest=entry.offer.digest, unasked=unasked, fixed=own if allowed else {}
            )
            connection, line = held[entry.connection]
            decisions = connection.decisions | {entry.offer.tool.name: decision}
            held[entry.connection] = connection.model_copy(update={"decisions": decisions}), line
        if allowed and len({entry.name for entry in entries} | {tool.name for tool in self.tools()}) > MAX_ALLOWED:
            raise JackyError(f"At most {MAX_ALLOWED} tools can be allowed at once.")
        self._keep(held)
        return {entry.connection for entry in entries}

    def described(self) -> Iterator[dict[str, Any]]:
        """With no token in it."""
        entries = self.entries()
        for name, (connection, line) in self._held.items():
            tools = [
                {"name": entry.name, "state": entry.state, "description": entry.offer.tool.description}
                for entry in entries
                if entry.connection == name
            ]
            about = {"kind": connection.to.kind, "other_host": connection.other_host, "trouble": line.trouble}
            yield {"name": name, **about, "tools": tools}

    def refresh(self) -> None:
        with ThreadPoolExecutor(records.MAX_CONNECTIONS) as threads:
            threads.map(partial(Line.refresh, seconds=REACH_SECONDS), self.lines.values())

    def close(self) -> None:
        _close(list(self.lines.values()))

    def _entry(self, name: str) -> Entry | None:
        return next((entry for entry in self.entries() if entry.name == name and entry.is_on), None)

    def _named(self, name: str) -> list[Entry]:
        entries = self.entries()
        found = [entry for entry in entries if entry.connection == name] or [
            entry for entry in entries if name in (entry.name, f"{entry.connection}/{entry.offer.tool.name}")
        ]
        if not found and (line := self.lines.get(name)):
            raise JackyError(f"{name} offers no tool now. {line.trouble}".strip())
        if not found:
            raise JackyError(f"There is no connection or tool {name[:60]!r}. `jacky tools list` shows them.")
        return found

    def _keep(self, held: dict[str, tuple[Connection, Line]]) -> None:
        self._check_writable()
        records.save({name: connection for name, (connection, _) in held.items()})
        self._held = held

    def _check_writable(self) -> None:
        if self.fault:
            raise JackyError(self.fault)


def _close(lines: Sequence[Line]) -> None:
    """All at once, so that a robot's stop waits for no server's end."""
    with ThreadPoolExecutor(2 * records.MAX_CONNECTIONS) as threads:
        threads.map(Line.close, lines)
