"""Finished turns that memory has yet to confirm. They wait in RAM, and go again to a memory node that missed them."""

import math
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass

from jacky_msgs.msg import Turn
from std_msgs.msg import String

from jacky_common.files import forgetting
from jacky_common.node import JackyNode
from jacky_common.ros import peers, qos

TOPIC = "memory/missed"
MAX_TURNS = 200  # within the depth of `qos.STREAM`
KEPT_SECONDS = 600.0
DISCOVERY_SECONDS = 10.0
"""In place of `KEPT_SECONDS` while memory has never answered: a new cortex may only not have found it yet."""
AGAIN_SECONDS = 2.0
"""After which a turn is sent once more. Topics are matched one by one, so `turns` may not have reached memory."""
LOOK_SECONDS = 0.5


@dataclass
class _Unkept:
    turn: Turn
    again_at: float
    dropped_at: float


class UnkeptTurns:
    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._turns: OrderedDict[str, _Unkept] = OrderedDict()
        self._memories = peers.Peers()
        """Those that have been sent all that waits."""
        self._lock = threading.Lock()
        self._missed = node.create_publisher(Turn, TOPIC, qos.STREAM)
        node.create_subscription(String, "memory/kept", self._on_kept, qos.STREAM)
        node.create_timer(LOOK_SECONDS, self._tend)

    def add(self, turn: Turn, *, memory_is_on: bool | None) -> None:
        """Call it before the turn is published, so that older ones go first. None: memory has never said."""
        with self._lock:
            self._send()
            # What was said while memory was off must not be stored once it is on.
            if memory_is_on is not False and turn.direct and turn.error_code != Turn.BAD_REQUEST:
                now, seconds = time.monotonic(), KEPT_SECONDS if memory_is_on else DISCOVERY_SECONDS
                self._turns[turn.turn_id] = _Unkept(turn, now + AGAIN_SECONDS, now + seconds)
                if len(self._turns) > MAX_TURNS:
                    self._turns.popitem(last=False)

    def _tend(self) -> None:
        with self._lock:
            if self._turns:
                self._send()

    def _send(self) -> None:
        now = time.monotonic()
        for key, unkept in list(self._turns.items()):
            if now > unkept.dropped_at or unkept.turn.epoch != forgetting.epoch(unkept.turn.workspace):
                del self._turns[key]
        present = peers.subscribers(self._node, TOPIC)
        if self._missed.get_subscription_count() < len(present):
            return  # discovered, but not yet matched
        for unkept in self._turns.values():
            if present - self._memories or now > unkept.again_at:
                unkept.again_at = math.inf
                self._missed.publish(unkept.turn)
        self._memories = present

    def _on_kept(self, turn_id: String) -> None:
        with self._lock:
            self._turns.pop(turn_id.data, None)
