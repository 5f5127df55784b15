"""The node that plays tasks through a real cortex and guard."""

import contextlib
import os
import secrets
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from jacky_msgs.action import Ask
from jacky_msgs.msg import Turn
from jacky_msgs.srv import Say, SetWindow
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions

from jacky_common.errors import JackyError
from jacky_common.isolation import dds
from jacky_common.lifecycle.health import Health, reports
from jacky_common.node import JackyNode
from jacky_common.ros import calls, conversions, qos
from jacky_common.ros.goals import GoalClient
from jacky_common.settings import Value
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.replaying.lender import Lender
from jacky_sim.replaying.replay import Run, TurnFailed
from jacky_sim.replaying.sandbox import Sandbox, sandbox
from jacky_sim.replaying.scores import Played, Reply
from jacky_sim.replaying.stand_ins import StandIns
from jacky_sim.settings import CORE, GUARD, MODEL, PATHS, PROFILE, REPLAY, THREADS
from jacky_sim.task import Request, Task

CALL_SECONDS = 60.0
TRANSLATOR = "smollm2-135m"
"""The core's language model, unless another is named."""
TURN_SECONDS = 900.0
"""Also for loading the model."""


class BenchmarkNode(JackyNode):
    """Its executor runs on a thread of its own. `begin` and `play` wait, and are called from the main thread."""

    _box: Sandbox
    home: Path

    counts_restarts = False

    def __init__(self, options: Mapping[str, Value]) -> None:
        super().__init__(
            "benchmark",
            (PATHS, *REPLAY),
            # A node's own arguments outrank the process's, so no launch file can put it beside the real PC.
            cli_args=["--ros-args", "-r", f"__ns:=/replay_{secrets.token_hex(4)}"],
            parameter_overrides=[Parameter(name, value=value) for name, value in options.items()],
            start_parameter_services=False,
        )
        self.lender, self._stand_ins = Lender(self), StandIns(self)
        self._health: dict[str, Health] = {}
        self._ask: Any = GoalClient(self, Ask, "ask")
        self._say: Any = self.create_client(Say, "say")
        self._set_window: Any = self.create_client(SetWindow, "cortex/set_window")
        self._set_parameters: Any = self.create_client(SetParameters, "cortex/set_parameters")
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.STREAM)

    @contextlib.contextmanager
    def cortex_running(self, prepare: Callable[[Mapping[str, str]], None]) -> Iterator[None]:
        core, is_guarded = self.settings[CORE], self.settings[GUARD] == "on"
        model = self.settings[MODEL] or (TRANSLATOR if core else self.lender.model())
        cortex = {"model": model, "profile": self.settings[PROFILE], "threads": str(self.settings[THREADS] or "")}
        prepare(cortex := cortex | {"memory_persist": "false"})
        nodes = {"jacky_core.core_node": cortex | {"weights": core}} if core else {"jacky_cortex.cortex_node": cortex}
        with sandbox(
            self.get_namespace(), nodes | ({"jacky_cortex.guard_node": {}} if is_guarded else {})
        ) as self._box:
            self.home = self._box.home
            self._wait(
                lambda: all(map(self._is_ready, ("cortex", "guard")[: 1 + is_guarded])), "The model did not load"
            )
            self._wait(self._ask.server_is_ready, "The cortex did not appear")
            self._wait(self._is_linked, "The cortex did not find the guard and the tools")
            yield

    def begin(self, task: Task, pc: SimulatedPc, *, temperature: float, seed: int) -> None:
        self._stand_ins.pc, self._stand_ins.facts = pc, task.facts
        values: dict[str, Value] = {"language": task.language, "temperature": temperature, "seed": seed}
        parameters = [Parameter(name, value=value).to_parameter_msg() for name, value in values.items()]
        for result in self._call(self._set_parameters, SetParameters.Request(parameters=parameters)).results:
            if not result.successful:
                raise TurnFailed(result.reason)
        history = [
            Turn(
                request=past.user,
                said=past.said,
                receipts=[conversions.receipt_to_msg(a.receipt()) for a in past.receipts],
            )
            for past in task.history
        ]
        if error := self._call(self._set_window, SetWindow.Request(history=history)).error_msg:
            raise TurnFailed(error)

    def play(self, request: Request) -> Played:
        states = self._stand_ins.begin_turn(request.memories)
        began = time.monotonic()
        sent = self._ask.send_goal_async(Ask.Goal(text=request.user, silent=True))
        self._wait(sent.done, "The cortex did not take the request")
        finished = sent.result().get_result_async()
        self._wait(finished.done, "The cortex did not finish a turn")
        turn = finished.result().result.turn
        if turn.error_code:
            raise TurnFailed(turn.error_msg)
        reply = Reply(
            request=request.user,
            said=turn.said,
            held=[verdict.text for verdict in turn.held],
            receipts=[conversions.receipt_from_msg(receipt) for receipt in turn.receipts],
            plan=[conversions.wish_record(wish) for wish in turn.plan],
            model_output=list(turn.model_output),
            seconds=round(time.monotonic() - began, 3),
        )
        return Played(reply, states)

    def _is_ready(self, node: str) -> bool:
        health = self._health.get(node)
        if health and health.failed:
            raise JackyError(" ".join(health.troubles.values()))
        return bool(health and health.ready)

    def _is_linked(self) -> bool:
        """Discovery takes a while in each direction, and the first task must not pay for that."""
        return not self._call(self._say, Say.Request(text="Hello.")).error_code and self._stand_ins.tools_seen

    def _wait(self, condition: Callable[[], bool], otherwise: str) -> None:
        deadline = time.monotonic() + TURN_SECONDS
        while not condition():
            self._box.check()
            if time.monotonic() > deadline:
                raise JackyError(f"{otherwise} in {TURN_SECONDS:g} s.")
            time.sleep(0.01)

    def _call(self, client: Any, request: Any) -> Any:
        try:
            return calls.call(client, request, CALL_SECONDS)
        except (ConnectionError, TimeoutError) as error:
            self._box.check()
            raise JackyError(f"{error}.") from None

    def _on_health(self, message: DiagnosticArray) -> None:
        self._health.update(reports(message, self.get_namespace()))


