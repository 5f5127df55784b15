"""Makes a change, and reads it back. One that takes time, as a blind's does, is followed to its end."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from jacky_common.errors import JackyError
from jacky_common.tools import STOPPED, Call, Outcome, Receipt
from jacky_tools.connections.source import Announce
from jacky_tools.connections.wording import sentence, spoken
from jacky_tools.house import devices
from jacky_tools.house.aims import MOVING, Aim
from jacky_tools.house.api import Api, RefusedError, UnsentError
from jacky_tools.house.devices import Device
from jacky_tools.house.telling import Telling

READ_BACK_SECONDS, MOVING_SECONDS = 4.0, 180.0
QUICK_SECONDS = 1.0
"""What is still moving after this is said to be under way."""
LOOK_SECONDS, FOLLOW_SECONDS = 0.1, 0.5


@dataclass(eq=False)
class _Change:
    call: Call
    aims: Sequence[Aim]
    telling: Telling
    halted: threading.Event = field(default_factory=threading.Event)
    is_outdated: bool = False
    """A later call has taken its devices over."""

    @property
    def under_way(self) -> Receipt:
        summary = self.telling.say("moving", attempt=self.telling.attempt(self.aims))
        return self._undoable(self.call.receipt(Outcome.RUNNING, summary))

    def is_over(self, now: Sequence[Device]) -> bool:
        return all(map(Aim.is_reached, self.aims, now))

    def ending(self, now: Sequence[Device]) -> Receipt:
        pairs = list(zip(self.aims, now, strict=True))
        stuck = [device for aim, device in pairs if not aim.is_reached(device)]
        shown = [  # a level is told as it was read back
            replace(aim, value=device.level) if aim.state == "level" and aim.value else aim
            for aim, device in pairs
            if device not in stuck
        ]
        lines = [self.telling.done(shown)] if shown else []
        if stuck and self.halted.is_set() and not _is_moving(stuck):
            lines.append(self.telling.say("halted", stuck))
        elif stuck:
            lines.append(self.telling.say("unmoved", state=self.telling.states(stuck)))
        state: dict[str, object] = {STOPPED: self.halted.is_set()}
        state |= {device.id: {"state": device.state, "level": device.level} for device in now}
        return self._undoable(
            self.call.receipt(Outcome.FAILED if stuck else Outcome.SUCCEEDED, " ".join(lines), **state)
        )

    def _undoable(self, receipt: Receipt) -> Receipt:
        back = [aim.undoing for aim in self.aims]
        listed = [{"id": aim.device.id, "state": aim.state, "value": aim.value} for aim in back if aim]
        return receipt.undone_by("restore_devices", aims=listed) if all(back) else receipt


class Changes:
    def __init__(self, api: Api, announce: Announce) -> None:
        self._api, self._announce = api, announce
        self._followed: dict[_Change, threading.Thread] = {}

    def make(self, call: Call, aims: Sequence[Aim], telling: Telling) -> Receipt:
        change, named = _Change(call, aims, telling), [aim.device for aim in aims]
        for earlier in list(self._followed):
            earlier.is_outdated |= not {aim.device.id for aim in earlier.aims}.isdisjoint(each.id for each in named)
        refusal = ""
        try:
            for aim in aims:
                try:
                    self._call(aim)
                except RefusedError as error:
                    refusal = telling.say("house_refuses", [aim.device], text=sentence(spoken(str(error))))
            if refusal and not aims[1:]:
                return call.receipt(Outcome.FAILED, refusal)
            began = time.monotonic()
            while not change.is_over(now := self._read(change)) and time.monotonic() - began < READ_BACK_SECONDS:
                if _is_moving(now) and time.monotonic() - began > QUICK_SECONDS:
                    self._followed[change] = thread = threading.Thread(target=self._follow, args=(change,), daemon=True)
                    thread.start()
                    return change.under_way
                time.sleep(LOOK_SECONDS)
        except JackyError as error:
            phrase = "unreachable" if isinstance(error, UnsentError) and not aims[1:] else "no_answer"
            return call.receipt(Outcome.UNKNOWN, telling.say(phrase, name="Home Assistant"))
        return change.ending(now)

    def running(self) -> list[Receipt]:
        return [change.under_way for change in list(self._followed) if not change.is_outdated]

    def halt(self) -> None:
        """Only a cover can be stopped. "Stop" leaves a lock to turn and an alarm to arm."""
        for change in list(self._followed):
            change.halted.set()

    def close(self) -> None:
        followers = list(self._followed.values())
        self.halt()
        for thread in followers:
            thread.join(QUICK_SECONDS)

    def _follow(self, change: _Change) -> None:
        deadline, is_stopped = time.monotonic() + MOVING_SECONDS, False
        try:
            while _is_moving(now := self._read(change)) and time.monotonic() < deadline and not change.is_outdated:
                if is_stopped:
                    time.sleep(LOOK_SECONDS)
                elif is_stopped := change.halted.wait(FOLLOW_SECONDS):
                    for device in (device for device in now if device.domain == "cover"):
                        with suppress(RefusedError):
                            self._call(Aim(device, "still"))
            receipt = change.ending(now)
        except JackyError:
            receipt = change.call.receipt(
                Outcome.UNKNOWN, change.telling.say("house_lost", [aim.device for aim in change.aims])
            )
        if not change.is_outdated:
            self._announce(receipt)
        del self._followed[change]

    def _call(self, aim: Aim) -> None:
        service, data = aim.service
        target = {"entity_id": aim.device.id}
        self._api.ask("call_service", domain=aim.device.domain, service=service, service_data=data, target=target)

    def _read(self, change: _Change) -> list[Device]:
        states = devices.states(self._api)
        return [aim.device.now(states) for aim in change.aims]


def _is_moving(now: Sequence[Device]) -> bool:
    return any(device.state in MOVING for device in now)
