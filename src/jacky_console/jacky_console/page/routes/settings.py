"""The nodes' settings, read and changed as the ROS parameters that they are."""

import asyncio
import contextlib
from dataclasses import asdict, replace
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter
from pydantic import StrictBool, StrictInt
from rcl_interfaces.srv import DescribeParameters, GetParameters, ListParameters, SetParameters
from rclpy.parameter import Parameter

from jacky_common.node import ROS_OWN
from jacky_console import parameters, shared_settings
from jacky_console.page.graph import Graph
from jacky_console.page.refusals import Refusal, UnavailableError
from jacky_console.page.visitor import OWNER_ONLY, Body, Text
from jacky_console.parameters import LiveSetting

ANSWER_SECONDS = 10.0


class Change(Body):
    value: StrictBool | StrictInt | Text | float


def routes(graph: Graph) -> APIRouter:
    router = APIRouter(dependencies=OWNER_ONLY)

    async def call(node: str, kind: Any, service: str, /, **fields: object) -> Any:
        return await graph.call(node, kind, f"{node}/{service}_parameters", kind.Request(**fields), ANSWER_SECONDS)

    async def of_node(node: str) -> list[LiveSetting]:
        if node not in graph.nodes() or not graph.offers(f"{node}/list_parameters"):
            raise UnavailableError(f"The node {node[:60]} is not running.")
        listed = (await call(node, ListParameters, "list")).result.names
        names = sorted(name for name in listed if name not in ROS_OWN)
        values, described = await asyncio.gather(
            call(node, GetParameters, "get", names=names), call(node, DescribeParameters, "describe", names=names)
        )
        return parameters.described(node, values.values, described.descriptors)

    async def if_running(node: str) -> list[LiveSetting]:
        with contextlib.suppress(UnavailableError):
            return await of_node(node)
        return []

    @router.get("/settings")
    async def read(node: str = "") -> dict[str, Any]:
        found = await asyncio.gather(*map(if_running, [node] if node else sorted(graph.nodes())))
        return {"settings": [asdict(setting) for settings in found for setting in settings]}

    @router.put("/settings/{node}/{name}")
    async def change(node: str, name: str, given: Change) -> dict[str, Any]:
        if not (setting := next((found for found in await of_node(node) if found.name == name), None)):
            raise Refusal(f"The node {node} has no setting {name[:60]!r}.", HTTPStatus.NOT_FOUND)
        value = setting.read(str(given.value))
        changed = [Parameter(name, value=value).to_parameter_msg()]
        if not (result := (await call(node, SetParameters, "set", parameters=changed)).results[0]).successful:
            raise Refusal(result.reason)
        shared_settings.pass_on(setting := replace(setting, value=value), reached=[node])
        return asdict(setting)

    return router
