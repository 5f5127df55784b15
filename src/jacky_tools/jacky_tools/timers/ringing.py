"""What is to be rung. It stays due on disk until its ring has been said, so that no crash can swallow it."""

import math
from collections.abc import Iterable, Set
from dataclasses import dataclass
from datetime import datetime

from jacky_common.tools import Outcome, Receipt
from jacky_tools.agenda.entries import Kind, Occurrence
from jacky_tools.agenda.wording import time_in_words
from jacky_tools.pc.phrases import Phrases
from jacky_tools.timers.store import Timer

LATE_SECONDS = 60
AGAIN_SECONDS = 3.0
"""After a ring that was not said."""
UNANSWERED_SECONDS = 60.0
SILENT_SECONDS = 60.0
"""How long rings wait for a loudspeaker that has just gone, with its node or with the link to a robot."""
ALARM_PAUSE, ALARM_SECONDS = 12.0, 600.0
"""An alarm is said again after this pause, until it is answered or has rung for so long."""
MAX_CUTS = 3
"""A ring that is cut off this often before its first word is given up."""
_SETTERS = {Kind.ALARM: "set_alarm", Kind.REMINDER: "set_reminder", Kind.EVENT: "add_event"}


@dataclass(frozen=True)
class Due:
    """An entry of the agenda whose time has come."""

    occurrence: Occurrence
    due: float  # seconds since the Unix epoch
    start: datetime  # local


Ringer = Timer | Due


@dataclass
class _Ring:
    receipt: Receipt
    cortices: Set[bytes]
    again_at: float
    insists_until: float = -math.inf
    cuts: int = 0
    over: bool = False
    """Kept, so that a timer rings once even if its file cannot be written."""


class Ringing:
    def __init__(self) -> None:
        self._rings: dict[Ringer, _Ring] = {}
        self._audible_at = -math.inf

    def awaits_loudspeaker(self, audible: bool, now: float) -> bool:
        """Ask at every tick. With no loudspeaker a ring counts as said once it is shown."""
        if audible:
            self._audible_at = now
        return not audible and 0 <= now - self._audible_at < SILENT_SECONDS

    def due(self, pending: Iterable[Ringer], now: float, cortices: Set[bytes]) -> list[Receipt]:
        """The rings to send now. `cortices` are the ids of those that are running: a new one has missed every ring."""
        receipts = []
        earlier, self._rings = self._rings, {}
        for ringer in dict.fromkeys(ringer for ringer in pending if ringer.due <= now):
            ring = self._rings[ringer] = earlier.get(ringer) or _Ring(ring_receipt(ringer, now), cortices, -math.inf)
            missed = cortices - ring.cortices or (cortices and now >= ring.again_at)
            if ringer not in earlier and _insists(ringer, now):
                ring.insists_until = now + ALARM_SECONDS
            if ringer not in earlier or (missed and not ring.over):
                ring.cortices, ring.again_at = cortices, now + UNANSWERED_SECONDS
                receipts.append(ring.receipt)
        return receipts

    def ended(
        self, call_id: str, now: float, *, said: bool, interrupted: bool, refused: bool, audible: bool = True
    ) -> list[Ringer]:
        """Take the end of a turn that had this receipt. Returns those that are done with."""
        rings = {ringer: ring for ringer, ring in self._rings.items() if ring.receipt.call_id == call_id}
        for ring in rings.values():
            ring.cuts += interrupted
            is_told = said or not (interrupted or refused) or ring.cuts >= MAX_CUTS
            ring.over |= is_told and not (audible and now < ring.insists_until)
            ring.again_at = now + (ALARM_PAUSE if said else AGAIN_SECONDS)
        return [ringer for ringer, ring in rings.items() if ring.over]

    def answered(self) -> list[Ringer]:
        """Someone has spoken to Jacky. Returns the alarms that this ends."""
        sounding = [ringer for ringer, ring in self._rings.items() if ring.insists_until > -math.inf and not ring.over]
        for ringer in sounding:
            self._rings[ringer].over = True
        return sounding


def _insists(ringer: Ringer, now: float) -> bool:
    return isinstance(ringer, Due) and ringer.occurrence.kind is Kind.ALARM and now - ringer.due < ALARM_SECONDS


def ring_receipt(ringer: Ringer, now: float) -> Receipt:
    """What Jacky says when a time has come, as the receipt that backs it."""
    if isinstance(ringer, Timer):
        phrases, phrase = Phrases(ringer.language), "named_ring" if ringer.label else "ring"
        text = phrases.say(phrase, label=ringer.label, length=phrases.duration(ringer.seconds))
        tool, arguments = "set_timer", dict[str, object](seconds=ringer.seconds, label=ringer.label)
        key = str(ringer.seconds)
    else:
        each, phrases = ringer.occurrence, Phrases(ringer.occurrence.language)
        when = time_in_words(each, ringer.start, datetime.fromtimestamp(now, ringer.start.tzinfo).date(), phrases)
        phrase = f"named_{each.kind}_ring" if each.title or each.kind is Kind.EVENT else f"{each.kind}_ring"
        text = phrases.say(phrase, title=each.title, at=ringer.start, when=when)
        tool, arguments, key = _SETTERS[each.kind], {"at": ringer.start.isoformat()}, each.uid
    if (late := int(now - ringer.due)) >= LATE_SECONDS:
        text = phrases.say("late", ring=text, late=phrases.duration(late - late % 60))
    return Receipt(
        tool=tool,
        arguments=arguments,
        outcome=Outcome.SUCCEEDED,
        state={"rang": True},
        summary=phrases.say("insisting", ring=text) if _insists(ringer, now) else text,
        call_id=f"ring-{ringer.due}-{key}",
    )
