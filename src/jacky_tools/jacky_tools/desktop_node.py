"""The node that offers the PC tools and rings the timers."""

import json
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from jacky_msgs.msg import Event, Turn
from jacky_msgs.srv import Snapshot
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from jacky_common import conversions, forgetting, outside, paths, peers, qos
from jacky_common.node import JackyNode, run
from jacky_common.provider import REMEMBERED_CALLS, offer_tools
from jacky_common.tools import Call, Receipt
from jacky_tools import actions, status
from jacky_tools.catalog import ALL_TOOLS, NEEDS
from jacky_tools.clock import WallClock
from jacky_tools.linux.desktop import LinuxDesktop
from jacky_tools.notes import Notes
from jacky_tools.pc import Pc
from jacky_tools.ringing import Ringing
from jacky_tools.settings import PERMISSIONS, forbidden_tools
from jacky_tools.timers import Timers

SURVEY_SECONDS = 30.0
TICK_SECONDS = 0.25
SETTLING_TICKS = 6
"""A new listener's side of the match can lag ours, and a ring sent in that gap would be lost."""

_CHANGING = {tool.name for tool in ALL_TOOLS if tool.changes_world}


class DesktopNode(JackyNode):
    def __init__(self, pc: Pc) -> None:
        super().__init__("desktop", PERMISSIONS)
        self._pc = pc
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="desktop")
        self._before: OrderedDict[str, dict[str, Any]] = OrderedDict()
        self._ticks_heard = 0
        self._ringing = Ringing()
        self._audible = False
        self._cortices = peers.Peers()
        pc.forbidden = forbidden_tools(self.settings)
        self._survey()
        self._obey_epoch()
        if pc.timers.fault:
            self.warn("saved timers", pc.timers.fault)
        self._events = self.create_publisher(Event, "events", qos.STREAM)
        self.create_subscription(Turn, "turns", self._on_turn, qos.STREAM)
        self._loudspeaker = self.create_subscription(Bool, "audio/audible", self._on_audible, qos.STATE)
        offer_tools(self, pc.tools, self._perform, self._worker, pc.withheld)
        self.create_service(Snapshot, "~/snapshot", self._on_snapshot, callback_group=self.concurrent)
        self.create_service(
            Trigger, f"~/{forgetting.FORGOTTEN_SERVICE}", self._on_forgotten, callback_group=self.concurrent
        )
        self.create_subscription(Bool, "halt", self._on_halt, qos.STREAM)
        self.create_timer(TICK_SECONDS, self._ring)
        self.create_timer(SURVEY_SECONDS, self._survey_again)

    def on_setting(self, name: str) -> None:
        self._pc.forbidden = forbidden_tools(self.settings)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _survey_again(self) -> None:
        self._worker.submit(self._survey)
        self._worker.submit(self._obey_epoch)  # memory may not have found this node in time

    def _survey(self) -> None:
        self._pc.survey()
        if missing := [tool for ability in self._pc.lacks for tool in NEEDS[ability]]:
            self.warn("desktop", f"This desktop cannot serve {', '.join(missing)}. `jacky doctor` says why.")
        else:
            self.recover("desktop")

    def _obey_epoch(self) -> bool:
        try:
            self._pc.obey_epoch()
        except OSError as error:
            self.warn("trash", f"The notes' trash cannot be emptied after a forgetting: {error.strerror}.")
            return False
        self.recover("trash")
        return True

    async def _on_forgotten(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self._worker.submit(self._before.clear)
        response.success = await self.offload(self._worker, self._obey_epoch)
        return response

    def _on_halt(self, sound_too: Bool) -> None:
        if sound_too.data:
            self._worker.submit(self._pc.hush)

    def _perform(self, call: Call) -> Receipt:
        if call.tool in _CHANGING:
            self._before[call.call_id] = status.snapshot(self._pc)
            if len(self._before) > REMEMBERED_CALLS:
                self._before.popitem(last=False)
        return actions.perform(self._pc, call)

    async def _on_snapshot(self, request: Snapshot.Request, response: Snapshot.Response) -> Snapshot.Response:
        def earliest() -> dict[str, Any]:
            return next(filter(None, map(self._before.get, request.call_ids)), None) or status.snapshot(self._pc)

        response.state = json.dumps(await self.offload(self._worker, earliest))
        return response

    def _ring(self) -> None:
        """A timer that is up waits until someone is there to say so."""
        self._ticks_heard = self._ticks_heard + 1 if self._events.get_subscription_count() else 0
        now, pending = self._pc.clock.now().timestamp(), self._pc.timers.pending
        if self._ringing.awaits_loudspeaker(self._audible and self._loudspeaker.get_publisher_count() > 0, now):
            self._ticks_heard = 0  # the speaker, too, must have learned that it is back
        known, self._cortices = self._cortices, peers.publishers(self, "turns")
        if self._cortices - known:  # a new one, which may not be listening yet
            self._ticks_heard = 0
        if self._ticks_heard >= SETTLING_TICKS:
            for receipt in self._ringing.due(pending, now, self._cortices):
                backing = [conversions.receipt_to_msg(receipt)]
                self._events.publish(Event(source="timer", text=receipt.summary, receipts=backing))

    def _on_audible(self, audible: Bool) -> None:
        self._audible = audible.data

    def _on_turn(self, turn: Turn) -> None:
        now = self._pc.clock.now().timestamp()
        ending = {"said": bool(turn.said), "interrupted": turn.interrupted, "refused": bool(turn.error_code)}
        for receipt in () if turn.direct else turn.receipts:
            if rung := self._ringing.ended(receipt.call_id, now, **ending):
                self._worker.submit(self._pc.timers.remove, rung)


def main() -> None:
    outside.stay()
    home = paths.home()
    run(lambda: DesktopNode(Pc(LinuxDesktop(), Notes(paths.notes_dir()), Timers(home / "timers.json"), WallClock())))


if __name__ == "__main__":
    main()
