"""What a replay borrows from the running Jacky: its model, and the definitions of its tools."""

import contextlib
import sys
import time
from collections.abc import Iterator
from functools import cached_property

from jacky_msgs.srv import ListTools
from rcl_interfaces.srv import GetParameters

from jacky_common.node import JackyNode
from jacky_common.ros import calls, conversions
from jacky_common.tools import Tool
from jacky_sim.settings import NAMESPACE
from jacky_sim.settings import TOOLS as TOOL_SOURCE

DISCOVERY_SECONDS, ANSWER_SECONDS = 2.0, 15.0


class Lender:
    def __init__(self, node: JackyNode) -> None:
        self._node = node

    def tools(self) -> Iterator[Tool]:
        """Those of the running Jacky's providers."""
        if self._node.settings[TOOL_SOURCE] == "live" and (lender := self._namespace):
            time.sleep(DISCOVERY_SECONDS / 2)
            for name, space in self._node.get_node_names_and_namespaces():
                if space == lender and self._node.count_services(service := f"{lender.rstrip('/')}/{name}/list_tools"):
                    with contextlib.suppress(ConnectionError, TimeoutError, ValueError):
                        listed = calls.call(
                            self._node.create_client(ListTools, service), ListTools.Request(), ANSWER_SECONDS
                        )
                        yield from [conversions.tool_from_msg(tool) for tool in listed.tools]

    @cached_property
    def _namespace(self) -> str:
        """The namespace of the running Jacky; empty if there is none."""
        lender = "/" + self._node.settings[NAMESPACE].strip("/")
        deadline = time.monotonic() + DISCOVERY_SECONDS
        while ("cortex", lender) not in self._node.get_node_names_and_namespaces():
            if time.monotonic() > deadline:
                return ""
            time.sleep(0.05)
        return lender

    def model(self) -> str:
        """The model of a running Jacky, since a second copy of a large one would not fit."""
        if not (lender := self._namespace):
            return ""
        client = self._node.create_client(GetParameters, f"{lender}/cortex/get_parameters")
        with contextlib.suppress(ConnectionError, TimeoutError):
            (model,) = calls.call(client, GetParameters.Request(names=["model"]), ANSWER_SECONDS).values
            if model.string_value.endswith((".yaml", ".yml")):  # a script takes no room, and decides what is called
                return str(model.string_value)
        print(f"Borrowing the model of the Jacky in {lender}.", file=sys.stderr)
        return f"borrow:{lender}"