def replay(
    places: Sequence[Path] = (),
    options: Mapping[str, Value] | None = None,
    *,
    as_json: bool = False,
    prepare: Callable[[Mapping[str, str]], None] = lambda _: None,
) -> int:
    """One whole run, to its exit status. `prepare` gets the cortex's parameters before it starts."""
    dds.keep_private()
    rclpy.init(args=None if options is None else dds.QUIET, signal_handler_options=SignalHandlerOptions.NO)
    with contextlib.ExitStack() as stack:
        stack.callback(rclpy.try_shutdown)
        node = BenchmarkNode(options or {})
        stack.callback(node.destroy_node)
        if node.settings.faults:
            raise JackyError(node.settings.faults[0].rpartition(" Using ")[0] or node.settings.faults[0])
        places = places or [Path(path).expanduser() for path in node.settings[PATHS].split(os.pathsep) if path]
        run = Run(places, node.settings, as_json=as_json)
        stack.enter_context(_spinning(node))
        if any(case.task and case.task.tools and not case.is_shipped for case in run.cases):
            run.renew(list(node.lender.tools()))
        if any(case.task for case in run.cases):
            stack.enter_context(node.cortex_running(prepare))
        return run.play(node)


@contextlib.contextmanager
def _spinning(node: JackyNode) -> Iterator[None]:
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    ending = threading.Event()

    def spin() -> None:
        while not ending.is_set():
            executor.spin_once(timeout_sec=0.1)

    thread = threading.Thread(target=spin, name="benchmark", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ending.set()
        thread.join()


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        sys.exit(replay())
    except JackyError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
