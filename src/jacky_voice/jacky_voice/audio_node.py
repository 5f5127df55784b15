"""The audio node: owns the microphone and the loudspeaker, cancels the echo, and counts the samples played."""

import queue
import threading
import time
from array import array
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from jacky_msgs import msg
from jacky_msgs.srv import Hear
from std_msgs.msg import Bool

from jacky_common import calls, qos
from jacky_common.node import JackyNode, run
from jacky_voice import pcm, settings
from jacky_voice.audio.device import Card, Device
from jacky_voice.audio.duplex import Captured, Duplex
from jacky_voice.audio.playback import Playback, Progress
from jacky_voice.audio.sound_card import SoundCard
from jacky_voice.floor import LEASE_SECONDS, Floor

TEND_SECONDS = 0.1
HEARING_SECONDS = 120
ANSWER_SECONDS = 300


@dataclass
class _Hearing:
    """What has passed while a recording waits for its answer."""

    keep_reply: bool
    turns: queue.SimpleQueue[msg.Turn] = field(default_factory=queue.SimpleQueue)
    sounds: "dict[str, array[int]]" = field(default_factory=lambda: defaultdict(lambda: array("h")))


class AudioNode(JackyNode):
    def __init__(self, card: Card | None = None) -> None:
        super().__init__("audio", settings.AUDIO)
        card = card or SoundCard()
        self.ready = False
        self._frames = self.create_publisher(msg.Mic, "audio/mic", qos.STREAM)
        self._played = self.create_publisher(msg.Played, "audio/played", qos.STREAM)
        self._audible = self.create_publisher(Bool, "audio/audible", qos.STATE)
        self._was_audible: bool | None = None
        self._held_until = 0.0
        self._hearing: _Hearing | None = None
        self._chores: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        """Work that the devices' threads hand over, because they must never wait."""
        self._playback = Playback(lambda progress: self._chores.put(partial(self._report, progress)), time.time)
        self._duplex = Duplex(self._playback, self.settings[settings.ECHO])
        self._microphone = Device(lambda name: card.record(name, self._capture))
        self._loudspeaker = Device(lambda name: card.play(name, self._duplex.fetch))
        self._listener: Any = self.create_client(Hear, "listener/hear")
        self._hearings = ThreadPoolExecutor(1, thread_name_prefix="hear")
        self.create_subscription(msg.Floor, "audio/floor", self._on_floor, qos.STREAM)
        self.create_subscription(msg.Sound, "audio/out", self._on_sound, qos.STREAM)
        self.create_subscription(msg.Turn, "turns", self._on_turn, qos.STREAM)
        self.create_service(Hear, "~/hear", self._on_hear, callback_group=self.concurrent)
        self._closing = threading.Event()
        self._tending = threading.Lock()
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._tend, self._do_chores)]
        for thread in self._threads:
            thread.start()

    def on_setting(self, name: str) -> None:
        if name != settings.MUTED.name:
            self._duplex.start_afresh(self.settings[settings.ECHO])

    def close(self) -> None:
        self._closing.set()
        self._chores.put(None)
        self._hearings.shutdown(wait=False, cancel_futures=True)
        for thread in self._threads:
            thread.join(3)

    def _tend(self) -> None:
        """On a thread of its own: opening or closing a device can take seconds."""
        while not self._closing.wait(TEND_SECONDS):
            now, chosen = time.monotonic(), self.settings
            self._microphone.tend("off" if chosen[settings.MUTED] else chosen[settings.MICROPHONE], now)
            self._loudspeaker.tend(chosen[settings.LOUDSPEAKER], now)
            self._say_what_is_missing()
            self._publish_audible()
            if not self._was_audible:
                self._playback.cut_all()
            if self._playback.paused and now > self._held_until:
                self._duplex.set_floor(Floor.FREE)
            self._playback.report_progress()
            self.ready = True
        self._microphone.close()
        self._loudspeaker.close()

    def _say_what_is_missing(self) -> None:
        if faults := [device.fault for device in (self._microphone, self._loudspeaker) if device.fault]:
            self.warn("devices", f"{' '.join(faults)} Jacky works typed.")
        else:
            self.recover("devices")

    def _publish_audible(self) -> None:
        with self._tending:
            hearing = self._hearing
            audible = self._loudspeaker.is_open or bool(hearing and hearing.keep_reply)
            if audible != self._was_audible:
                self._was_audible = audible
                self._audible.publish(Bool(data=audible))

    def _do_chores(self) -> None:
        while chore := self._chores.get():
            chore()

    def _capture(self, period: pcm.Samples) -> None:
        for captured in () if self.settings[settings.MUTED] else self._duplex.capture(period):
            self._chores.put(partial(self._publish_frame, captured, time.time()))

    def _publish_frame(self, captured: Captured, when: float) -> None:
        frame = self._duplex.clean(captured, when)
        samples = pcm.to_wire(frame.samples)
        self._frames.publish(msg.Mic(time=frame.time, samples=samples, echo=frame.echo, replying=frame.replying))

    def _report(self, progress: Progress) -> None:
        self._played.publish(msg.Played(**asdict(progress)))

    def _on_floor(self, message: msg.Floor) -> None:
        if message.state in tuple(Floor):
            self._held_until = time.monotonic() + LEASE_SECONDS
            self._duplex.set_floor(Floor(message.state))

    def _on_sound(self, sound: msg.Sound) -> None:
        if sound.cancelled:
            self._playback.cut(sound.turn_id)
            return
        self._playback.add(sound.turn_id, pcm.from_wire(sound.samples), last=sound.last)
        if (hearing := self._hearing) and hearing.keep_reply:
            hearing.sounds[sound.turn_id].extend(sound.samples)
            if not self._loudspeaker.is_open:
                self._playback.drain()

    def _on_turn(self, turn: msg.Turn) -> None:
        if hearing := self._hearing:
            hearing.turns.put(turn)

    async def _on_hear(self, request: Hear.Request, _: Hear.Response) -> Hear.Response:
        return await self.offload(self._hearings, self._hear, request)

    def _hear(self, request: Hear.Request) -> Hear.Response:
        self._hearing = hearing = _Hearing(request.keep_reply)
        self._publish_audible()
        try:
            heard = calls.call(self._listener, request, HEARING_SECONDS)
            return heard if heard.error_msg else self._answer(heard.turn.transcript_id, hearing)
        except (ConnectionError, TimeoutError):
            return Hear.Response(error_msg="The listener did not answer.")
        finally:
            self._hearing = None

    def _answer(self, transcript_id: str, hearing: _Hearing) -> Hear.Response:
        deadline = time.monotonic() + ANSWER_SECONDS
        while time.monotonic() < deadline and not self._closing.is_set() and self.count_publishers("turns"):
            try:
                turn = hearing.turns.get(timeout=0.5)
            except queue.Empty:
                continue
            if turn.transcript_id == transcript_id:
                return Hear.Response(turn=turn, reply=hearing.sounds[turn.turn_id])
        return Hear.Response(error_msg="The recording was heard, but the cortex did not answer it.")


def main() -> None:
    run(AudioNode)


if __name__ == "__main__":
    main()
