"""Runs turns one at a time, and reads ahead between them."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from jacky_common.files.paths import OWNER
from jacky_common.lifecycle.workers import watched
from jacky_cortex.backends.control import PATIENCE
from jacky_cortex.turn.turn import LONGEST_REQUEST, Fault, Turn

MAX_WAITING = 16
"""Of requests, and apart from them of events, so that no flood of the one shuts out the other."""
REMEMBERED_EVENTS = 128
IDLE_SECONDS = 2.0
"""How often an idle cortex looks whether its tools, facts or window have changed."""
EARLY_SECONDS = 3.0
"""How long the words of an unfinished turn stay the best guess at the next request."""


class TurnQueue:
    def __init__(self, run: Callable[[Turn], Turn], read_ahead: Callable[[Turn], None]) -> None:
        self.idle = threading.Event()
        """Set while background jobs may use the processor."""
        self._run = run
        self._read_ahead = read_ahead
        self._changed = threading.Condition()
        self._waiting: deque[tuple[Turn, Future[Turn]]] = deque()
        self._live: Turn | None = None
        self._guess: Turn | None = None
        self._told: deque[int] = deque(maxlen=REMEMBERED_EVENTS)
        self._reading = Turn(text="")
        self._quiet_until = 0.0
        self._closed = False

    def submit(self, turn: Turn) -> Future[Turn]:
        done: Future[Turn] = Future()
        with self._changed:
            if len(turn.text) > LONGEST_REQUEST:
                limit = f"The message has {len(turn.text):,} characters; the limit is {LONGEST_REQUEST:,}."
                turn.refuse(Fault.BAD_REQUEST, limit)
            elif not turn.text.strip():
                turn.refuse(Fault.BAD_REQUEST, "The message is empty.")
            elif sum(other.direct == turn.direct for other, _ in self._waiting) >= MAX_WAITING:
                turn.refuse(Fault.BUSY, f"Jacky is busy: {MAX_WAITING} messages are already waiting.")
            if turn.fault:
                done.set_result(turn)
                return done
            self._waiting.append((turn, done))
            if turn.workspace == OWNER and (live := self._live) and live.workspace != OWNER:
                live.refuse(Fault.BUSY, "Jacky's owner needed it, so this reply was cut short. Ask again in a moment.")
                live.control.cancel()
            self._wake(goes_on=turn.finishes(self._reading))
        return done

    def expect(self, turn: Turn | None = None) -> None:
        """The next turn is likely to be this one. With none, something that its prompt starts with has changed."""
        with self._changed:
            self._guess = turn if turn and len(turn.text) <= LONGEST_REQUEST else Turn(text="")
            self._wake()

    def make_way(self) -> None:
        """Somebody is speaking, and background jobs would slow the listener."""
        with self._changed:
            self._quiet_until = time.monotonic() + EARLY_SECONDS
            self.idle.clear()

    def unfinished(self) -> list[Turn]:
        with self._changed:
            return ([self._live] if self._live else []) + [turn for turn, _ in self._waiting]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for turn in (self._reading, *self.unfinished()):
                turn.control.cancel()
            self._changed.notify()

    def serve(self) -> None:
        """The body of the one thread that uses the live context."""
        pause = IDLE_SECONDS
        while True:
            with self._changed:
                self._live = None
                is_quiet = pause == IDLE_SECONDS and time.monotonic() >= self._quiet_until
                if is_quiet and not self._waiting and self._guess is None:
                    self.idle.set()
                self._changed.wait_for(lambda: self._closed or self._waiting or self._guess is not None, pause)
                if self._closed:
                    return
                self._live, done = self._take_next() if self._waiting else (None, None)
                turn = self._live
                self._reading = guess = (not turn and self._guess) or Turn(text="")
                self._guess = Turn(text="") if turn else None
            pause = EARLY_SECONDS if guess.text else IDLE_SECONDS
            with watched("turns", PATIENCE):
                if turn and done:
                    done.set_result(self._run_once(turn))
                else:
                    with contextlib.suppress(Exception):  # the next turn meets the same fault, and reports it
                        self._read_ahead(guess)

    def _take_next(self) -> tuple[Turn, Future[Turn]]:
        """In order of arrival, but the owner's go before any guest's."""
        place = next((place for place, (turn, _) in enumerate(self._waiting) if turn.workspace == OWNER), 0)
        taken = self._waiting[place]
        del self._waiting[place]
        return taken

    def _run_once(self, turn: Turn) -> Turn:
        """An event with a call's id may be sent until it is seen to have been said. A repeat ends in silence."""
        call_ids = tuple(receipt.call_id for receipt in turn.receipts if receipt.call_id)
        if turn.direct or not call_ids:
            return self._run(turn)
        if (mark := hash((turn.text, call_ids))) in self._told:
            turn.text = ""
        if self._run(turn).said:
            self._told.append(mark)
        return turn

    def _wake(self, *, goes_on: bool = False) -> None:
        """`goes_on`: what is being read is just what the turn needs."""
        self.idle.clear()
        self._reading.control.is_awaited = True
        if not goes_on:
            self._reading.control.cancel()
        self._changed.notify()
