"""Runs turns one at a time, and reads ahead between them."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from jacky_common.paths import OWNER
from jacky_common.workers import watched
from jacky_cortex.backends.control import PATIENCE, Control
from jacky_cortex.turn.turn import LONGEST_REQUEST, Fault, Turn

MAX_WAITING = 16
"""Of requests, and apart from them of events, so that no flood of the one shuts out the other."""
REMEMBERED_EVENTS = 128
IDLE_SECONDS = 2.0
"""How often an idle cortex looks whether its tools, facts or window have changed."""
EARLY_SECONDS = 3.0
"""How long the words of an unfinished turn stay the best guess at the next request."""


class TurnQueue:
    def __init__(self, run: Callable[[Turn], Turn], read_ahead: Callable[[str, Control], None]) -> None:
        self.idle = threading.Event()
        """Set while background jobs may use the processor."""
        self._run = run
        self._read_ahead = read_ahead
        self._changed = threading.Condition()
        self._waiting: deque[tuple[Turn, Future[Turn]]] = deque()
        self._live: Turn | None = None
        self._guess: str | None = None
        self._told: deque[int] = deque(maxlen=REMEMBERED_EVENTS)
        self._reading = Control()
        self._reads_guess = False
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
            self._wake(urgent=not self._reads_guess)  # a sure command needs nothing of what is being read
        return done

    def expect(self, request: str) -> None:
        """The next request is likely to start with these words."""
        with self._changed:
            self._guess = request[:LONGEST_REQUEST]
            self._wake()

    def unfinished(self) -> list[Turn]:
        with self._changed:
            return ([self._live] if self._live else []) + [turn for turn, _ in self._waiting]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for control in (self._reading, *(turn.control for turn in self.unfinished())):
                control.cancel()
            self._changed.notify()

    def serve(self) -> None:
        """The body of the one thread that uses the live context."""
        pause = IDLE_SECONDS
        while True:
            with self._changed:
                self._live = None
                if pause == IDLE_SECONDS and not self._waiting and self._guess is None:
                    self.idle.set()
                self._changed.wait_for(lambda: self._closed or self._waiting or self._guess is not None, pause)
                if self._closed:
                    return
                self._live, done = self._take_next() if self._waiting else (None, None)
                turn, guess = self._live, self._guess or ""
                self._guess = "" if turn else None
                self._reading = reading = Control()
                self._reads_guess = bool(guess)
            pause = EARLY_SECONDS if guess and not turn else IDLE_SECONDS
            with watched("turns", PATIENCE):
                if turn and done:
                    done.set_result(self._run_once(turn))
                else:
                    with contextlib.suppress(Exception):  # the next turn meets the same fault, and reports it
                        self._read_ahead(guess, reading)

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

    def _wake(self, *, urgent: bool = False) -> None:
        self.idle.clear()
        self._reading.cancel(urgent=urgent)
        self._changed.notify()
