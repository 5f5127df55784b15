"""A simulated room, and Jacky's real audio and turn-taking logic inside it. It runs as fast as the CPU allows."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import soxr

from jacky_voice import pcm
from jacky_voice.audio.device import CARD_RATE, PERIOD
from jacky_voice.audio.duplex import Duplex
from jacky_voice.audio.playback import Playback, Progress
from jacky_voice.floor import Floor
from jacky_voice.language import language
from jacky_voice.listening.name import Name
from jacky_voice.listening.turn_taking import Kind, Reading, Rules, TurnTaking
from jacky_voice.listening.voice_activity import VoiceActivity
from jacky_voice.pcm import Samples
from jacky_voice.profiles.who import Who
from jacky_voice.settings import SHORTEST_PAUSE, SILENCE_CEILING
from jacky_voice.speaking.voice import Stop, Voice

READING_SECONDS = 0.3
"""What a transcription is taken to cost, in the room's time."""


@dataclass(frozen=True)
class Acoustics:
    gain: float = 1.0
    """Of the echo, against what was played."""
    delay: float = 0.12
    ring: float = 0.25
    """Seconds in which the room's reflections fall by 60 dB."""
    drift: float = 0.0
    """Of the loudspeaker's clock against the microphone's, in parts per million."""
    overdrive: float = 0.5
    """The loudspeaker clips softly, as tanh(overdrive * x)."""
    noise: float = 0.001


class Room:
    def __init__(self, acoustics: Acoustics, seed: int = 0) -> None:
        self.acoustics, self.gain = acoustics, acoustics.gain
        self._random = np.random.default_rng(seed)
        self._inputs = np.zeros((int(acoustics.ring * CARD_RATE) // PERIOD + 1, PERIOD + 1), complex)
        self._previous = pcm.silence(PERIOD)
        self._clock = soxr.ResampleStream(CARD_RATE, CARD_RATE * (1 + acoustics.drift / 1e6), 1)
        self._in_flight = pcm.silence(int(acoustics.delay * CARD_RATE))
        self.rearrange()

    def rearrange(self) -> None:
        """A new path: the direct sound, and reflections of half its energy."""
        length = len(self._inputs) * PERIOD
        path = self._random.normal(size=length) * 10 ** (-3 * np.arange(length) / length)
        path *= np.sqrt(1 / 3 / (path @ path))
        path[self._random.integers(100)] += np.sqrt(2 / 3)
        self._path = np.fft.rfft(path.reshape(-1, PERIOD), 2 * PERIOD)

    def delay_by(self, samples: int) -> None:
        self._in_flight = np.pad(self._in_flight, (samples, 0))

    def echo(self, played: Samples) -> Samples:
        driven = np.tanh(self.acoustics.overdrive * played) / self.acoustics.overdrive
        self._inputs = np.roll(self._inputs, 1, axis=0)
        self._inputs[0], self._previous = np.fft.rfft(np.concatenate([self._previous, driven])), driven
        sound = np.fft.irfft((self._inputs * self._path).sum(axis=0))[PERIOD:].astype(np.float32)
        self._in_flight = np.concatenate([self._in_flight, self._clock.resample_chunk(self.gain * sound)])
        arrived, self._in_flight = self._in_flight[:PERIOD], self._in_flight[PERIOD:]
        return (arrived + self.acoustics.noise * self._random.normal(size=PERIOD)).astype(np.float32)


class JackyInRoom:
    """The audio node's and the listener's logic, joined directly."""

    def __init__(
        self, room: Room, read: Callable[[Reading, Callable[[], None]], None], mode: str = "cancel", *, name: str = ""
    ) -> None:
        """With a `name`, it must be called by that."""
        self.room, self.now = room, 0.0
        self.floors: list[tuple[float, Floor]] = []
        self.transcripts: list[tuple[Kind, str]] = []
        self.halts: list[bool] = []
        self.progress: dict[str, Progress] = {}
        self.playback = Playback(lambda progress: self.progress.update({progress.turn_id: progress}), lambda: self.now)
        self._duplex = Duplex(self.playback, mode)
        self._activity = VoiceActivity()
        pauses = SHORTEST_PAUSE.default, SILENCE_CEILING.default
        self._turns = TurnTaking(Rules(language("en"), *pauses, Name(name or "Jacky", "en"), bool(name)), self)
        self._read = read
        self._readings: deque[tuple[float, Reading]] = deque()

    def floor(self, floor: Floor) -> None:
        if not self.floors or self.floors[-1][1] is not floor:
            self.floors.append((self.now, floor))
        self._duplex.set_floor(floor)

    def transcript(self, utterance_id: str, kind: Kind, text: str, marks: Mapping[str, float], who: Who) -> None:
        self.transcripts.append((kind, text))

    def halt(self, *, sound_too: bool) -> None:
        self.halts.append(sound_too)

    def read(self, reading: Reading) -> None:
        self._readings.append((self.now + READING_SECONDS, reading))

    def times(self, floor: Floor) -> list[float]:
        return [time for time, state in self.floors if state is floor]

    def finals(self) -> list[str]:
        return [text for kind, text in self.transcripts if kind is Kind.FINAL]

    def wait(self, seconds: float) -> None:
        self.user_says(pcm.silence(int(seconds * CARD_RATE)))

    def user_says(self, sound: Samples) -> None:
        """At `CARD_RATE`."""
        for period in np.pad(sound, (0, -len(sound) % PERIOD)).reshape(-1, PERIOD):
            self.now += PERIOD / CARD_RATE
            for captured in self._duplex.capture(np.clip(self.room.echo(self._duplex.fetch()) + period, -1, 1)):
                frame = self._duplex.clean(captured, self.now)
                self._turns.hear(frame, self._activity(frame.samples))
            while self._readings and self._readings[0][0] <= self.now:
                self._read(self._readings.popleft()[1], lambda: self._turns.reconsider(self.now))


def spoken(voice: Voice, text: str, rate: int = pcm.VOICE_RATE) -> Samples:
    sound = np.concatenate([take.samples for take in voice.speak(text.split(), Stop())])
    return np.asarray(soxr.resample(sound, pcm.VOICE_RATE, rate), np.float32)


def speech_level(sound: Samples) -> float:
    """RMS over the stretches that are not pauses."""
    levels = np.sqrt((sound[: len(sound) // 480 * 480].reshape(-1, 480) ** 2).mean(axis=1))
    return float(np.sqrt((levels[levels > levels.max() / 20] ** 2).mean()))
