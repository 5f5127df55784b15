"""Memory's topics and services for live turns."""

from contextlib import suppress
from functools import partial

from jacky_msgs.msg import Event, Turn, Wish
from jacky_msgs.srv import Rate, Remind, Weigh
from std_msgs.msg import String

from jacky_common import wordings
from jacky_common.files import paths
from jacky_common.node import JackyNode
from jacky_common.ros import qos
from jacky_memory.fleet.services import Fields
from jacky_memory.memory import Memory
from jacky_memory.refusals import Code, Refusal
from jacky_memory.ros.worker import Worker
from jacky_memory.steering.commentator import SOURCE
from jacky_memory.steering.exchange import Exchange
from jacky_memory.steering.steering import Steering
from jacky_memory.store.records import MAX_NAME, MAX_TURN


class TurnLink:
    def __init__(self, node: JackyNode, memory: Memory, worker: Worker) -> None:
        self._node = node
        self._memory = memory
        self._worker = worker
        events = node.create_publisher(Event, "events", qos.STREAM)
        self.steering = Steering(memory, lambda text: events.publish(Event(source=SOURCE, text=text)))
        self._kept = node.create_publisher(String, "memory/kept", qos.STREAM)
        worker.serve(Remind, "memory/remind", self._remind, refuse=self._without_reminder)
        worker.serve(Weigh, "memory/weigh", self._weigh)
        worker.serve(Rate, "memory/rate", self._rate)
        node.create_subscription(Turn, "memory/missed", self._on_turn, qos.STREAM)
        node.create_subscription(Turn, "turns", self._on_turn, qos.STREAM)

    def _remind(self, request: Remind.Request) -> Fields:
        return {"enabled": True, **vars(self.steering.remind(request.workspace, request.request, request.max_bytes))}

    def _without_reminder(self, refusal: Refusal) -> Fields:
        if refusal.code is Code.STORAGE:
            self._node.warn("store", str(refusal))
        return {"enabled": self._memory.on}

    def _weigh(self, request: Weigh.Request) -> Fields:
        return vars(self.steering.weigh(request.workspace, request.request, request.replies))

    def _rate(self, request: Rate.Request) -> Fields:
        self.steering.rate(request.workspace, request.turn_id, request.rating)
        return {}

    def _on_turn(self, turn: Turn) -> None:
        self._memory.agenda.turn_ended()
        if turn.error_code != Turn.BAD_REQUEST and turn.workspace != paths.VISITOR and self._memory.on:
            self._worker.queue(partial(self.steering.take, self._exchange(turn)))
        if turn.direct:
            self._worker.queue(partial(self._kept.publish, String(data=turn.turn_id)))  # behind the write

    def _exchange(self, turn: Turn) -> Exchange:
        only_words = len(turn.model_output) == 1 and not turn.receipts and not turn.held
        return Exchange(
            turn_id=turn.turn_id[: MAX_NAME // 2],
            workspace=turn.workspace,
            epoch=turn.epoch,
            time=self._memory.clock(),
            request=turn.request[:MAX_TURN],
            said=turn.said[:MAX_TURN],
            direct=turn.direct,
            source=turn.source,
            transcript_id=turn.transcript_id,
            interrupted=turn.interrupted,
            failed=bool(turn.error_code),
            tools=[receipt.tool for receipt in turn.receipts],
            only_calls=bool(turn.plan) and all(wish.kind == Wish.CHANGE for wish in turn.plan),
            lessons=_lessons(turn),
            unabridged=turn.model_output[0][:MAX_TURN].strip() if turn.interrupted and only_words else "",
        )


def _lessons(turn: Turn) -> list[wordings.Wording]:
    """Only a night makes one general, and only a tool call teaches."""
    with suppress(ValueError):
        return [w for w in wordings.loads(turn.lessons) if not w.is_general and w.origin is not wordings.Origin.TAUGHT]
    return []
