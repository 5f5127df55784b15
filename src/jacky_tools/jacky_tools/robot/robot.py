"""A robot as a source of tools. It pursues one goal at a time, and says nothing that the robot has not confirmed."""

import base64
import threading
import time
import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jacky_msgs.msg import Skeletons
from rclpy.serialization import serialize_message

from jacky_common.tools import Call, Outcome, Receipt
from jacky_tools.connections.source import Announce, Offer, Source
from jacky_tools.connections.wording import say
from jacky_tools.robot import catalog
from jacky_tools.robot.description import Robot
from jacky_tools.robot.errand import Errand
from jacky_tools.robot.process import Process

ACCEPT_SECONDS, QUICK_SECONDS, STOP_SECONDS = 8.0, 2.0, 3.0
"""For a goal to be accepted; for a service's answer, after which it is under way; and for a stop to be confirmed."""
SETTLE_SECONDS = 0.15
"""A goal that fails at once is not first said to have started."""
LOOK_SECONDS = 0.25
MAX_ERRANDS = 32


class RobotSource(Source):
    def __init__(self, robot: Robot, announce: Announce) -> None:
        self.gets_skeletons = robot.ros.share_skeletons
        self._robot, self._announce = robot, announce
        self._process: Process | None = None
        self._errands: dict[str, Errand] = {}
        self._last: Errand | None = None
        self._lock = threading.RLock()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="robot", daemon=True).start()

    def offers(self) -> Sequence[Offer]:
        if self._process and self._process.misses_a_network and not self._errands:
            self._process.close()
        if not (self._process and self._process.is_alive):
            self._process = Process(self._robot, self._on_report, self._on_end)
            if self._closed.is_set():
                self._process.close()
        leaves = self._process.leaves
        own = [
            Offer(catalog.tool(name, each, leaves[name]), asks=each.ask_first)
            for name, each in self._robot.tools.items()
        ]
        return own + [Offer(tool) for tool in (catalog.STOP, catalog.PROGRESS) if tool.name not in self._robot.tools]

    def perform(self, call: Call, seconds: float) -> Receipt:
        if not (interface := self._robot.tools.get(call.tool)):
            return self._stop(call) if call.tool == catalog.STOP.name else self._progress(call)
        errand, before = Errand(call, interface, interface.only_reads(call.tool)), ""
        if not (self._process and self._process.is_alive):
            return call.receipt(Outcome.FAILED, errand.say("absent"))
        if interface.action and (rivals := [each for each in self._open() if each.interface.action]):
            first = rivals[0].call  # "Go to the hall and then dock" must not end the first part to begin the second
            if (
                call.request
                and first.request == call.request
                and (first.tool, first.arguments) != (call.tool, call.arguments)
            ):
                return call.receipt(Outcome.FAILED, rivals[0].say("busy", call.language))
            if not (stopped := self._cancelled(rivals, call)).ok:
                self._forget_lost(rivals)
                return call.receipt(Outcome.FAILED, stopped.summary)
            before = f"{stopped.summary} "
        self._send(errand)
        errand.changed.wait(ACCEPT_SECONDS)
        _await_end(errand, SETTLE_SECONDS if interface.action else QUICK_SECONDS if errand.step else 0)
        with self._lock:
            if not errand.step:  # or a link that comes back would start it long after it was wanted
                self._cancel(errand)
            receipt = errand.receipt(time.monotonic())
            errand.told, errand.is_awaited = receipt.summary, False
        return replace(receipt, summary=before + receipt.summary)

    def running(self) -> Sequence[Receipt]:
        now = time.monotonic()
        return [receipt for errand in self._open() if (receipt := errand.receipt(now)).outcome is Outcome.RUNNING]

    def halt(self) -> None:
        for errand in self._open():
            self._cancel(errand)
        self._brake()

    def share(self, skeletons: Skeletons) -> None:
        if self._process and not self._process.is_behind:
            self._process.order(skeletons=base64.b64encode(serialize_message(skeletons)).decode())

    def close(self) -> None:
        self._closed.set()
        if self._process:
            if self._last:
                self._brake()
                time.sleep(SETTLE_SECONDS)
            self._process.close()

    def _stop(self, call: Call) -> Receipt:
        braked = self._brake()
        if errands := self._open():
            return self._cancelled(errands, call)
        return (
            call.receipt(Outcome.UNKNOWN, say(call.language, "stop_sent"))
            if braked
            else call.receipt(Outcome.FAILED, say(call.language, "idle"))
        )

    def _progress(self, call: Call) -> Receipt:
        now, errands = time.monotonic(), self._open()
        lines = [errand.progress(call.language, now) for errand in errands] or [say(call.language, "idle")]
        if not errands and self._last:
            lines.append(self._last.receipt(now).summary)
        return call.receipt(Outcome.SUCCEEDED, " ".join(lines), feedback=[dict(errand.fields) for errand in errands])

    def _cancelled(self, errands: Sequence[Errand], call: Call) -> Receipt:
        """A success only once each has ended."""
        deadline = time.monotonic() + STOP_SECONDS
        for errand in errands:
            errand.is_awaited = True
            self._cancel(errand)
        for errand in errands:
            _await_end(errand, deadline - time.monotonic())
        with self._lock:
            for errand in errands:
                errand.told, errand.is_awaited = errand.receipt(time.monotonic()).summary, False
            outcome = Outcome.SUCCEEDED if all(errand.has_ended for errand in errands) else Outcome.UNKNOWN
            return call.receipt(outcome, " ".join(errand.told for errand in errands))

    def _forget_lost(self, errands: Sequence[Errand]) -> None:
        """A robot that has restarted never ends its old goal, which must not stand in the way for good."""
        with self._lock:
            lost = [errand for errand in errands if errand.was_lost]
            self._errands = {key: errand for key, errand in self._errands.items() if errand not in lost}

    def _brake(self) -> bool:
        """Call what the owner has marked `on_stop`. Nothing is said of it, and nothing waits for it."""
        brakes = {name: each for name, each in self._robot.tools.items() if each.on_stop}
        for name, interface in brakes.items() if self._process else ():
            self._order(id=uuid.uuid4().hex, tool=name, fields=[interface.fixed])
        return bool(brakes)

    def _send(self, errand: Errand) -> None:
        assert self._process
        call, interface = errand.call, errand.interface
        named = [values[call.arguments[key]] for key, values in interface.values.items()]
        known = catalog.given_fields(call.tool, interface, self._process.leaves[call.tool])
        given = {known[key]: value for key, value in call.arguments.items() if key in known}
        with self._lock:
            self._errands = dict(list(self._errands.items())[-MAX_ERRANDS:]) | {(key := uuid.uuid4().hex): errand}
            self._last = self._last if errand.reads else errand
            self._order(id=key, tool=call.tool, fields=[interface.fixed, *named, given])

    def _cancel(self, errand: Errand) -> None:
        with self._lock:
            for key in (key for key, each in self._errands.items() if each is errand):
                self._order(cancel=key)
            if errand.stopped_at is not None and not errand.is_awaited:
                errand.told = ""  # a second "Stop" gets an answer too
            errand.stopped_at = time.monotonic()

    def _order(self, **order: Any) -> None:
        if self._process:
            self._process.order(**order)

    def _open(self) -> list[Errand]:
        with self._lock:
            return [errand for errand in self._errands.values() if not errand.reads]

    def _on_report(self, report: dict[str, Any]) -> None:
        with self._lock:
            if errand := self._errands.get(report["id"]):
                errand.note(report["step"], report["fields"], time.monotonic())
                if errand.has_ended:
                    self._tell(errand)
                    del self._errands[report["id"]]

    def _on_end(self) -> None:
        for key in list(self._errands):
            self._on_report({"id": key, "step": "forgotten", "fields": {}})

    def _watch(self) -> None:
        """For the news that is a silence: a link that is lost, or a stop that is not confirmed."""
        while not self._closed.wait(LOOK_SECONDS):
            with self._lock:
                now = time.monotonic()
                for errand in self._open():
                    if errand.stopped_at is None or now - errand.stopped_at > STOP_SECONDS:
                        self._tell(errand)

    def _tell(self, errand: Errand) -> None:
        if not (errand.is_awaited or self._closed.is_set()):
            receipt = errand.receipt(now := time.monotonic())
            if receipt.summary != errand.told:
                errand.told = receipt.summary
                if receipt.outcome is Outcome.RUNNING:  # it is back within reach
                    receipt = replace(receipt, summary=errand.progress(errand.call.language, now))
                self._announce(receipt)


def _await_end(errand: Errand, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not errand.has_ended and time.monotonic() < deadline:
        time.sleep(0.005)
