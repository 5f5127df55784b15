"""The settings of the running graph, read as the ROS parameters that they are."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError
from rcl_interfaces.srv import DescribeParameters, GetParameters, ListParameters
from rclpy.parameter import parameter_value_to_python

from jacky_common.node import ROS_OWN
from jacky_common.settings import Setting, Value
from jacky_console.graph.client import Client
from jacky_console.launcher import graph_processes

DISCOVERY_SECONDS = 6.0


@dataclass(frozen=True, kw_only=True)
class LiveSetting:
    node: str
    name: str
    value: Value
    description: str
    default: Value | None
    allowed: str
    """The allowed values, in words."""
    choices: tuple[str, ...]
    limits: tuple[float, float] | None

    def read(self, text: str) -> Value:
        """The value that a user's text stands for. The node has the last word on whether it is allowed."""
        kind: Any = self.value
        value: Value = Setting(self.name, kind, self.description, self.limits).read(text)
        return value


def of_graph(client: Client) -> list[LiveSetting]:
    # Nodes that `jacky run` did not start are on no roster, but their processes show that they are still to be found.
    running = set(graph_processes.find(client.namespace).nodes.values())
    deadline = time.monotonic() + DISCOVERY_SECONDS
    while not running <= client.health().keys() and time.monotonic() < deadline:
        time.sleep(0.05)
    reporting = sorted(client.health())
    nodes = [node for node in reporting if client.offers(ListParameters, f"{node}/list_parameters", DISCOVERY_SECONDS)]
    return [setting for node in nodes for setting in _of_node(client, node)]


def _of_node(client: Client, node: str) -> list[LiveSetting]:
    listed = client.call(ListParameters, f"{node}/list_parameters", ListParameters.Request()).result.names
    names = sorted(name for name in listed if name not in ROS_OWN)
    values = client.call(GetParameters, f"{node}/get_parameters", GetParameters.Request(names=names)).values
    answer = client.call(DescribeParameters, f"{node}/describe_parameters", DescribeParameters.Request(names=names))
    return described(node, values, answer.descriptors)


def described(node: str, values: Sequence[Any], descriptors: Sequence[Any]) -> list[LiveSetting]:
    """The settings in a node's answers to `get_parameters` and `describe_parameters` for the same names."""
    settings = []
    for message, descriptor in zip(values, descriptors, strict=True):
        spans = [
            (span.from_value, span.to_value) for span in (*descriptor.integer_range, *descriptor.floating_point_range)
        ]
        if isinstance(value := parameter_value_to_python(message), Value):
            constraints = _constraints(descriptor.additional_constraints)
            settings.append(
                LiveSetting(
                    node=node,
                    name=descriptor.name,
                    value=value,
                    description=descriptor.description,
                    default=constraints.default,
                    allowed=constraints.allowed,
                    choices=constraints.choices,
                    limits=spans[0] if spans else None,
                )
            )
    return settings


class _Constraints(BaseModel):
    default: Value | None = None
    allowed: str = ""
    choices: tuple[str, ...] = ()


def _constraints(text: str) -> _Constraints:
    """Jacky's nodes write JSON here. Another's may write plain words, as ROS intends."""
    try:
        return _Constraints.model_validate_json(text)
    except ValidationError:
        return _Constraints(allowed=text)
