"""The turn thread's way to the guard and the speaker, with a deadline for each."""

import threading
import time

from jacky_msgs.msg import Draft, Spoken, Verdict

from jacky_common import conversions, qos
from jacky_common.node import JackyNode
from jacky_cortex.turn import Held, NoGuardError, Turn

GUARD_SECONDS = 5.0
SPEAKER_SECONDS = 90.0  # playback pauses for as long as the user talks
SECONDS_PER_CHARACTER = 0.2  # about three times as slow as speech


class SpeechLink:
    """Drafts out to the guard; verdicts, and the words really played, back."""

    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._drafts = node.create_publisher(Draft, "draft", qos.STREAM)
        node.create_subscription(Verdict, "verdicts", self._on_verdict, qos.STREAM)
        node.create_subscription(Spoken, "spoken", self._on_spoken, qos.STREAM)
        self._spoken_topic = node.resolve_topic_name("spoken")
        self._speakers: set[bytes] = set()
        self._arrived = threading.Condition()
        self._turn: Turn | None = None
        self._seq = -1
        self._verdict: Verdict | None = None
        self._spoken: Spoken | None = None

    def offer(self, turn: Turn, sentence: str) -> Held | None:
        verdict = self._judged(
            turn,
            Draft(
                text=sentence,
                request=turn.request,
                before=turn.before,
                action_requested=turn.action_requested,
                receipts=[conversions.receipt_to_msg(receipt) for receipt in turn.receipts],
                earlier=[conversions.receipt_to_msg(receipt) for receipt in turn.earlier],
                tools=[conversions.tool_to_msg(tool) for tool in turn.tools],
            ),
        )
        if verdict is None:
            raise NoGuardError("The guard is not answering, so Jacky says nothing.")
        return Held(sentence, verdict.reason, verdict.seq) if verdict.held else None

    def conclude(self, turn: Turn) -> str:
        passed = " ".join(turn.passed)
        cut = turn.control.cancelled
        ended = self._judged(turn, Draft(last=True, cancelled=cut), wait=not turn.fault or bool(passed))
        if not (ended and passed and turn.aloud):
            return passed
        deadline = time.monotonic() + SPEAKER_SECONDS + SECONDS_PER_CHARACTER * len(passed)
        while not self._done_speaking() and self._speakers & self._present_speakers() and time.monotonic() < deadline:
            if turn.control.cancelled and not cut:  # cancelled while it is being played
                cut, deadline = True, time.monotonic() + GUARD_SECONDS
                self._judged(turn, Draft(last=True, cancelled=True), wait=False)
            with self._arrived:
                self._arrived.wait_for(self._done_speaking, 0.05)
        if self._spoken is None:
            return passed
        turn.timeline.update({mark.name: mark.time for mark in self._spoken.timeline})
        return str(self._spoken.text)

    def _present_speakers(self) -> set[bytes]:
        """By their DDS ids, since a respawned speaker knows nothing of the turn."""
        return {bytes(found.endpoint_gid) for found in self._node.get_publishers_info_by_topic(self._spoken_topic)}

    def _done_speaking(self) -> bool:
        return self._spoken is not None and bool(self._spoken.last)

    def _judged(self, turn: Turn, draft: Draft, *, wait: bool = True) -> Verdict | None:
        deadline = time.monotonic() + (GUARD_SECONDS if wait else 0)
        while not self._drafts.get_subscription_count() and time.monotonic() < deadline:
            time.sleep(0.05)  # a guard that is being respawned
        with self._arrived:
            if turn is not self._turn:
                self._turn, self._seq, self._spoken = turn, -1, None
                self._speakers = self._present_speakers()
            self._seq += 1
            self._verdict = None
            draft.turn_id, draft.workspace, draft.aloud, draft.seq = turn.id, turn.workspace, turn.aloud, self._seq
            self._drafts.publish(draft)
            self._arrived.wait_for(lambda: self._verdict is not None, deadline - time.monotonic())
            return self._verdict

    def _on_verdict(self, verdict: Verdict) -> None:
        with self._arrived:
            if self._turn and (verdict.turn_id, verdict.seq) == (self._turn.id, self._seq):
                self._verdict = verdict
                self._arrived.notify()

    def _on_spoken(self, spoken: Spoken) -> None:
        with self._arrived:
            if self._turn and spoken.turn_id == self._turn.id and not self._done_speaking():
                self._spoken = spoken
                if spoken.interrupted:
                    self._turn.control.cancel()
                self._arrived.notify()
