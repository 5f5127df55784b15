"""The audio node: owns the microphone and the loudspeaker, cancels the echo, and counts the samples played."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

import numpy as np
from jacky_msgs import msg
from std_msgs.msg import Bool

from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import watched
from jacky_common.node import JackyNode, run
from jacky_common.ros import qos
from jacky_voice import pcm, settings
from jacky_voice.audio.device import PERIOD, Device
from jacky_voice.audio.duplex import Captured, Duplex
from jacky_voice.audio.playback import Playback, Progress
from jacky_voice.audio.remote import Remote
from jacky_voice.audio.sound_card import SoundCard
from jacky_voice.floor import LEASE_SECONDS, Floor
from jacky_voice.qos import FRAMES

TEND_SECONDS = 0.1


class AudioNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("audio", settings.AUDIO)
        card = SoundCard()
        self.ready = False
        self._frames = self.create_publisher(msg.Mic, "audio/mic", FRAMES)
        self._played = self.create_publisher(msg.Played, "audio/played", qos.STREAM)
        self._audible = self.create_publisher(Bool, "audio/audible", qos.STATE)
        self._was_audible: bool | None = None
        self._held_until = 0.0
        self._chores: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        """Work that the devices' threads hand over, because they must never wait."""
        self.playback = Playback(lambda progress: self._chores.put(partial(self._report, progress)), time.time)
        self._duplex = Duplex(self.playback, self.settings[settings.ECHO])
        self._microphone = Device(lambda name: card.record(name, self._from_card))
        self._loudspeaker = Device(lambda name: card.play(name, self._for_card))
        self._remote, self._in_use = Remote(), ""
        self._to_remote = self.create_publisher(msg.Period, "audio/remote/out", qos.STREAM)
        self._is_remote = self.create_publisher(Bool, "audio/is_remote", qos.STATE)
        self._is_remote.publish(Bool(data=False))
        self.create_subscription(msg.Period, "audio/remote/in", self._on_remote, qos.STREAM)
        self.create_subscription(msg.Floor, "audio/floor", self._on_floor, qos.STREAM)
        self.create_subscription(msg.Sound, "audio/out", self.on_sound, qos.STREAM)
        self._closing = threading.Event()
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._tend, self._do_chores)]
        for thread in self._threads:
            thread.start()

    def on_setting(self, name: str) -> None:
        if name != settings.MUTED.name:
            self._duplex.start_afresh(self.settings[settings.ECHO])

    def on_sound(self, sound: msg.Sound) -> None:
        if sound.cancelled:
            self.playback.cut(sound.turn_id)
            return
        try:
            self.playback.add(sound.turn_id, pcm.from_wire(sound.samples), last=sound.last)
        except JackyError as error:
            self.warn("queue", str(error))
        else:
            if sound.last:
                self.recover("queue")

    def close(self) -> None:
        self._closing.set()
        self._chores.put(None)
        for thread in self._threads:
            thread.join(3)

    def _tend(self) -> None:
        """On a thread of its own: opening or closing a device can take seconds."""
        while not self._closing.wait(TEND_SECONDS):
            now, chosen = time.monotonic(), self.settings
            self._follow_remote(now)
            with watched("devices"):
                is_closed = chosen[settings.MUTED] or self._in_use
                self._microphone.tend("off" if is_closed else chosen[settings.MICROPHONE], now)
                self._loudspeaker.tend("off" if self._in_use else chosen[settings.LOUDSPEAKER], now)
            self._say_what_is_missing()
            self._publish_audible()
            if not self._was_audible:
                self.playback.cut_all()
            if self.playback.paused and now > self._held_until:
                self._duplex.set_floor(Floor.FREE)
            self.playback.report_progress()
            self.ready = True
        self._microphone.close()
        self._loudspeaker.close()

    def _say_what_is_missing(self) -> None:
        if faults := [device.fault for device in (self._microphone, self._loudspeaker) if device.fault]:
            self.warn("devices", f"{' '.join(faults)} Jacky works typed.")
        else:
            self.recover("devices")

    def _publish_audible(self) -> None:
        if (is_audible := self._loudspeaker.is_open or bool(self._in_use)) != self._was_audible:
            self._was_audible = is_audible
            self._audible.publish(Bool(data=is_audible))

    def _follow_remote(self, now: float) -> None:
        """A reply does not move on to another device, where someone else may be listening."""
        self._remote.tend(now)
        if (device := self._remote.device) != self._in_use:
            self._in_use = device
            self.playback.cut_all()
            self._duplex.start_afresh(self.settings[settings.ECHO])
            self._is_remote.publish(Bool(data=bool(device)))

    def _on_remote(self, sent: msg.Period) -> None:
        heard = pcm.from_wire(sent.samples)
        if not len(heard) or len(heard) % PERIOD:
            self._remote.leaves(sent.device)
        elif not self._remote.admits(sent.device, time.monotonic()):
            self._to_remote.publish(msg.Period(device=sent.device))
        elif sent.device == self._in_use:
            periods = heard.reshape(-1, PERIOD)
            played = np.concatenate([self._duplex.fetch() for _ in periods])
            self._to_remote.publish(msg.Period(device=sent.device, samples=pcm.to_wire(played)))
            for period in periods:
                self._capture(period)

    def _from_card(self, period: pcm.Samples) -> None:
        if not self._in_use:
            self._capture(period)

    def _for_card(self) -> pcm.Samples:
        return pcm.silence(PERIOD) if self._in_use else self._duplex.fetch()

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


def main() -> None:
    run(AudioNode)


if __name__ == "__main__":
    main()
