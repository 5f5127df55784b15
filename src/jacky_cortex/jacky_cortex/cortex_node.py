"""The cortex node: requests in, drafts and finished turns out."""

import os
import threading
import time
import traceback
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus, KeyValue
from jacky_msgs import msg
from jacky_msgs.action import Ask
from jacky_msgs.srv import RecentTurns, Say, SetWindow
from rclpy.action import ActionServer, CancelResponse
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from jacky_common.errors import JackyError
from jacky_common.files import forgetting, paths
from jacky_common.node import JackyNode, run
from jacky_common.ros import calls, conversions, qos
from jacky_cortex.conversation.conversations import Conversations
from jacky_cortex.conversation.turn_queue import TurnQueue
from jacky_cortex.ros.jobs import RESULT_SECONDS, Jobs
from jacky_cortex.ros.loading import ModelLoader
from jacky_cortex.ros.messages import turn_to_msg
from jacky_cortex.ros.other_nodes import RosNodes
from jacky_cortex.ros.planning import PlanningServices
from jacky_cortex.ros.unkept_turns import UnkeptTurns
from jacky_cortex.settings import CORTEX, NAME
from jacky_cortex.turn.turn import LONGEST_REQUEST, Fault, Turn
from jacky_cortex.understanding.context import Exchange

IDLE_COMMENT = "idle_comment"
"""The source of events that quote the user, and are only for a silence with no guest."""
KEPT_RINGS, RING_SECONDS = 32, 3600
MAX_HISTORY = 1_000  # turns
MAX_RECEIPTS, RECEIPT_CHARACTERS = 32, 1_000_000  # of one event, or one turn of a history


class CortexNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("cortex", CORTEX)
        self.ready = False
        model = ModelLoader(self)
        world = self._world = RosNodes(self, self._send_progress)
        self._conversations = Conversations(
            self.settings, model, model.planner, world, lambda line: self.warn("window", line)
        )
        self._queue = TurnQueue(self._run, self._read_ahead)
        self._jobs = Jobs(self, model, self._queue.idle)
        self._planning = PlanningServices(self, self._queue, model.planner)
        self._unkept = UnkeptTurns(self)
        self._rings: deque[tuple[float, msg.Turn]] = deque(maxlen=KEPT_RINGS)
        self._goals: dict[str, Any] = {}

        self._turns = self.create_publisher(msg.Turn, "turns", qos.STREAM)
        self._halts = self.create_publisher(Bool, "halt", qos.STREAM)
        self._names = self.create_publisher(String, "name", qos.STATE)
        self._tell_name()
        self.create_subscription(msg.Transcript, "transcript", self._on_transcript, qos.STREAM)
        self.create_subscription(msg.Floor, "audio/floor", self._on_floor, qos.STREAM)
        self.create_subscription(msg.Event, "events", self._on_event, qos.STREAM)
        self.create_service(Say, "say", self._say, callback_group=self.concurrent)
        self.create_service(Trigger, "stop", self._stop)
        self.create_service(Trigger, f"~/{forgetting.FORGOTTEN_SERVICE}", self._forgotten)
        self.create_service(RecentTurns, "~/rings", self._on_rings)
        self.create_service(SetWindow, "~/set_window", self._set_window)
        self._ask_server: Any = ActionServer(
            self,
            Ask,
            "ask",
            self._ask,
            cancel_callback=self._cancel,
            callback_group=self.concurrent,
            result_timeout=RESULT_SECONDS,
            goal_service_qos_profile=qos.STREAM,  # the default keeps ten, and drops the rest of a burst in silence
            result_service_qos_profile=qos.STREAM,
        )
        self._conversations.held.store()
        self._queue.expect()
        self._thread = threading.Thread(target=self._serve, name="turns", daemon=True)
        self._thread.start()

    def on_setting(self, name: str) -> None:
        if name == NAME.name:
            self._tell_name()
        self._conversations.held.setting_changed(name)

    def details(self) -> list[DiagnosticStatus]:
        """Discovery is pair by pair, so a client may know of a provider before the cortex does."""
        found = [KeyValue(key="found", value=" ".join(calls.nodes_offering(self, "list_tools")))]
        return [DiagnosticStatus(name=f"{self.get_fully_qualified_name()}/providers", values=found)]

    def close(self) -> None:
        self._queue.close()
        self._jobs.close()
        self._planning.close()
        self._thread.join(3)

    def _tell_name(self) -> None:
        self._names.publish(String(data=self.settings[NAME] or NAME.default))

    def _serve(self) -> None:
        try:
            self._queue.serve()
        except Exception:  # noqa: BLE001  (without this thread the node would look alive and answer nothing)
            traceback.print_exc()
            os._exit(1)

    def _read_ahead(self, expected: Turn) -> None:
        """The cortex is ready once it has read its prompts, which takes a minute the first time on a small machine."""
        try:
            self._conversations.read_ahead(expected)
        finally:
            self.ready |= not expected.control.cancelled

    def _run(self, turn: Turn) -> Turn:
        finished = turn_to_msg(self._conversations.run(turn))
        if turn.only_plans:
            return turn
        self._unkept.add(finished, memory_is_on=self._world.memory_is_on)
        if conversions.has_rung(finished):
            self._rings.append((time.monotonic(), finished))
        self._turns.publish(finished)
        self.ready = True
        return turn

    async def _ask(self, goal: Any) -> Ask.Result:
        turn = Turn(text=goal.request.text, aloud=not goal.request.silent)
        try:
            turn.workspace = paths.workspace_name(goal.request.workspace)
        except JackyError as error:
            turn.refuse(Fault.BAD_REQUEST, str(error))
        turn.aloud &= turn.workspace == paths.OWNER
        if goal.is_cancel_requested:
            turn.control.cancel()
        self._obey_stop(turn)
        self._goals[turn.id] = goal
        await self.result_of(self._queue.submit(turn))
        del self._goals[turn.id]
        if goal.is_cancel_requested:
            goal.canceled()
        elif turn.fault:
            goal.abort()
        else:
            goal.succeed()
        return Ask.Result(turn=turn_to_msg(turn))

    def _cancel(self, goal: Any) -> CancelResponse:
        for turn in self._queue.unfinished():
            if self._goals.get(turn.id) is goal:
                turn.control.cancel()
        return CancelResponse.ACCEPT

    def _send_progress(self, turn: Turn) -> None:
        if goal := self._goals.get(turn.id):
            receipts = [conversions.receipt_to_msg(receipt) for receipt in turn.receipts]
            goal.publish_feedback(Ask.Feedback(turn_id=turn.id, receipts=receipts))

    def _on_transcript(self, heard: msg.Transcript) -> None:
        timeline = {mark.name: mark.time for mark in heard.timeline}
        new = Turn(text=heard.text, transcript_id=heard.id, speaker=heard.speaker, timeline=timeline)
        try:
            new.workspace = paths.workspace_name(heard.workspace)
        except JackyError:
            new.workspace = paths.VISITOR
        if heard.kind == msg.Transcript.EARLY:
            self._queue.expect(new)
            return
        for turn in self._queue.unfinished():
            turn.reopened |= bool(heard.id) and turn.transcript_id == heard.id
            # New words cut off the reply to older ones, but not a timer that has yet to ring.
            if turn.reopened or (heard.kind == msg.Transcript.FINAL and turn.aloud and turn.direct):
                turn.control.cancel()
        if heard.kind == msg.Transcript.FINAL:
            self._obey_stop(new)
            self._submit_unasked(new)

    def _on_floor(self, floor: msg.Floor) -> None:
        if floor.state != msg.Floor.FREE:
            self._queue.make_way()

    def _obey_stop(self, turn: Turn) -> None:
        """It waits for no turn and no model."""
        if not turn.fault and self._conversations.is_stop(turn):
            self._conversations.under_way.halting()
            self._halts.publish(Bool(data=False))
            self._cut_off_owners_turns()

    def _cut_off_owners_turns(self) -> None:
        for turn in self._queue.unfinished():
            has_come = turn.direct or turn.timeline  # a timer that has yet to ring stays
            if turn.transcript_id or (turn.workspace == paths.OWNER and has_come):
                turn.control.cancel()

    def _on_event(self, event: msg.Event) -> None:
        if event.source == IDLE_COMMENT and (self._queue.unfinished() or self._conversations.has_company):
            return
        try:
            _check_receipts(event.receipts)
            receipts = [conversions.receipt_from_msg(receipt) for receipt in event.receipts]
        except JackyError as error:
            self.get_logger().warning(f"An event is dropped. {error}")
        except ValueError as error:
            self.get_logger().warning(f"An event is dropped, since its receipt is malformed: {error}.")
        else:
            self._conversations.under_way.hear(receipts)
            self._submit_unasked(Turn(text=event.text, direct=False, source=event.source, receipts=receipts))

    def _submit_unasked(self, turn: Turn) -> None:
        """A topic has no way to answer its sender, so a refusal goes to the log and to `turns`."""
        done: Future[Turn] = self._queue.submit(turn)
        if done.done() and turn.fault:
            self.get_logger().warning(turn.error)
            self._turns.publish(turn_to_msg(turn))

    async def _say(self, request: Say.Request, response: Say.Response) -> Say.Response:
        turn = turn_to_msg(await self.result_of(self._queue.submit(Turn(text=request.text, direct=False))))
        response.said, response.held = turn.said, turn.held
        response.error_code, response.error_msg = turn.error_code, turn.error_msg
        return response

    def _stop(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self._halts.publish(Bool(data=False))
        self._cut_off_owners_turns()
        response.success = True
        return response

    def _forgotten(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        # It must not wait for the turn thread, which may itself be waiting for the forgetting.
        self._conversations.held.obey_epochs()
        self._queue.expect()
        self._jobs.forget()
        self._rings.clear()
        for turn in self._queue.unfinished():
            if turn.source == IDLE_COMMENT:
                turn.control.cancel()
        response.success = True
        return response

    def _on_rings(self, _: RecentTurns.Request, response: RecentTurns.Response) -> RecentTurns.Response:
        """For a view that was down meanwhile."""
        since, epoch = time.monotonic() - RING_SECONDS, forgetting.epoch(paths.OWNER)
        response.turns = [turn for at, turn in self._rings.copy() if at > since and turn.epoch == epoch]
        return response

    def _set_window(self, request: SetWindow.Request, response: SetWindow.Response) -> SetWindow.Response:
        try:
            _check_history(request.history)
            exchanges = [
                Exchange(turn.request, turn.said, tuple(map(conversions.receipt_from_msg, turn.receipts)))
                for turn in request.history
            ]
            self._conversations.held.replace_window(paths.workspace_name(request.workspace), exchanges)
        except (JackyError, ValueError) as error:
            response.error_code, response.error_msg = msg.Turn.BAD_REQUEST, str(error)
        return response


def _check_history(history: Sequence[msg.Turn]) -> None:
    if len(history) > MAX_HISTORY:
        raise JackyError(f"The history has {len(history):,} turns; the limit is {MAX_HISTORY:,}.")
    for turn in history:
        if len(turn.request) > LONGEST_REQUEST or len(turn.said) > 2 * LONGEST_REQUEST:
            raise JackyError(f"A request may have {LONGEST_REQUEST:,} characters, and a reply twice as many.")
        _check_receipts(turn.receipts)


def _check_receipts(receipts: Sequence[msg.Receipt]) -> None:
    size = sum(len(receipt.summary) + len(receipt.arguments) + len(receipt.state) for receipt in receipts)
    if len(receipts) > MAX_RECEIPTS or size > RECEIPT_CHARACTERS:
        raise JackyError(f"A turn may have {MAX_RECEIPTS} receipts, with {RECEIPT_CHARACTERS:,} characters in all.")


def main() -> None:
    run(CortexNode)


if __name__ == "__main__":
    main()
