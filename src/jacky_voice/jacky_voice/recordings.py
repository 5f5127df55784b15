"""The service `hear`: a recording goes to the listener, and comes back as a finished turn with its sound.

It is the speaker's, which has the sound, and which never faces the network.
"""

import queue
import threading
import time
from array import array
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from jacky_msgs.msg import Turn
from jacky_msgs.srv import Hear

from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode
from jacky_common.ros import calls, peers
from jacky_voice import pcm

HEARING_SECONDS = 120
ANSWER_SECONDS = 300
MAX_RECORDINGS = 4
"""That are being answered or wait for it."""


@dataclass
class _Hearing:
    """What has passed while a recording waits for its answer."""

    keep_reply: bool
    turns: queue.SimpleQueue[Turn] = field(default_factory=queue.SimpleQueue)
    sounds: "dict[str, array[int]]" = field(default_factory=lambda: defaultdict(lambda: array("h")))


def refused(code: int, line: str) -> Hear.Response:
    return Hear.Response(error_code=code, error_msg=line)


def past_a_limit(request: Hear.Request, waiting: int) -> Hear.Response | None:
    if len(request.samples) > pcm.LONGEST_TURN * pcm.MIC_RATE:
        return refused(Hear.Response.BAD_REQUEST, f"The recording is longer than {pcm.LONGEST_TURN} seconds.")
    if waiting >= MAX_RECORDINGS:
        return refused(Hear.Response.BUSY, f"{MAX_RECORDINGS} recordings are already waiting.")
    return None


class Recordings:
    def __init__(self, node: JackyNode, want_voice: Callable[[], None]) -> None:
        self._node, self._want_voice = node, want_voice
        self._hearing: _Hearing | None = None
        self._waiting = 0
        self._closing = threading.Event()
        self._worker = WorkerThread("hear")
        self._listener: Any = node.create_client(Hear, "listener/hear")
        node.create_service(Hear, "hear", self._on_hear, callback_group=node.concurrent)

    @property
    def keeping(self) -> bool:
        """Whether a caller wants the reply's sound."""
        return bool((hearing := self._hearing) and hearing.keep_reply)

    def keep(self, turn_id: str, samples: pcm.Samples) -> None:
        if (hearing := self._hearing) and hearing.keep_reply:
            hearing.sounds[turn_id].extend(pcm.to_wire(samples))

    def ended(self, turn: Turn) -> None:
        if hearing := self._hearing:
            hearing.turns.put(turn)

    def close(self) -> None:
        self._closing.set()
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _on_hear(self, request: Hear.Request, _: Hear.Response) -> Hear.Response:
        if refusal := past_a_limit(request, self._waiting):
            return refusal
        if request.keep_reply:
            self._want_voice()
        self._waiting += 1
        try:
            return await self._node.offload(self._worker, self._hear, request)
        finally:
            self._waiting -= 1

    def _hear(self, request: Hear.Request) -> Hear.Response:
        self._hearing = hearing = _Hearing(request.keep_reply)
        try:
            heard = calls.call(self._listener, request, HEARING_SECONDS, self._node)
            return heard if heard.error_code else self._answer(heard.turn.transcript_id, hearing)
        except (ConnectionError, TimeoutError):
            return refused(Hear.Response.UNAVAILABLE, "The listener did not answer.")
        finally:
            self._hearing = None

    def _answer(self, transcript_id: str, hearing: _Hearing) -> Hear.Response:
        deadline, cortex = time.monotonic() + ANSWER_SECONDS, peers.publishers(self._node, "turns")
        while (
            time.monotonic() < deadline
            and not self._closing.is_set()
            and cortex & peers.publishers(self._node, "turns")
        ):
            try:
                turn = hearing.turns.get(timeout=0.5)
            except queue.Empty:
                continue
            if turn.transcript_id == transcript_id:
                return Hear.Response(turn=turn, reply=hearing.sounds[turn.turn_id])
        return refused(Hear.Response.UNAVAILABLE, "The recording was heard, but the cortex did not answer it.")
