"""Whether Jacky is in a conversation, in which a turn needs no name. Only the owner opens one, and each has an end."""

import math

FOLLOW_UP_SECONDS, ANSWER_SECONDS = 10.0, 20.0
"""After Jacky's last word."""
FOLLOW_UPS = 5
"""Turns in a row without the name. A television always has more to say."""
ANSWERS = 3
"""Further ones that answer a question."""


class Attention:
    def __init__(self) -> None:
        self.asked = False
        """Whether Jacky's newest sentence is a question."""
        self._since = -math.inf
        self._nameless = 0

    def attends(self, now: float) -> bool:
        seconds, turns = (ANSWER_SECONDS, FOLLOW_UPS + ANSWERS) if self.asked else (FOLLOW_UP_SECONDS, FOLLOW_UPS)
        return now - self._since < seconds and self._nameless < turns

    def addressed(self) -> None:
        """By name, by typing, or by a recording."""
        self._nameless = 0

    def followed_up(self) -> None:
        self._nameless += 1

    def goes_on(self, now: float) -> None:
        self._since = now

    def announces(self, now: float, *, awaits_answer: bool = False) -> None:
        """A ring or a greeting opens no conversation, though a question in it may be answered; an alarm's, always."""
        if awaits_answer:
            self._nameless = min(self._nameless, FOLLOW_UPS)
        if now - self._since >= FOLLOW_UP_SECONDS:
            self._nameless, self.asked = max(self._nameless, FOLLOW_UPS), False
