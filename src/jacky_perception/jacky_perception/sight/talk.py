"""Whether Jacky is listening to someone or answering them, which is when vision yields its cores."""

import math
import time
from collections.abc import Callable

LISTENING_SECONDS = 1.5
"""The listener repeats its hold on the floor more often than this."""
SILENCE_SECONDS = 15.0
"""After which a turn counts as over, even if the node that should have said so has died."""


class Talk:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._listening_until = self._answering_until = -math.inf
        self._turn = ""
        self._ended = ""

    @property
    def going_on(self) -> bool:
        return self._clock() < max(self._listening_until, self._answering_until)

    def user_speaks(self) -> None:
        self._listening_until = self._clock() + LISTENING_SECONDS

    def reply_is_due(self) -> None:
        self._turn, self._answering_until = "", self._clock() + SILENCE_SECONDS

    def reply_goes_on(self, turn_id: str) -> None:
        if turn_id != self._ended:  # its end may overtake it, on another topic
            self._turn, self._answering_until = turn_id, self._clock() + SILENCE_SECONDS

    def reply_ends(self, turn_id: str) -> None:
        """The end of a reply that was interrupted does not end the wait for the next."""
        self._ended = turn_id
        if turn_id == self._turn:
            self._answering_until = -math.inf
