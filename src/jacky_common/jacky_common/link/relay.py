"""A node that stands in for its namesake on a robot, so that the private graph finds it where it always is."""

import math
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces import srv
from rcl_interfaces.msg import ParameterValue, SetParametersResult
from rclpy.parameter import Parameter

from jacky_common.lifecycle.health import reports
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.link import lan
from jacky_common.node import JackyNode
from jacky_common.ros import calls, qos
from jacky_common.settings import AnySetting

ABSENT_SECONDS = 3.0
"""Without a sign of it, after which the robot's node counts as gone."""
ANSWER_SECONDS = 2.0
MAX_CALLS = 8
"""That wait for the robot at once."""
MAX_TROUBLES = 8
LONGEST_TROUBLE = 400


class RelayNode(JackyNode):
    """It reports the robot's health as its own, and passes on the parameter services. The robot keeps the settings."""

    def __init__(self, name: str, known: Iterable[AnySetting]) -> None:
        super().__init__(name, known, start_parameter_services=False)
        self.ready = False
        self._began, self._heard_at = time.monotonic(), -math.inf
        self._mirrored: set[str] = set()
        self._values = {
            setting.name: Parameter(setting.name, value=setting.default).get_parameter_value()
            for setting in self.settings.known.values()
        }
        """As they were last seen, for clients that ask while the robot is away."""
        self._caller = WorkerThread("relay")
        self._waiting = 0
        self._getter: Any = self.create_client(srv.GetParameters, f"{lan.LINK}/{name}/get_parameters")
        self._setter: Any = self.create_client(srv.SetParameters, f"{lan.LINK}/{name}/set_parameters")
        self.create_service(srv.ListParameters, "~/list_parameters", self._on_list)
        self.create_service(srv.DescribeParameters, "~/describe_parameters", self._on_describe)
        self.create_service(srv.GetParameters, "~/get_parameters", self._on_get, callback_group=self.concurrent)
        self.create_service(srv.SetParameters, "~/set_parameters", self._on_set, callback_group=self.concurrent)
        # ROS's own tools wait for all six services before they use any.
        self.create_service(srv.GetParameterTypes, "~/get_parameter_types", self._on_types)
        self.create_service(srv.SetParametersAtomically, "~/set_parameters_atomically", self._on_set_atomically)
        self.create_subscription(DiagnosticArray, f"{lan.LINK}/diagnostics", self._on_health, qos.SENSOR)
        self.create_timer(0.5, self._take_stock)

    @property
    def connected(self) -> bool:
        return time.monotonic() - self._heard_at < ABSENT_SECONDS

    def note_presence(self) -> None:
        self._heard_at = time.monotonic()

    def close(self) -> None:
        self._caller.shutdown(wait=False, cancel_futures=True)

    def _take_stock(self) -> None:
        if self.connected:
            self.recover("robot")
            return
        if time.monotonic() - self._began > ABSENT_SECONDS:
            self.ready = True
            self._mirror({}, failed=False)
            self.warn("robot", f"The robot's {self.get_name()} node is not connected.")

    def _on_health(self, message: DiagnosticArray) -> None:
        if health := reports(message, "/").get(self.get_name()):
            self.note_presence()
            self.ready = health.ready
            troubles = islice(health.troubles.items(), MAX_TROUBLES)
            self._mirror({subject[:40]: line[:LONGEST_TROUBLE] for subject, line in troubles}, failed=health.failed)

    def _mirror(self, lines: dict[str, str], *, failed: bool) -> None:
        troubles = {subject: f"On the robot: {' '.join(line.split())}" for subject, line in lines.items()}
        for subject in self._mirrored - troubles.keys():
            self.recover(subject)
        for subject, line in troubles.items():
            (self.fail if failed else self.warn)(subject, line)
        self._mirrored = set(troubles)

    def _on_list(self, _: Any, response: Any) -> Any:
        response.result.names = list(self._values)
        return response

    def _on_describe(self, request: Any, response: Any) -> Any:
        if self._values.keys() >= set(request.names):
            response.descriptors = self.describe_parameters(request.names)
        return response

    def _on_types(self, request: Any, response: Any) -> Any:
        response.types = [self._values.get(name, ParameterValue()).type for name in request.names]
        return response

    async def _on_get(self, request: Any, response: Any) -> Any:
        if self._values.keys() >= set(request.names):
            with suppress(ConnectionError, TimeoutError):
                values = (await self._ask(self._getter, request)).values
                self._values.update(zip(request.names, values, strict=False))
            response.values = [self._values[name] for name in request.names]
        return response

    async def _on_set(self, request: Any, response: Any) -> Any:
        try:
            answer = await self._ask(self._setter, request)
        except ConnectionError as error:
            reason = f"Nothing is changed: {error}."
        except TimeoutError:
            reason = "The robot did not answer. It may still take the change."
        else:
            taken = (
                given for given, result in zip(request.parameters, answer.results, strict=False) if result.successful
            )
            self._values.update({given.name: given.value for given in taken if given.name in self._values})
            return answer
        response.results = [SetParametersResult(successful=False, reason=reason) for _ in request.parameters]
        return response

    def _on_set_atomically(self, _: Any, response: Any) -> Any:
        response.result.reason = "A robot's settings are changed with set_parameters."
        return response

    async def _ask(self, client: Any, request: Any) -> Any:
        if not self.connected:
            raise ConnectionError("the robot is not connected")
        if self._waiting >= MAX_CALLS:
            raise ConnectionError(f"{MAX_CALLS} calls are already waiting for the robot")
        self._waiting += 1
        try:
            return await self.offload(self._caller, calls.call, client, request, ANSWER_SECONDS)
        finally:
            self._waiting -= 1
