"""The node that keeps the owner's last turns in RAM, and writes a bag when one went wrong."""

import shutil
import time
import zlib
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jacky_msgs.msg import Failure, Mic, Turn, Verdict
from jacky_msgs.srv import Flag, ListTools, Prove, RecentTurns, Snapshot
from rcl_interfaces.srv import GetParameters
from std_srvs.srv import Trigger

from jacky_common.errors import JackyError
from jacky_common.files import forgetting, paths
from jacky_common.files.paths import OWNER
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.ros import calls, qos
from jacky_sim.recording import bags
from jacky_sim.recording.bag_lessons import BagLessons
from jacky_sim.recording.bags import Entry
from jacky_sim.recording.recent import FLAGGED, KEPT_TURNS, Incident, Moment, Recent
from jacky_sim.settings import ALLOW_AUDIO, ALLOW_RECORDING, MAX_MEGABYTES, RECORDER

AUDIO_SECONDS = 30.0
KEPT_VERDICTS = 500
MAX_NOTE = 4000
ANSWER_SECONDS = 5.0
LONGEST_WAIT = 3600.0


class NoBagError(JackyError):
    def __init__(self, line: str, code: int = Flag.Response.NOT_FOUND) -> None:
        super().__init__(line)
        self.code = code


class RecorderNode(JackyNode):
    """One worker does everything in order, so a flag always finds the turn that came before it."""

    def __init__(self) -> None:
        super().__init__("recorder", RECORDER)
        self._worker = WorkerThread("recorder")
        self._teacher, self._prover = WorkerThread("lessons", LONGEST_WAIT), WorkerThread("proof", LONGEST_WAIT)
        self._lessons = BagLessons(self)
        self._recent = Recent()
        self._arrived: deque[tuple[Turn, float]] = deque(maxlen=KEPT_TURNS)
        self._epoch = forgetting.epoch(OWNER)
        self._verdicts: deque[Entry] = deque(maxlen=KEPT_VERDICTS)
        self._audio: deque[Entry] = deque()
        self._microphone: Any = None
        self._asked: dict[str, Any] = {}
        self.on_setting(ALLOW_AUDIO.name)
        self.create_subscription(Turn, "turns", self._on_turn, qos.STREAM)
        self.create_subscription(Verdict, "verdicts", self._on_verdict, qos.STREAM)
        self.create_service(Flag, "~/flag", self._on_flag, callback_group=self.concurrent)
        self.create_service(RecentTurns, "~/recent", self._on_recent, callback_group=self.concurrent)
        self.create_service(Prove, "~/prove", self._on_prove, callback_group=self.concurrent)
        self.create_service(
            Trigger, f"~/{forgetting.FORGOTTEN_SERVICE}", self._on_forgotten, callback_group=self.concurrent
        )

    def on_setting(self, name: str) -> None:
        if self.settings[ALLOW_AUDIO] and not self._microphone:
            self._microphone = self.create_subscription(Mic, "audio/mic", self._on_audio, qos.SENSOR)
        elif not self.settings[ALLOW_AUDIO] and self._microphone:
            self.destroy_subscription(self._microphone)
            self._microphone, self._audio = None, deque()

    def close(self) -> None:
        self._lessons.close()
        for worker in (self._worker, self._teacher, self._prover):
            worker.shutdown(wait=False, cancel_futures=True)

    def _on_turn(self, turn: Turn) -> None:
        if turn.direct and turn.workspace in ("", OWNER) and turn.error_code != Turn.BAD_REQUEST:
            self._arrived.append((turn, time.time()))
            self._worker.submit(self._take_arrived)
        for receipt in () if turn.direct else turn.receipts:
            self._worker.submit(self._take_ending, receipt)

    def _on_verdict(self, verdict: Verdict) -> None:
        if verdict.workspace in ("", OWNER):
            self._verdicts.append(self._entry("verdicts", time.time(), verdict))

    def _on_audio(self, frame: Mic) -> None:
        now, audio = time.time(), self._audio
        audio.append(self._entry("audio/mic", now, frame))
        while audio[0].time < now - AUDIO_SECONDS:
            audio.popleft()

    async def _on_flag(self, request: Flag.Request, response: Flag.Response) -> Flag.Response:
        try:
            if max(len(request.note), len(meant := request.meant.strip())) > MAX_NOTE:
                raise JackyError(f"The note is longer than {MAX_NOTE:,} characters.")
            wanted = await self.offload(self._teacher, self._lessons.calls_for, meant) if meant else []
            bag = await self.offload(self._worker, self._flag, request)
            response.path = str(bag)
            if meant:
                response.lesson = await self.offload(self._teacher, self._lessons.confirm, bag, meant, wanted)
        except NoBagError as error:
            response.error_code, response.error_msg = error.code, str(error)
        except JackyError as error:
            response.error_code, response.error_msg = Flag.Response.BAD_REQUEST, str(error)
        except OSError as error:
            response.error_code, response.error_msg = Flag.Response.STORAGE, f"No task was kept: {error.strerror}."
        return response

    async def _on_recent(self, _: RecentTurns.Request, response: RecentTurns.Response) -> RecentTurns.Response:
        def held() -> list[Any]:
            self._obey()
            return [moment.turn for moment in self._recent.moments]

        response.turns = await self.offload(self._worker, held)
        response.bags = [bag.name if (bag := _flagged(turn.turn_id)) else "" for turn in response.turns]
        return response

    async def _on_prove(self, request: Prove.Request, response: Prove.Response) -> Prove.Response:
        try:
            proof = await self.offload(self._prover, self._lessons.prove, request.before, request.after)
        except (JackyError, OSError, ValueError) as error:
            return Prove.Response(error_msg=str(error).partition("\n")[0])
        return Prove.Response(**vars(proof))

    async def _on_forgotten(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        await self.offload(self._worker, self._obey)
        response.success = True
        return response

    def _take_arrived(self) -> None:
        """While other nodes are slow to answer, turns that are too old to keep are passed over."""
        if self._arrived:
            self._take(*self._arrived.popleft())

    def _take(self, turn: Turn, ended: float) -> None:
        call_ids = [receipt.call_id for receipt in turn.receipts]
        snapshot = self._ask(Snapshot, "desktop/snapshot", call_ids=call_ids)
        lists = [self._ask(ListTools, f"{node}/list_tools") for node in calls.nodes_offering(self, "list_tools")]
        language = self._ask(GetParameters, "cortex/get_parameters", names=["language"])
        moment = Moment(
            turn=turn,
            time=ended,
            pc_state=snapshot.state if snapshot else "",
            tools=[tool for listed in filter(None, lists) for tool in listed.tools],
            language=language.values[0].string_value if language and language.values else "",
        )
        self._obey()
        if turn.epoch == self._epoch:
            self._record(self._recent.add(moment))

    def _take_ending(self, receipt: Any) -> None:
        self._obey()
        self._record(self._recent.end(receipt))

    def _record(self, incident: Incident | None) -> None:
        if incident and self.settings[ALLOW_RECORDING]:
            try:
                self.get_logger().info(f"Wrote {self._write(incident)}")
                self.recover("bags")
            except NoBagError as error:
                self.warn("bags", str(error))

    def _flag(self, request: Flag.Request) -> Path:
        self._obey()
        if request.bag:
            if bag := next((bag for bag in paths.bags_dir(OWNER).glob("[!.]*") if bag.name == request.bag), None):
                return bag
            raise NoBagError("That bag is gone.")
        if incident := self._recent.flagged(request.note, request.turn_id):
            return self._write(incident)
        if request.turn_id:
            raise NoBagError(f"That turn is not among the last {KEPT_TURNS} of yours that the recorder has heard.")
        raise NoBagError("There is no turn to flag: none since Jacky started, or since the last forgetting.")

    def _write(self, incident: Incident) -> Path:
        first, moments = incident.turns[0], [*incident.history, *incident.turns]
        earlier = _flagged(moments[-1].turn.turn_id) if incident.reason == FLAGGED else None
        failure = Failure(
            format=Failure.FORMAT,
            turn_id=first.turn.turn_id,
            reason=incident.reason,
            note=incident.note or (_note_of(earlier) if earlier else ""),
            language=first.language,
            pc_state=first.pc_state,
            tools=list(first.tools),
        )
        turn_ids, now = {moment.turn.turn_id for moment in moments}, time.time()
        entries = [self._entry("failure", now, failure), *(self._entry("turns", m.time, m.turn) for m in moments)]
        entries += [entry for entry in self._verdicts.copy() if entry.message.turn_id in turn_ids]
        entries += [entry for entry in self._audio.copy() if entry.time > now - AUDIO_SECONDS]
        folder = paths.bags_dir(OWNER)
        name = f"{datetime.now(UTC):%Y%m%dT%H%M%S-%f}-{_mark(moments[-1].turn.turn_id)}-{incident.reason}"
        try:
            bag = bags.write(folder, earlier.name if earlier else name.replace(" ", "-"), entries)
            bags.trim(folder, self.settings[MAX_MEGABYTES] * 1_000_000)
        except OSError as error:
            raise NoBagError(f"No bag could be written to {folder}: {error.strerror}.", Flag.Response.STORAGE) from None
        if forgetting.epoch(OWNER) != first.turn.epoch:
            shutil.rmtree(bag, ignore_errors=True)
            raise NoBagError("That turn was forgotten while its bag was being written.")
        return bag

    def _obey(self) -> None:
        if (epoch := forgetting.epoch(OWNER)) != self._epoch:
            self._epoch = epoch
            self._recent.obey(epoch)
            self._verdicts, self._audio = deque(maxlen=KEPT_VERDICTS), deque()

    def _ask(self, kind: Any, service: str, **fields: object) -> Any:
        """None if that node is not running: a bag is worth having without its part."""
        if not self.count_services(f"{self.get_namespace().rstrip('/')}/{service}"):
            return None
        if service not in self._asked:
            self._asked[service] = self.create_client(kind, service)
        try:
            return calls.call(self._asked[service], kind.Request(**fields), ANSWER_SECONDS, self)
        except (ConnectionError, TimeoutError):
            return None

    def _entry(self, topic: str, when: float, message: Any) -> Entry:
        """Not under the live name, or `ros2 bag play` would speak old commands to a running Jacky."""
        return Entry(f"/recorded{self.get_namespace().rstrip('/')}/{topic}", when, message)


def _mark(turn_id: str) -> str:
    return f"{zlib.crc32(turn_id.encode()):08x}"


def _flagged(turn_id: str) -> Path | None:
    """A turn that is flagged again keeps its one bag."""
    return next(paths.bags_dir(OWNER).glob(f"*-{_mark(turn_id)}-{FLAGGED}"), None)


def _note_of(bag: Path) -> str:
    with suppress(JackyError):
        return str(bags.read(bag).failure.note)
    return ""


def main() -> None:
    run(RecorderNode)


if __name__ == "__main__":
    main()
