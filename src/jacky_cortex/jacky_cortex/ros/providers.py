"""Finds the tools on offer and calls them, each call with a deadline."""

import json
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jacky_msgs.srv import CallTool, ListTools

from jacky_common.files.paths import OWNER
from jacky_common.node import JackyNode
from jacky_common.ros import calls, conversions
from jacky_common.settings import LANGUAGE
from jacky_common.tool_schema import schema_fault
from jacky_common.tools import Call, Outcome, Receipt, Tool, Withheld
from jacky_cortex.phrases import phrases
from jacky_cortex.understanding.context import Toolbox

LIST_SECONDS = 1.0
FIRST_LIST_SECONDS = 5.0  # with no earlier list to fall back on, and discovery still under way
CALL_SECONDS = 15.0


@dataclass(frozen=True)
class _Listing:
    response: Any = None
    tools: Sequence[Tool] = ()
    withheld: Sequence[Withheld] = ()
    running: Sequence[Receipt] = ()


class Providers:
    """The nodes of this namespace that offer tools, as they come and go."""

    def __init__(self, node: JackyNode, silent: Container[str]) -> None:
        self._silent = silent
        self._node = node
        self._clients: dict[str, Any] = {}
        self._listed: dict[str, _Listing] = {}

    def tools(self, workspace: str) -> Toolbox:
        offering = calls.nodes_offering(self._node, "list_tools")
        self._listed = {name: self._list(name) for name in offering if name not in self._silent}
        listings = list(reversed(self._listed.values()))  # of two tools with one name, the first provider's counts
        offered = {tool.name: tool for listing in listings for tool in listing.tools}
        withheld = {each.tool.name: each for listing in listings for each in listing.withheld}
        known = {name: each.tool for name, each in withheld.items()} | offered
        reasons = {name: each.reasons for name, each in withheld.items() if name not in offered}
        if workspace != OWNER:
            refusal = {code: phrases(code).owners_only for code in LANGUAGE.choices}
            reasons |= {name: refusal for name, tool in known.items() if not tool.for_guests}
        running = tuple(receipt for listing in listings for receipt in listing.running)
        return Toolbox(tuple(known[name] for name in sorted(known)), reasons, running)

    def call(self, call: Call) -> Receipt:
        words = phrases(call.language)
        offers = (
            (name, tool) for name, listing in self._listed.items() for tool in listing.tools if tool.name == call.tool
        )
        provider, tool = next(offers, ("", None))
        if tool is None or provider in self._silent:
            return call.receipt(Outcome.FAILED, words.unreachable)
        try:
            client = self._client(CallTool, f"{provider}/call_tool")
            response = calls.call(client, conversions.call_to_request(call), CALL_SECONDS, self._node)
            receipt = conversions.receipt_from_msg(response.receipt)
        except ConnectionError:
            receipt = call.receipt(Outcome.FAILED, words.unreachable)
        except (TimeoutError, ValueError):
            receipt = call.receipt(Outcome.UNKNOWN, words.unknown)
        return replace(receipt, tool=call.tool, call_id=call.call_id, changes_world=tool.changes_world)

    def _list(self, provider: str) -> _Listing:
        self._client(CallTool, f"{provider}/call_tool")  # made early, so that it is matched by the first call
        seconds = LIST_SECONDS if provider in self._listed else FIRST_LIST_SECONDS
        try:
            client = self._client(ListTools, f"{provider}/list_tools")
            response = calls.call(client, ListTools.Request(), seconds, self._node)
            running, response.running = [conversions.receipt_from_msg(each) for each in response.running], []
            if (known := self._listed.get(provider)) and known.response == response:
                return replace(known, running=running)  # thousands of examples are not read again for each turn
            tools = [_usable(conversions.tool_from_msg(tool)) for tool in response.tools]
            withheld = [conversions.withheld_from_msg(each) for each in response.withheld]
            return _Listing(response, tools, [replace(each, tool=_usable(each.tool)) for each in withheld], running)
        except (ConnectionError, TimeoutError):
            return replace(self._listed.get(provider, _Listing()), running=())
        except ValueError as error:
            self._node.warn(provider, f"The tools of {provider} are left out, since their JSON is wrong: {error}.")
            return _Listing()

    def _client(self, kind: Any, name: str) -> Any:
        if name not in self._clients:
            self._clients[name] = self._node.create_client(kind, name)
        return self._clients[name]


def _usable(tool: Tool) -> Tool:
    if fault := schema_fault(json.dumps(tool.parameters)):
        raise ValueError(f"the schema of {tool.name}: {fault}")
    return tool
