"""The node that offers the PC tools and rings the timers and the agenda."""

import json
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from jacky_msgs.msg import Event, Turn
from jacky_msgs.srv import Snapshot
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from jacky_common.files import forgetting, paths
from jacky_common.isolation import outside
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.provider import REMEMBERED_CALLS, offer_tools
from jacky_common.ros import conversions, peers, qos
from jacky_common.tools import Call, Receipt
from jacky_tools.agenda.entries import Kind
from jacky_tools.agenda.store import Agenda
from jacky_tools.notes.store import Notes
from jacky_tools.pc import actions, status
from jacky_tools.pc.catalog import ALL_TOOLS, NEEDS
from jacky_tools.pc.clock import WallClock
from jacky_tools.pc.computer import Pc
from jacky_tools.pc.desktop import DesktopError
from jacky_tools.pc.linux.desktop import LinuxDesktop
from jacky_tools.settings import PERMISSIONS, forbidden_tools
from jacky_tools.timers.ringing import Due, Ringer, Ringing
from jacky_tools.timers.store import Timer, Timers

SURVEY_SECONDS = 30.0
TICK_SECONDS, LOOK_SECONDS = 0.25, 1.0
MAX_RINGING = 3
"""Entries at a time, after a long absence."""
SETTLING_TICKS = 6
"""A new listener's side of the match can lag ours, and a ring sent in that gap would be lost."""

_CHANGING = {tool.name for tool in ALL_TOOLS if tool.changes_world}


class DesktopNode(JackyNode):
    def __init__(self, pc: Pc) -> None:
        super().__init__("desktop", PERMISSIONS)
        self._pc = pc
        self._worker = WorkerThread("desktop")
        self._before: OrderedDict[str, dict[str, Any]] = OrderedDict()
        self._ticks_heard = 0
        self._ringing = Ringing()
        self._audible = False
        self._cortices = peers.Peers()
        self._due: list[Due] = []
        self._looking = WorkerThread("agenda")
        self._look: Future[None] = self._looking.submit(self._renew)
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
        self.create_timer(LOOK_SECONDS, self._look_again)
        self.create_timer(SURVEY_SECONDS, self._survey_again)

    def on_setting(self, name: str) -> None:
        self._pc.forbidden = forbidden_tools(self.settings)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._looking.shutdown()

    def _survey_again(self) -> None:
        self._worker.submit(self._survey)
        self._looking.submit(self._renew)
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

    def _look_again(self) -> None:
        """In the file, which `jacky agenda` writes too."""
        if self._look.done():
            self._look = self._looking.submit(self._look_for_due)

    def _look_for_due(self) -> None:
        agenda = self._pc.agenda
        with self._on_the_agenda():
            found = sorted(agenda.due(), key=lambda each: each.kind is not Kind.ALARM)[:MAX_RINGING]
            self._due = [Due(e, agenda.local(e.rings or e.start).timestamp(), agenda.local(e.start)) for e in found]

    def _renew(self) -> None:
        with self._on_the_agenda():
            self._pc.agenda.renew()

    @contextmanager
    def _on_the_agenda(self) -> Iterator[None]:
        try:
            yield
        except (DesktopError, OSError) as error:
            self.warn("agenda", f"Alarms and reminders may not ring: {error}.")
        else:
            self.recover("agenda")

    def _finish(self, rung: Sequence[Ringer]) -> None:
        if timers := [ringer for ringer in rung if isinstance(ringer, Timer)]:
            self._worker.submit(self._pc.timers.remove, timers)
        if entries := [ringer.occurrence for ringer in rung if isinstance(ringer, Due)]:
            self._looking.submit(self._pc.agenda.mark_told, entries)

    def _on_halt(self, sound_too: Bool) -> None:
        self._finish(self._ringing.answered())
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
        """What is due waits until someone is there to say so."""
        self._ticks_heard = self._ticks_heard + 1 if self._events.get_subscription_count() else 0
        now, running = self._pc.clock.now(), [timer for timer in self._pc.timers.pending if not timer.paused]
        if self._ringing.awaits_loudspeaker(self._is_audible, now.timestamp()):
            self._ticks_heard = 0  # the speaker, too, must have learned that it is back
        known, self._cortices = self._cortices, peers.publishers(self, "turns")
        if self._cortices - known:  # a new one, which may not be listening yet
            self._ticks_heard = 0
        if self._ticks_heard >= SETTLING_TICKS:
            due = self._due
            for receipt in self._ringing.due([*running, *due], now.timestamp(), self._cortices):
                source, backing = receipt.tool.partition("_")[2], [conversions.receipt_to_msg(receipt)]
                self._events.publish(Event(source=source, text=receipt.summary, receipts=backing))
                if rung := [(each.occurrence, now) for each in due if receipt.call_id.endswith(each.occurrence.uid)]:
                    self._pc.rang = rung
                if not self._is_audible:
                    self._worker.submit(self._pc.desktop.notify, receipt.summary)

    @property
    def _is_audible(self) -> bool:
        return self._audible and self._loudspeaker.get_publisher_count() > 0

    def _on_audible(self, audible: Bool) -> None:
        self._audible = audible.data

    def _on_turn(self, turn: Turn) -> None:
        now = self._pc.clock.now().timestamp()
        ending = {"said": bool(turn.said), "interrupted": turn.interrupted, "refused": bool(turn.error_code)}
        if turn.direct and turn.workspace == paths.OWNER:
            self._finish(self._ringing.answered())
        for receipt in () if turn.direct else turn.receipts:
            self._finish(self._ringing.ended(receipt.call_id, now, **ending, audible=self._is_audible))


def main() -> None:
    outside.stay()
    timers, clock = Timers(paths.home() / "timers.json"), WallClock()
    run(
        lambda: DesktopNode(
            Pc(LinuxDesktop(), Notes(paths.notes_dir()), timers, Agenda(paths.agenda_file(), clock), clock)
        )
    )


if __name__ == "__main__":
    main()
