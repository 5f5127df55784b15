"""The last turns, in RAM, and which of them make a failure."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jacky_common.ros import conversions
from jacky_common.tools import STOPPED, Outcome
from jacky_sim.recording.complaints import is_complaint

KEPT_TURNS = 12
FLAGGED = "flagged"
"""The reason of a bag that the owner asked for. A bag's name ends with its reason."""


@dataclass(frozen=True)
class Moment:
    """A finished turn with all that it met. `turn` and `tools` are messages."""

    turn: Any
    time: float  # seconds since the Unix epoch
    pc_state: str
    tools: Sequence[Any]
    language: str


@dataclass(frozen=True)
class Incident:
    reason: str
    note: str
    history: Sequence[Moment]
    turns: Sequence[Moment]
    """Those to replay."""


class Recent:
    def __init__(self) -> None:
        self.moments: deque[Moment] = deque(maxlen=KEPT_TURNS)

    def add(self, moment: Moment) -> Incident | None:
        """The failure that this turn is, or reports."""
        self.moments.append(moment)
        turn = moment.turn
        if is_complaint(turn.request) and len(self.moments) > 1:
            return self._incident(len(self.moments) - 2, "user complained", turn.request)
        if turn.held:
            return self._incident(len(self.moments) - 1, "claim held")
        if any(map(_has_failed, turn.receipts)):
            return self._incident(len(self.moments) - 1, "tool failed")
        return None

    def end(self, ending: Any) -> Incident | None:
        """A call that was under way has failed. Its turn takes that receipt, so that a replay meets the failure."""
        for at, moment in enumerate(self.moments):
            for place, receipt in enumerate(moment.turn.receipts):
                if receipt.call_id == ending.call_id and receipt.outcome == Outcome.RUNNING and _has_failed(ending):
                    moment.turn.receipts[place] = ending
                    return self._incident(at, "tool failed")
        return None

    def flagged(self, note: str, turn_id: str = "") -> Incident | None:
        """The turn with that id; with none, the last turn or the one that it complained of."""
        if turn_id:
            ids = [moment.turn.turn_id for moment in self.moments]
            return self._incident(ids.index(turn_id), FLAGGED, note) if turn_id in ids else None
        if not self.moments:
            return None
        last = len(self.moments) - 1
        if last and is_complaint(self.moments[last].turn.request):
            last -= 1
        return self._incident(last, FLAGGED, note)

    def obey(self, epoch: int) -> None:
        self.moments = deque((m for m in self.moments if m.turn.epoch == epoch), maxlen=KEPT_TURNS)

    def _incident(self, last: int, reason: str, note: str = "") -> Incident:
        moments, first = list(self.moments), last
        # After a "yes", the call that went wrong was chosen in the turn before it.
        if first and any(receipt.outcome == Outcome.UNCONFIRMED for receipt in moments[first - 1].turn.receipts):
            first -= 1
        return Incident(reason, note, moments[:first], moments[first : last + 1])


def _has_failed(receipt: Any) -> bool:
    is_stopped = conversions.receipt_from_msg(receipt).state.get(STOPPED)
    return receipt.outcome in (Outcome.FAILED, Outcome.UNKNOWN) and not is_stopped
