"""Finished turns that memory has yet to confirm. They wait in RAM, and go to a memory node that has come back."""

import threading
import time
from collections import OrderedDict

from jacky_msgs.msg import Turn
from std_msgs.msg import String

from jacky_common import forgetting, peers, qos
from jacky_common.node import JackyNode

TOPIC = "memory/missed"
MAX_TURNS = 200  # within the depth of `qos.STREAM`
KEPT_SECONDS = 600.0
LOOK_SECONDS = 0.5


class UnkeptTurns:
    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._turns: OrderedDict[str, tuple[float, Turn]] = OrderedDict()
        self._memories = peers.Peers()
        """Those that have been sent all that waits."""
        self._lock = threading.Lock()
        self._missed = node.create_publisher(Turn, TOPIC, qos.STREAM)
        node.create_subscription(String, "memory/kept", self._on_kept, qos.STREAM)
        node.create_timer(LOOK_SECONDS, self._tend)

    def add(self, turn: Turn) -> None:
        """Call it before the turn is published, so that older ones go first, and only while memory is on."""
        with self._lock:
            self._send_to_newcomer()
            if turn.direct and turn.error_code != Turn.BAD_REQUEST:
                self._turns[turn.turn_id] = (time.monotonic(), turn)
                if len(self._turns) > MAX_TURNS:
                    self._turns.popitem(last=False)

    def _tend(self) -> None:
        with self._lock:
            if self._turns:
                self._send_to_newcomer()

    def _send_to_newcomer(self) -> None:
        for key, (ended, turn) in list(self._turns.items()):
            if time.monotonic() - ended > KEPT_SECONDS or turn.epoch != forgetting.epoch(turn.workspace):
                del self._turns[key]
        present = peers.subscribers(self._node, TOPIC)
        if self._missed.get_subscription_count() < len(present):
            return  # discovered, but not yet matched
        if present - self._memories:
            for _, turn in self._turns.values():
                self._missed.publish(turn)
        self._memories = present

    def _on_kept(self, turn_id: String) -> None:
        with self._lock:
            self._turns.pop(turn_id.data, None)
