"""The one process that faces a robot's graph. It offers no service, so nothing there can call on Jacky.

It takes orders as JSON lines on standard input, and reports the same way. When its input ends, it cancels its goals.
"""

import base64
import importlib
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import rclpy
from action_msgs.msg import GoalStatus
from jacky_msgs.msg import Skeletons
from rclpy.duration import Duration
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message
from rclpy.signals import SignalHandlerOptions

from jacky_common.ros import calls
from jacky_common.ros.goals import GoalClient
from jacky_common.ros.people import People
from jacky_tools.robot import fields
from jacky_tools.robot.description import Interface, Robot

FIND_SECONDS, READ_SECONDS, LAST_SECONDS = 4.0, 3.0, 1.5
LOOK_SECONDS = 0.25
ACK_SECONDS = 7.0
"""Fast DDS asks its readers what they have only every 3 s."""
_ENDS = {
    GoalStatus.STATUS_SUCCEEDED: "succeeded",
    GoalStatus.STATUS_CANCELED: "cancelled",
    GoalStatus.STATUS_ABORTED: "aborted",
}

Report = Callable[..., None]


class Job:
    def __init__(self) -> None:
        self.cancelled = False
        self.goal: Any = None

    def cancel(self) -> None:
        self.cancelled = True
        if self.goal:
            self.goal.cancel_goal_async()


