"""The shell that every Jacky node is built on: settings as parameters, health, and a clean start and end."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from concurrent.futures import Future as Job
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn, TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor, SetParametersResult
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.logging import LoggingSeverity, set_logger_level
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future

from jacky_common.errors import JackyError
from jacky_common.isolation import dds, enclosure, farewell
from jacky_common.lifecycle import lives, missed_changes, ros_launch, workers
from jacky_common.ros import qos
from jacky_common.settings import AnySetting, Settings

NAMESPACE = "/jacky"
REFUSED = 78
"""The exit status of a node that a restart cannot help (EX_CONFIG)."""
HUNG_SECONDS = 120
"""A node that gets through no callback for this long is ended by SIGALRM, so that its launcher starts it again."""
HUNG_WORKER_SECONDS = 600
"""The same for a worker thread, which is reported long before."""
BEAT_SECONDS = 0.5
RESTARTS = " Changing it restarts the node."
ROS_OWN = ("use_sim_time", "start_type_description_service")
"""The parameters that rclpy gives every node. They are no settings."""

R = TypeVar("R")


class JackyNode(Node):
    """Callbacks run on one thread and never wait: slow work goes to a worker through `offload`."""

    counts_restarts = True
    """False for a node that must write nothing in the owner's home."""

    def __init__(self, name: str, known: Iterable[AnySetting] = (), **options: Any) -> None:
        options |= {"namespace": NAMESPACE, "automatically_declare_parameters_from_overrides": True}
        enclosure.within(partial(super().__init__, name, **options))
        enclosure.within(partial(farewell.enrol, self))
        self.concurrent = ReentrantCallbackGroup()
        """The callback group for `async` callbacks, so that one that is awaiting does not hold up the rest."""
        self.ready = True
        """Set it false while loading; clients wait for it."""
        self.due_to_restart = False
        self._restarting = False
        self._troubles: dict[str, tuple[bytes, str]] = {}
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", qos.STREAM)
        self._lives = (lives.begin if self.counts_restarts else lives.noted)(self.get_name())
        self._declare(known)
        self.create_timer(BEAT_SECONDS, self._beat, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def on_setting(self, name: str) -> None:
        """Called once a changed setting is saved and in `self.settings`."""

    def close(self) -> None:
        """Called once as the process ends: stop workers and release devices."""

    def details(self) -> list[DiagnosticStatus]:
        """What the node reports beside its health, under names below its own."""
        return []

    def create_service(self, *arguments: Any, qos_profile: Any = qos.STREAM, **options: Any) -> Any:
        """ROS's default keeps ten requests, and drops the rest of a burst unanswered."""
        return super().create_service(*arguments, qos_profile=qos_profile, **options)

    def create_client(self, *arguments: Any, qos_profile: Any = qos.STREAM, **options: Any) -> Any:
        return super().create_client(*arguments, qos_profile=qos_profile, **options)

    def warn(self, subject: str, line: str) -> None:
        """Say, once, that something is missing and Jacky works on without it. Never put conversation text here."""
        if self._troubles.get(subject) != (trouble := (DiagnosticStatus.WARN, line)):
            self._troubles[subject] = trouble
            self.get_logger().warning(line)

    def fail(self, subject: str, line: str) -> None:
        """Say, once, that this node cannot do its job."""
        if self._troubles.get(subject) != (trouble := (DiagnosticStatus.ERROR, line)):
            self._troubles[subject] = trouble
            self.get_logger().error(line)

    def recover(self, subject: str) -> None:
        self._troubles.pop(subject, None)

    async def offload(self, worker: Executor, work: Callable[..., R], *arguments: object) -> R:
        """Run `work` on a worker and await its result, from a callback in the group `concurrent`."""
        return await self.result_of(worker.submit(work, *arguments))

    async def result_of(self, job: Job[R]) -> R:
        """Await a job that another thread finishes."""
        executor = self.executor
        assert executor is not None
        finished: Any = Future(executor=executor)

        def wake(_: object) -> None:
            finished.set_result(True)
            executor.wake()

        job.add_done_callback(wake)
        await finished
        return job.result()

    def _declare(self, known: Iterable[AnySetting]) -> None:
        given = {name: p.value for name, p in self.get_parameters_by_prefix("").items() if name not in ROS_OWN}
        for name in given:
            self.undeclare_parameter(name)
        missed = missed_changes.waiting(self.get_name())
        if since_launch := [name for name, change in missed.items() if change.at > lives.launched_at()]:
            self._lives.superseded_arguments.update(since_launch)
            lives.supersede_arguments(self.get_name(), since_launch)
        self._arguments = {name for name, value in given.items() if value != ""} - self._lives.superseded_arguments
        self.settings = Settings(self.get_name(), known, {name: given[name] for name in sorted(self._arguments)})
        for name, setting in self.settings.known.items():
            self.declare_parameter(name, self.settings.values[name], _descriptor(setting), ignore_override=True)
        for number, fault in enumerate(self.settings.faults):
            self.warn(f"setting {number}", fault)
        for name in missed.keys() & self.settings.known.keys():  # they are in force already
            with suppress(JackyError):
                self.settings.save({name: self.settings.known[name].read(missed[name].value)})
                missed_changes.discard(self.get_name(), name)
        self.add_on_set_parameters_callback(self._set)

    def _set(self, parameters: list[Any]) -> SetParametersResult:
        known = self.settings.known
        try:
            changes = {p.name: known[p.name].read(p.value) for p in parameters if p.name in known}
            if changes:
                self.settings.check(changes)
                self.settings.save(changes)
            if arguments := self._arguments.intersection(changes):
                lives.supersede_arguments(self.get_name(), arguments)
        except JackyError as error:
            return SetParametersResult(successful=False, reason=str(error))
        for name, value in changes.items():
            missed_changes.discard(self.get_name(), name)
            if not known[name].needs_restart:
                self.settings.values[name] = value
                self.on_setting(name)
            elif value != self.settings.values[name]:
                self._restarting = True
                self._publish_health()
        return SetParametersResult(successful=True)

    def _beat(self) -> None:
        self.due_to_restart = self._restarting  # not sooner, so that whoever changed the setting gets the answer
        self._take_missed_changes()
        self._watch_workers()
        self._publish_health()

    def _take_missed_changes(self) -> None:
        for name, change in missed_changes.waiting(self.get_name()).items():
            with suppress(KeyError, JackyError):
                self.set_parameters([Parameter(name, value=self.settings.known[name].read(change.value))])
            missed_changes.discard(self.get_name(), name)

    def _watch_workers(self) -> None:
        if not (hanging := workers.hanging(BEAT_SECONDS)):
            self.recover("hung")
            return
        self.fail("hung", f"The worker thread {min(hanging)} hangs.")
        if max(hanging.values()) > HUNG_WORKER_SECONDS and not os.isatty(0):
            signal.raise_signal(signal.SIGALRM)

    def _publish_health(self) -> None:
        troubles, ready = dict(self._troubles), self.ready and not self._restarting
        level, message = max(troubles.values(), default=(DiagnosticStatus.OK, "ready" if ready else "starting"))
        values = [KeyValue(key="ready", value=str(ready).lower())]
        values += [KeyValue(key="restarts", value=str(self._lives.restarts))] * bool(self._lives.restarts)
        values += [KeyValue(key=subject, value=line) for subject, (_, line) in troubles.items()]
        status = DiagnosticStatus(level=level, name=self.get_fully_qualified_name(), message=message, values=values)
        health = DiagnosticArray(status=[status, *self.details()])
        health.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(health)


def _descriptor(setting: AnySetting) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(
        description=setting.description + RESTARTS * setting.needs_restart,
        additional_constraints=json.dumps(
            {"allowed": setting.allowed, "default": setting.default, "choices": setting.choices}
        ),
    )
    if setting.limits and isinstance(setting.default, int):
        descriptor.integer_range = [IntegerRange(from_value=int(setting.limits[0]), to_value=int(setting.limits[1]))]
    elif setting.limits:
        low, high = map(float, setting.limits)
        descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
    return descriptor


def run(make: Callable[[], JackyNode], *, images: bool = False) -> None:
    """Be the `main` of one node, until SIGINT or SIGTERM."""
    stopping = False
    launcher = ros_launch.parent()

    def is_wanted() -> bool:
        return not stopping and launcher in (None, os.getppid())

    def stop(*_: object) -> None:
        nonlocal stopping
        stopping = True

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    try:
        dds.keep_private(images=images)
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
        # Kilted warns of the profile variable that Jazzy needs.
        set_logger_level("rmw_fastrtps_shared_cpp", LoggingSeverity.ERROR)
        node = make()
    except JackyError as error:
        print(error, file=sys.stderr)
        while launcher and is_wanted():  # `ros2 launch` would only start it again, for ever
            time.sleep(0.5)
        sys.exit(REFUSED)
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    patience = 0 if os.isatty(0) else HUNG_SECONDS  # from a terminal nobody restarts it, and a debugger may stop it
    try:
        while is_wanted() and not node.due_to_restart:
            signal.alarm(patience)
            executor.spin_once()  # the health timer ends each wait; a timeout would cost a new timer for every message
    finally:
        node.close()
        node.destroy_node()
        rclpy.try_shutdown()
        signal.alarm(0)  # it would outlast `start_anew`
        workers.limit_exit(status=int(sys.exception() is not None))
    if is_wanted():
        start_anew()


def start_anew() -> NoReturn:
    """Restart this process in place, which needs no launcher and counts as no crash."""
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
