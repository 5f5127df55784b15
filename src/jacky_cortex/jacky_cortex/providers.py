"""Finds the tools on offer and calls them, each call with a deadline."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

import jsonschema
from jacky_msgs.srv import CallTool, ListTools

from jacky_common import calls, conversions
from jacky_common.node import JackyNode
from jacky_common.paths import OWNER
from jacky_common.tools import Call, Outcome, Receipt, Tool
from jacky_cortex.phrases import phrases

LIST_SECONDS = 1.0
FIRST_LIST_SECONDS = 5.0  # with no earlier list to fall back on, and discovery still under way
CALL_SECONDS = 15.0


class Providers:
    """The nodes of this namespace that offer tools, as they come and go."""

    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._clients: dict[str, Any] = {}
        self._listed: dict[str, list[Tool]] = {}

    def tools(self, workspace: str) -> tuple[Tool, ...]:
        self._listed = {name: self._list(name) for name in calls.nodes_offering(self._node, "list_tools")}
        by_name = {tool.name: tool for tools in reversed(self._listed.values()) for tool in tools}
        offered = (tool for tool in by_name.values() if tool.for_guests or workspace == OWNER)
        return tuple(sorted(offered, key=lambda tool: tool.name))  # a fixed order keeps the prompt's head cached

    def call(self, call: Call) -> Receipt:
        words = phrases(call.language)
        offers = ((name, tool) for name, tools in self._listed.items() for tool in tools if tool.name == call.tool)
        provider, tool = next(offers, ("", None))
        if tool is None:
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

    def _list(self, provider: str) -> list[Tool]:
        self._client(CallTool, f"{provider}/call_tool")  # made early, so that it is matched by the first call
        seconds = LIST_SECONDS if provider in self._listed else FIRST_LIST_SECONDS
        try:
            client = self._client(ListTools, f"{provider}/list_tools")
            response = calls.call(client, ListTools.Request(), seconds, self._node)
            return [_usable(conversions.tool_from_msg(tool)) for tool in response.tools]
        except (ConnectionError, TimeoutError):
            return self._listed.get(provider, [])
        except ValueError as error:
            self._node.warn(provider, f"The tools of {provider} are left out, since their JSON is wrong: {error}.")
            return []

    def _client(self, kind: Any, name: str) -> Any:
        if name not in self._clients:
            self._clients[name] = self._node.create_client(kind, name)
        return self._clients[name]


def _usable(tool: Tool) -> Tool:
    if fault := _schema_fault(json.dumps(tool.parameters)):
        raise ValueError(f"the schema of {tool.name}: {fault}")
    return tool


@lru_cache(256)
def _schema_fault(schema: str) -> str:
    parameters = json.loads(schema)
    try:
        jsonschema.Draft202012Validator.check_schema(parameters)
    except jsonschema.SchemaError as error:
        return error.message
    described = all(isinstance(each, dict) for each in parameters.get("properties", {}).values())
    return "" if described else "each property must be an object"
