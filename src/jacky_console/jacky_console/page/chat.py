"""One workspace's conversation as the page shows it. Its news comes over several topics, in no common order."""

import json
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from jacky_common.ros import conversions

KEPT_EXCHANGES = 100

News = dict[str, Any]


@dataclass(kw_only=True, eq=False)
class Exchange:
    time: float  # seconds since the Unix epoch
    key: str = field(default_factory=lambda: secrets.token_hex(6))
    turn_id: str = ""  # empty until the cortex has begun
    transcript_id: str = ""
    direct: bool = False
    source: str = ""
    request: str = ""
    said: str = ""
    held: list[dict[str, str]] = field(default_factory=list)
    calls: list[dict[str, Any]] = field(default_factory=list)
    facts: str = ""
    memories: list[str] = field(default_factory=list)
    timeline: dict[str, float] = field(default_factory=dict)  # seconds from the first mark
    done: bool = False
    interrupted: bool = False
    error: str = ""
    rating: int = 0
    flagged: bool = False
    bag: str = ""  # the name of the one that it was flagged in
    plan: list[dict[str, Any]] = field(default_factory=list)
    speaker: str = ""
    rings: bool = False  # a timer, an alarm or a reminder that nobody has dismissed


class Chat:
    """The arguments are `jacky_msgs` messages. `tell` gets each change."""

    def __init__(
        self, epoch: Callable[[], int], tell: Callable[[News], None], clock: Callable[[], float] = time.time
    ) -> None:
        self._read_epoch, self._tell, self._clock = epoch, tell, clock
        self._epoch = epoch()
        self._exchanges: deque[Exchange] = deque(maxlen=KEPT_EXCHANGES)
        self._forgotten: deque[str] = deque(maxlen=KEPT_EXCHANGES)
        """Turns whose late messages must not bring them back."""

    def whole(self) -> News:
        return {"type": "chat", "epoch": self._epoch, "exchanges": list(map(asdict, self._exchanges))}

    def obey_epoch(self) -> None:
        if (epoch := self._read_epoch()) != self._epoch:
            self._epoch = epoch
            self._forgotten.extend(exchange.turn_id for exchange in self._exchanges if exchange.turn_id)
            self._exchanges.clear()
            self._tell(self.whole())

    def find(self, turn_id: str) -> Exchange | None:
        return next((exchange for exchange in self._exchanges if turn_id and exchange.turn_id == turn_id), None)

    def typed(self, text: str) -> str:
        """The key of the new exchange."""
        self.obey_epoch()
        return self.changed(self._new(request=text, direct=True)).key

    def heard(self, transcript: Any) -> None:
        self.obey_epoch()
        self.changed(self._new(request=transcript.text, transcript_id=transcript.id, direct=True))

    def progress(self, key: str, turn_id: str, receipts: Sequence[Any]) -> None:
        if (exchange := self._joined(self._keyed(key), turn_id)) and not exchange.done:
            exchange.calls = list(map(call_of, receipts))
            self.changed(exchange)

    def sentence(self, speech: Any) -> None:
        if speech.text and (exchange := self._under_way(speech.turn_id)):
            exchange.said = f"{exchange.said} {speech.text}".lstrip()
            self.changed(exchange)

    def verdict(self, verdict: Any) -> None:
        if verdict.held and (exchange := self._under_way(verdict.turn_id)):
            exchange.held.append({"text": verdict.text, "reason": verdict.reason})
            self.changed(exchange)

    def finish(self, turn: Any, key: str = "") -> None:
        """`key` is given for a turn that was typed here. The same turn may be given twice."""
        self.obey_epoch()
        waiting = (e for e in self._exchanges if turn.transcript_id and e.transcript_id == turn.transcript_id)
        exchange = self._joined(self._keyed(key) or next((e for e in waiting if not e.done), None), turn.turn_id)
        # A turn that was refused before it began has no epoch.
        if turn.turn_id in self._forgotten or (turn.timeline and turn.epoch != self._epoch):
            self._forgotten.append(turn.turn_id)
            self._drop([exchange] if exchange else [])
            return
        if turn.transcript_id:  # the user went on speaking, and this turn has all the words
            parts = (e for e in self._exchanges if e.transcript_id == turn.transcript_id and e is not exchange)
            self._drop(part for part in parts if part.done and not (part.said or part.calls))
        exchange = exchange or self._new(turn_id=turn.turn_id)
        began = min((mark.time for mark in turn.timeline), default=0.0)
        exchange.transcript_id, exchange.direct, exchange.source = turn.transcript_id, turn.direct, turn.source
        exchange.request = turn.request if turn.direct else ""  # an event's words count only as the guard passed them
        exchange.said, exchange.facts, exchange.memories = turn.said, turn.facts, list(turn.memories)
        exchange.held = [{"text": verdict.text, "reason": verdict.reason} for verdict in turn.held]
        exchange.calls = list(map(call_of, turn.receipts))
        exchange.plan, exchange.speaker = list(map(conversions.wish_record, turn.plan)), turn.speaker
        if not exchange.done and conversions.has_rung(turn):
            exchange.rings, exchange.time = True, began
        exchange.timeline = {mark.name: round(mark.time - began, 3) for mark in turn.timeline}
        exchange.done, exchange.interrupted, exchange.error = True, turn.interrupted, turn.error_msg
        self.changed(exchange)

    def fail(self, key: str, line: str) -> None:
        if (exchange := self._keyed(key)) and not exchange.done:
            exchange.done, exchange.error = True, line
            self.changed(exchange)

    def withdraw(self, key: str) -> None:
        self._drop(exchange for exchange in self._exchanges if exchange.key == key)

    def unflag(self, is_gone: Callable[[str], bool]) -> None:
        """Those whose bag has been deleted, in whatever way."""
        for exchange in self._exchanges:
            if exchange.bag and is_gone(exchange.bag):
                exchange.flagged, exchange.bag = False, ""
                self.changed(exchange)

    def under_way(self) -> list[Exchange]:
        return [exchange for exchange in self._exchanges if not exchange.done]

    def changed(self, exchange: Exchange) -> Exchange:
        if exchange in self._exchanges:  # it may have been forgotten while a call was awaited
            self._tell({"type": "exchange", "exchange": asdict(exchange)})
        return exchange

    def _new(self, **fields: Any) -> Exchange:
        self._exchanges.append(Exchange(time=self._clock(), **fields))
        return self._exchanges[-1]

    def _keyed(self, key: str) -> Exchange | None:
        return next((exchange for exchange in self._exchanges if exchange.key == key), None)

    def _under_way(self, turn_id: str) -> Exchange | None:
        self.obey_epoch()
        exchange = None if turn_id in self._forgotten else self.find(turn_id) or self._new(turn_id=turn_id)
        return exchange if exchange and not exchange.done else None

    def _joined(self, asked: Exchange | None, turn_id: str) -> Exchange | None:
        """One exchange for a request and its reply, which may have come first and under another key."""
        answered = self.find(turn_id)
        if asked and answered and asked is not answered:
            answered.request, answered.direct = asked.request, True
            answered.key, answered.transcript_id = asked.key, asked.transcript_id
            self._exchanges.remove(answered)
            self._exchanges[self._exchanges.index(asked)] = answered
            self._tell(self.whole())
        elif asked:
            asked.turn_id = turn_id
        return answered or asked

    def _drop(self, exchanges: Iterable[Exchange]) -> None:
        if dropped := list(exchanges):
            for exchange in dropped:
                self._exchanges.remove(exchange)
            self._tell(self.whole())


def call_of(receipt: Any) -> dict[str, Any]:
    """Without the state that was read back, which can hold a photograph."""
    try:
        arguments = json.loads(receipt.arguments or "{}", parse_constant=str)
    except ValueError:
        arguments = {}
    return {"tool": receipt.tool, "arguments": arguments, "outcome": receipt.outcome, "summary": receipt.summary}
