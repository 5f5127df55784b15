"""What all tools' actions share. A receipt is a success only if the change was read back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jacky_common.tools import Call, Outcome, Receipt
from jacky_tools.pc.computer import NotDone, Pc
from jacky_tools.pc.meaning import Meaning
from jacky_tools.pc.phrases import Phrases
from jacky_tools.pc.replaced import Replacement


class Acting:
    """One call. Each public method of a subclass is the tool of that name."""

    def __init__(self, pc: Pc, call: Call) -> None:
        self.pc, self.desktop, self.call = pc, pc.desktop, call
        self.phrases = Phrases(call.language)
        self.meant = Meaning(pc, self.phrases)

    def _replaced(self, call_id: str, place: str, present: str) -> Replacement:
        """What the owner has put there since is never overwritten."""
        if not (replacement := self.pc.replaced.by(call_id, place)):
            raise NotDone("not_kept")
        if present != replacement.after:
            raise NotDone("changed_since")
        return replacement

    def _change(self, step: Callable[[], object], is_there: Callable[[], bool | None], **seconds: float) -> None:
        self.pc.change(self.call, step, is_there, **seconds)

    def _done(self, phrase: str, /, **state: Any) -> Receipt:
        return self.call.receipt(Outcome.SUCCEEDED, self.phrases.say(phrase, **state), **state)

    def _question(self, frame: str, /, **resolved: str) -> Receipt:
        """The held call names exactly what the user is asked about, however loosely it was first named."""
        question = self.phrases.attempt(frame, self.call.tool, **resolved)
        return replace(self.call, arguments=resolved).receipt(Outcome.UNCONFIRMED, question)
