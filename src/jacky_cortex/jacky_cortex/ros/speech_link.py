"""The turn thread's way to the guard and the speaker, with a deadline for each."""

import threading
import time
from collections.abc import Container

from jacky_msgs.msg import Draft, Spoken, Verdict
from std_msgs.msg import Bool

from jacky_common.node import JackyNode
from jacky_common.ros import peers, qos
from jacky_cortex.ros.messages import for_the_guard
from jacky_cortex.turn.turn import Held, NoGuardError, Turn

GUARD_SECONDS = 5.0
RESPAWN_SECONDS = 10.0
"""In place of `GUARD_SECONDS`, where there was a guard: it may be on its way back."""
MATCH_SECONDS = 0.5
"""A new guard that has been silent for this long did not get the draft."""
LOOK_SECONDS = 0.05
SOUND_SECONDS = 3.0
SPEAKER_SECONDS = 90.0  # playback pauses for as long as the user talks
SECONDS_PER_CHARACTER = 0.2  # about three times as slow as speech


class SpeechLink:
    """Drafts out to the guard; verdicts, and the words really played, back."""

    def __init__(self, node: JackyNode, silent: Container[str]) -> None:
        self._silent = silent
        self._node = node
        self._drafts = node.create_publisher(Draft, "draft", qos.STREAM)
        node.create_subscription(Verdict, "verdicts", self._on_verdict, qos.STREAM)
        node.create_subscription(Spoken, "spoken", self._on_spoken, qos.STREAM)
        node.create_subscription(Bool, "audio/audible", self._on_audible, qos.STATE)
        self._audible = False
        self._speakers = peers.Peers()
        """Those that were running as any of this turn's drafts went out."""
        self._first_guards = peers.Peers()
        """Those that were running as this turn's first draft went out."""
        self._arrived = threading.Condition()
        self._turn: Turn | None = None
        self._seq = -1
        self._verdict: Verdict | None = None
        self._spoken: Spoken | None = None

    def offer(self, turn: Turn, sentence: str) -> Held | None:
        verdict = self._judged(
            turn, Draft(text=sentence, begun=turn.begun, action_requested=turn.action_requested, **for_the_guard(turn))
        )
        if verdict is None:
            turn.control.proceed()
            raise NoGuardError("The guard is not answering, so Jacky says nothing.")
        return Held(sentence, verdict.reason, verdict.seq) if verdict.held else None

    def await_sound(self, turn: Turn) -> None:
        if self._audible and self._speaker_lives():
            with self._arrived:
                self._arrived.wait_for(lambda: self._spoken is not None or turn.control.cancelled, SOUND_SECONDS)

    def conclude(self, turn: Turn) -> str:
        passed = " ".join(turn.passed)
        cut = turn.control.cancelled
        end = Draft(last=True, cancelled=cut)
        ended = self._judged(turn, end, wait=not turn.fault or bool(passed))
        if not (ended and passed and turn.aloud):
            return passed
        deadline = time.monotonic() + SPEAKER_SECONDS + SECONDS_PER_CHARACTER * len(passed)
        again_at = time.monotonic() + MATCH_SECONDS
        while not self._done_speaking() and self._speaker_lives() and time.monotonic() < deadline:
            if turn.control.cancelled and not cut:  # cancelled while it is being played
                cut, deadline = True, time.monotonic() + GUARD_SECONDS
                self._judged(turn, end := Draft(last=True, cancelled=True), wait=False)
            # Around a guard's death its verdict may arrive here while its speech misses the speaker.
            if time.monotonic() >= again_at and self._guards() != self._first_guards:
                again_at = time.monotonic() + MATCH_SECONDS
                self._drafts.publish(end)
            with self._arrived:
                self._arrived.wait_for(self._done_speaking, LOOK_SECONDS)
        return self._heard(turn, passed)

    def _heard(self, turn: Turn, passed: str) -> str:
        """With no word from a speaker a reply counts as read. An event does not, since nobody was waiting for it."""
        if self._spoken is None and (turn.direct or not self._speakers):
            return passed
        spoken = self._spoken or Spoken()
        if not (spoken.last and spoken.text):  # its speaker has died
            turn.control.cancel()
        turn.timeline.update({mark.name: mark.time for mark in spoken.timeline})
        return str(spoken.text)

    def _speaker_lives(self) -> bool:
        return bool(self._speakers & self._speakers_now())

    def _speakers_now(self) -> peers.Peers:
        return peers.Peers() if "speaker" in self._silent else peers.publishers(self._node, "spoken")

    def _done_speaking(self) -> bool:
        return self._spoken is not None and bool(self._spoken.last)

    def _judged(self, turn: Turn, draft: Draft, *, wait: bool = True) -> Verdict | None:
        guards = self._guards()
        deadline = time.monotonic() + (0 if not wait else RESPAWN_SECONDS if guards else GUARD_SECONDS)
        with self._arrived:
            if turn is not self._turn:
                self._turn, self._seq, self._spoken, self._speakers = turn, -1, None, peers.Peers()
                self._first_guards = guards
            if turn.aloud:
                self._speakers |= self._speakers_now()
            self._seq += 1
            self._verdict = None
            draft.turn_id, draft.workspace, draft.aloud, draft.seq = turn.id, turn.workspace, turn.aloud, self._seq
            self._drafts.publish(draft)
        while time.monotonic() < deadline and not self._has_verdict(LOOK_SECONDS):
            if turn.control.cancelled and not self._guards():
                break
            if (newcomers := self._guards() - guards) and not self._has_verdict(MATCH_SECONDS):
                guards |= newcomers
                deadline = max(deadline, time.monotonic() + GUARD_SECONDS)
                self._drafts.publish(draft)
        return self._verdict

    def _guards(self) -> peers.Peers:
        return peers.publishers(self._node, "verdicts") if self._drafts.get_subscription_count() else peers.Peers()

    def _has_verdict(self, seconds: float) -> bool:
        with self._arrived:
            return self._arrived.wait_for(lambda: self._verdict is not None, seconds)

    def _on_audible(self, audible: Bool) -> None:
        self._audible = audible.data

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
