"""Speaks each turn's sentences in order, and keeps account of the words that were played."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Protocol

import numpy as np

from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import watched
from jacky_voice.language import language
from jacky_voice.pcm import VOICE_RATE, Samples, silence
from jacky_voice.speaking.clauses import clauses
from jacky_voice.speaking.speakable import Word, speakable
from jacky_voice.speaking.voice import Stop, Voice

AHEAD = 8 * VOICE_RATE
"""No new clause is begun while this much is unplayed: it may never be wanted."""
PIECE = VOICE_RATE // 2
"""The most in one message, so that each fits one UDP datagram."""
QUIET = 0.004
ATTACK = VOICE_RATE // 100
WORD_TAIL = VOICE_RATE // 6
PAUSES = dict.fromkeys(".!?", VOICE_RATE // 5) | dict.fromkeys(",;:", VOICE_RATE // 12)
UNANSWERED_SECONDS = 5.0
"""After this long without a word from the audio node, what was sent to it counts as lost."""
ABANDONED_SECONDS = 300.0
REMEMBERED_TURNS = 64
LONGEST_SENTENCE = 10_000
LONGEST_REPLY = 50_000
"""In characters. The guard passes less of both."""


@dataclass(frozen=True)
class Account:
    """See `jacky_msgs/msg/Spoken`."""

    turn_id: str
    seq: int
    text: str
    last: bool
    interrupted: bool
    began: float


class Outputs(Protocol):
    def voice(self) -> Voice | None:
        """May wait for it to load. None if there is none, or nothing to play it on."""

    def sound(self, turn_id: str, samples: Samples, *, last: bool = False, cancelled: bool = False) -> None: ...

    def account(self, account: Account) -> None: ...

    def voice_failed(self, line: str) -> None: ...


@dataclass
class _Reply:
    turn_id: str
    touched: float
    waiting: deque[Sequence[Word] | None] = field(default_factory=deque)
    """Clauses to make; None ends the reply."""
    words: list[str] = field(default_factory=list)
    heard_at: list[float] = field(default_factory=list)
    """Where each word counts as heard, in samples from the start of the reply."""
    stop: Stop = field(default_factory=Stop)
    characters: int = 0
    sent: int = 0
    played: int = 0
    began: float = 0.0
    seq: int = 0
    accounted: str = ""
    closed: bool = False
    """The audio node has had the last of it, and owes a final count."""


class Narration:
    """`work` needs a thread of its own; nothing else waits."""

    def __init__(self, outputs: Outputs, clock: Callable[[], float] = time.monotonic) -> None:
        self._outputs, self._clock = outputs, clock
        self._replies: dict[str, _Reply] = {}
        self._over: deque[str] = deque(maxlen=REMEMBERED_TURNS)
        self._changed = threading.Condition()
        self._running = True

    def say(self, turn_id: str, sentence: str, code: str, *, last: bool) -> None:
        """Raises `JackyError`, with the reply cut, if it grows too long."""
        with self._changed:
            if turn_id in self._over:
                return
            if turn_id not in self._replies:
                self._end_unfinished()
            reply = self._replies.setdefault(turn_id, _Reply(turn_id, self._clock()))
            reply.touched = self._clock()
            reply.characters += len(sentence)
            if len(sentence) > LONGEST_SENTENCE or reply.characters > LONGEST_REPLY:
                self._cut(reply)
                limits = f"{LONGEST_SENTENCE:,} characters in a sentence, and {LONGEST_REPLY:,} in all"
                raise JackyError(f"A reply was cut off: the voice takes at most {limits}.")
            opening = not (reply.words or reply.waiting)
            reply.waiting.extend(clauses(speakable(sentence, code), language(code), opening=opening))
            if last:
                reply.waiting.append(None)
            self._changed.notify()

    def cancel(self, turn_id: str) -> None:
        with self._changed:
            if turn_id not in self._over:
                self._cut(self._replies.setdefault(turn_id, _Reply(turn_id, self._clock())))

    def cancel_all(self) -> None:
        with self._changed:
            for reply in list(self._replies.values()):
                self._cut(reply)

    def played(self, turn_id: str, samples: int, began: float, *, last: bool, interrupted: bool) -> None:
        with self._changed:
            if reply := self._replies.get(turn_id):
                if samples != reply.played or samples < reply.sent or reply.closed:  # else it waits for more text
                    reply.touched = self._clock()
                reply.played, reply.began = samples, began
                self._account(reply, last=last, interrupted=interrupted)
                self._changed.notify()
            elif not last:  # left over from a speaker that died, so nobody else will end it
                self._outputs.sound(turn_id, silence(0), last=True, cancelled=True)

    def give_up_on_stalls(self) -> None:
        """Ends the replies whose audio node or guard has died."""
        with self._changed:
            for reply in list(self._replies.values()):
                owed = reply.closed or reply.sent > reply.played
                if self._clock() - reply.touched > (UNANSWERED_SECONDS if owed else ABANDONED_SECONDS):
                    self._outputs.sound(reply.turn_id, silence(0), last=True, cancelled=True)
                    self._account(reply, last=True, interrupted=True)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._running = False
            self.cancel_all()
            self._changed.notify()

    def work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: not self._running or self._due())
                if not self._running or not (reply := self._due()):
                    return
                if (clause := reply.waiting.popleft()) is None:
                    self._end(reply)
                    continue
                first = len(reply.words)
                reply.words += [word.written for word in clause]
                reply.heard_at += [float("inf")] * len(clause)
            with watched("narration"):
                self._make(reply, clause, first)

    def _end_unfinished(self) -> None:
        """Turns come one at a time, so a reply that has no end when the next begins has lost its cortex or guard."""
        for reply in self._replies.values():
            if not reply.closed and None not in reply.waiting:
                reply.waiting.append(None)

    def _due(self) -> _Reply | None:
        if sum(reply.sent - reply.played for reply in self._replies.values()) > AHEAD:
            return None
        return next((reply for reply in self._replies.values() if reply.waiting and not reply.stop.is_set()), None)

    def _make(self, reply: _Reply, clause: Sequence[Word], first: int) -> None:
        said = [word.said for word in clause]
        if any(map(str.isalnum, "".join(said))) and (voice := self._outputs.voice()):
            try:
                self._stream(voice, reply, said, first)
            except Exception as error:  # noqa: BLE001 - a fault of any engine must cost one clause, not the speaker
                if not reply.stop.is_set():
                    # Only the type: an engine's own message may quote the text.
                    cause = (
                        str(error) if isinstance(error, JackyError) else f"The voice failed ({type(error).__name__})."
                    )
                    self._outputs.voice_failed(cause)
        with self._changed:
            if not reply.stop.is_set():
                # What has no sound, from an emoji to a whole reply without a voice, counts once its place is reached.
                reply.heard_at[first:] = [min(end, reply.sent) for end in reply.heard_at[first:]]
                if reply.sent:
                    self._send(reply, silence(PAUSES.get(said[-1][-1:], 0)))

    def _stream(self, voice: Voice, reply: _Reply, said: Sequence[str], first: int) -> None:
        start = origin = reply.sent
        with closing(voice.speak(said, reply.stop)) as takes:
            for take in takes:
                samples = take.samples
                if reply.sent == start:
                    loud = np.flatnonzero(np.abs(samples) > QUIET)
                    lead = max(int(loud[0]) - ATTACK, 0) if loud.size else len(samples)
                    samples, origin = samples[lead:], origin - lead
                with self._changed:
                    if reply.stop.is_set():
                        return
                    reply.heard_at[first:] = _heard_at([start, *(max(origin + end, start + 1) for end in take.ends)])
                    self._send(reply, samples)

    def _send(self, reply: _Reply, samples: Samples) -> None:
        for start in range(0, len(samples), PIECE):
            self._outputs.sound(reply.turn_id, samples[start : start + PIECE])
        if reply.sent == reply.played:
            reply.touched = self._clock()
        reply.sent += len(samples)

    def _end(self, reply: _Reply, *, cancelled: bool = False) -> None:
        if reply.sent:
            reply.closed, reply.touched = True, self._clock()
            self._outputs.sound(reply.turn_id, silence(0), last=True, cancelled=cancelled)
        else:
            self._account(reply, last=True, interrupted=cancelled)

    def _cut(self, reply: _Reply) -> None:
        """The account waits for the audio node's final count, so that no word that was played is lost."""
        if not reply.stop.is_set():
            reply.stop.set()
            self._end(reply, cancelled=True)

    def _account(self, reply: _Reply, *, last: bool, interrupted: bool) -> None:
        text = " ".join(word for word, end in zip(reply.words, reply.heard_at, strict=True) if end <= reply.played)
        if last or text != reply.accounted or (reply.began and not reply.seq):
            self._outputs.account(Account(reply.turn_id, reply.seq, text, last, interrupted, reply.began))
            reply.seq, reply.accounted = reply.seq + 1, text
        if last:
            reply.stop.set()
            del self._replies[reply.turn_id]
            self._over.append(reply.turn_id)


def _heard_at(edges: Sequence[int]) -> list[float]:
    """A word is understood before its last sound: from half of it, or all but the tail of a long one."""
    return [end - min((end - start) / 2, WORD_TAIL) for start, end in pairwise(edges)]
