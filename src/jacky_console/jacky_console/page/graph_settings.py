"""The nodes' settings, read and changed as the ROS parameters that they are. A node that restarts keeps its place."""

import asyncio
import contextlib
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from rcl_interfaces.srv import DescribeParameters, GetParameters, ListParameters, SetParameters
from rclpy.parameter import Parameter

from jacky_common.lifecycle import missed_changes
from jacky_common.node import ROS_OWN
from jacky_common.settings import Settings
from jacky_console import declarations
from jacky_console.graph import parameters, shared_settings
from jacky_console.graph.parameters import LiveSetting
from jacky_console.page.graph import Graph
from jacky_console.page.refusals import Refusal, UnavailableError

ANSWER_SECONDS = 10.0


class GraphSettings:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._last: dict[str, list[LiveSetting]] = {}

    async def read(self, node: str = "") -> list[LiveSetting]:
        nodes = [node] if node else sorted(self._graph.nodes() | self._last.keys())
        return [setting for found in await asyncio.gather(*map(self._of_node, nodes)) for setting in found]

    async def change(self, node: str, name: str, text: str) -> LiveSetting:
        if not (settings := await self._of_node(node)):
            raise UnavailableError(f"The node {node[:60]} is not running.")
        if not (setting := next((found for found in settings if found.name == name), None)):
            raise Refusal(f"The node {node} has no setting {name[:60]!r}.", HTTPStatus.NOT_FOUND)
        setting = replace(setting, value=setting.read(text))
        try:
            changed = [Parameter(name, value=setting.value).to_parameter_msg()]
            if not (result := (await self._call(node, SetParameters, "set", parameters=changed)).results[0]).successful:
                raise Refusal(result.reason)
        except UnavailableError:
            if not (known := declarations.known_settings().get(node)):
                raise
            saved = Settings(node, known)
            saved.check({name: saved.known[name].read(setting.value)})
            missed_changes.leave(node, name, setting.value)
        shared_settings.pass_on(setting, reached=[node])
        self._last[node] = [setting if each.name == name else each for each in self._last[node]]
        return setting

    async def _of_node(self, node: str) -> list[LiveSetting]:
        """As it last told them, with the changes that wait for it."""
        with contextlib.suppress(UnavailableError):
            listed = (await self._call(node, ListParameters, "list")).result.names
            names = sorted(name for name in listed if name not in ROS_OWN)
            values, described = await asyncio.gather(
                self._call(node, GetParameters, "get", names=names),
                self._call(node, DescribeParameters, "describe", names=names),
            )
            self._last[node] = parameters.described(node, values.values, described.descriptors)
        waiting = missed_changes.waiting(node) if node in self._last else {}
        found = self._last.get(node, [])
        newer: dict[str, Any] = {name: change.value for name, change in waiting.items()}
        return [replace(each, value=newer.get(each.name, each.value)) for each in found]

    async def _call(self, node: str, kind: Any, service: str, /, **fields: object) -> Any:
        if node not in self._graph.nodes() or not self._graph.offers(f"{node}/list_parameters"):
            raise UnavailableError(f"The node {node[:60]} is not running.")
        return await self._graph.call(
            node, kind, f"{node}/{service}_parameters", kind.Request(**fields), ANSWER_SECONDS
        )