class Client:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._node = node = rclpy.create_node(
            "jacky",
            enable_rosout=False,
            start_parameter_services=False,
            parameter_overrides=[Parameter("start_type_description_service", value=False)],
        )
        for publisher in list(node.publishers):  # rclpy always makes one for parameter events
            node.destroy_publisher(publisher)
        self.executor = SingleThreadedExecutor()
        self.executor.add_node(node)
        self._people = People(node) if robot.ros.share_skeletons else None
        self._jobs: dict[str, Job] = {}
        self._kinds: dict[str, Any] = {}
        self._ends: dict[str, Any] = {}
        self.leaves = {name: self._prepare(name, interface) for name, interface in robot.tools.items()}

    def obey(self, order: dict[str, Any]) -> None:
        if "cancel" in order and (job := self._jobs.get(order["cancel"])):
            job.cancel()
        elif "skeletons" in order and self._people:
            self._people.publish(deserialize_message(base64.b64decode(order["skeletons"]), Skeletons))
        elif "tool" in order:
            self._jobs[order["id"]] = Job()
            threading.Thread(target=self._run, args=(order,), daemon=True).start()

    def wind_up(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel()
        deadline = time.monotonic() + LAST_SECONDS
        while self._jobs and time.monotonic() < deadline:
            time.sleep(0.02)

    def _prepare(self, name: str, interface: Interface) -> dict[str, str]:
        """Each end is made now, so that it is matched by the first call."""
        try:
            kind = getattr(importlib.import_module(interface.module), interface.type.rpartition("/")[2])
        except (ImportError, AttributeError):
            cure = "Check its name, or give the workspace that holds it as `ros: {workspace: FOLDER}`"
            raise ValueError(f"{name}: the type {interface.type} was not found. {cure}") from None
        self._kinds[name] = kind.Goal if interface.action else kind.Request if interface.service else kind
        try:
            for given in (interface.fixed, *(each for named in interface.values.values() for each in named.values())):
                fields.fill(self._kinds[name](), given)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        if interface.action:
            self._ends[name] = GoalClient(self._node, kind, interface.action)
        elif interface.service:
            self._ends[name] = self._node.create_client(kind, interface.service)
        elif not interface.only_reads(name):
            self._ends[name] = self._node.create_publisher(kind, str(interface.topic), 10)
        return dict(fields.leaves(self._kinds[name]()))

    def _run(self, order: dict[str, Any]) -> None:
        name, job = order["tool"], self._jobs[order["id"]]
        interface = self._robot.tools[name]

        def report(step: str, message: Any = None, **more: Any) -> None:
            tell(id=order["id"], step=step, fields=fields.plain(message) if message else {}, **more)

        try:
            message = self._kinds[name]()
            for given in order["fields"]:
                fields.fill(message, given)
            if name not in self._ends:
                self._read(str(interface.topic), type(message), report)
            else:
                way = self._pursue if interface.action else self._call if interface.service else self._publish
                way(self._ends[name], message, job, report)
        except ValueError as error:
            tell(id=order["id"], step="aborted", fields={"message": str(error)})
        finally:
            del self._jobs[order["id"]]

    def _pursue(self, client: Any, goal: Any, job: Job, report: Report) -> None:
        if not _is_found(client.server_is_ready, job, report):
            return
        sent = client.send_goal_async(goal, lambda heard: report("feedback", heard.feedback))
        if not (handle := _awaited(sent, client.server_is_ready, report)).accepted:
            report("rejected")
            return
        job.goal = handle
        if job.cancelled:
            job.cancel()
        report("accepted")
        ended = _awaited(handle.get_result_async(), client.server_is_ready, report, job)
        report(_ENDS.get(ended.status, "forgotten"), ended.result)

    def _call(self, client: Any, request: Any, job: Job, report: Report) -> None:
        if _is_found(client.service_is_ready, job, report):
            answer = client.call_async(request)
            report("sent")
            report("succeeded", _awaited(answer, client.service_is_ready, report))

    def _publish(self, publisher: Any, message: Any, job: Job, report: Report) -> None:
        if _is_found(publisher.get_subscription_count, job, report):
            if hasattr(message, "header") and not message.header.stamp.sec:
                message.header.stamp = self._node.get_clock().now().to_msg()
            publisher.publish(message)
            deadline = time.monotonic() + ACK_SECONDS
            # In short waits, so that none can hold up a "Stop".
            while not (is_acked := publisher.wait_for_all_acked(Duration(seconds=0))) and time.monotonic() < deadline:
                time.sleep(0.02)
            report("published" if is_acked else "forgotten")

    def _read(self, topic: str, kind: Any, report: Report) -> None:
        """The topic is taken only for as long as a read lasts."""
        if not _is_found(lambda: self._node.count_publishers(topic), Job(), report):
            return
        offered = [each.qos_profile for each in self._node.get_publishers_info_by_topic(topic)]
        wanted = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
        if all(each.durability == DurabilityPolicy.TRANSIENT_LOCAL for each in offered):
            wanted = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        heard: list[Any] = []
        making = self.executor.create_task(self._node.create_subscription, kind, topic, heard.append, wanted)
        subscription = calls.outcome(making, READ_SECONDS)
        if _is_found(lambda: heard, Job(), report):
            report("succeeded", heard[-1])
        self.executor.create_task(self._node.destroy_subscription, subscription)


def _is_found(is_there: Callable[[], object], job: Job, report: Report) -> bool:
    deadline = time.monotonic() + FIND_SECONDS
    while not (is_there() or job.cancelled) and time.monotonic() < deadline:
        time.sleep(0.02)
    if not (goes_on := bool(is_there()) and not job.cancelled):
        report("cancelled" if job.cancelled else "absent")
    return goes_on


def _awaited(future: Any, is_there: Callable[[], bool], report: Report, job: Job | None = None) -> Any:
    """However long it takes. A cancel that may have been lost with the link is sent again once that is back."""
    was_there = True
    while True:
        with suppress(TimeoutError):
            return calls.outcome(future, LOOK_SECONDS)
        if was_there != (was_there := is_there()):
            report("found" if was_there else "lost")
            if was_there and job and job.cancelled:
                job.cancel()


_telling = threading.Lock()
_REPORTS = os.dup(sys.stdout.fileno()) if __name__ == "__main__" else -1


def tell(**report: Any) -> None:
    with _telling, suppress(OSError), open(_REPORTS, "w", encoding="utf-8", closefd=False) as reports:
        print(json.dumps(report), file=reports)


def main() -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # DDS writes its errors to standard output
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    rclpy.init(args=["--ros-args", "--disable-external-lib-logs"], signal_handler_options=SignalHandlerOptions.NO)
    try:
        client = Client(Robot.model_validate_json(sys.stdin.readline()))
    except ValueError as error:
        tell(error=f"{error}.")
        return
    threading.Thread(target=client.executor.spin, daemon=True).start()
    tell(leaves=client.leaves)
    try:
        for line in sys.stdin:
            client.obey(json.loads(line))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        client.wind_up()
        os._exit(0)  # threads may still be waiting in rclpy


if __name__ == "__main__":
    main()
