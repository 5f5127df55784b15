"""Decides when the user has the floor, when their turn is over, and what was only a cough.

Any sound like a voice pauses Jacky at once, since a pause can be undone. Everything else waits for evidence.
"""

import uuid
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

import numpy as np

from jacky_voice.floor import LEASE_SECONDS, Floor
from jacky_voice.language import Language
from jacky_voice.listening import wording
from jacky_voice.listening.attention import Attention
from jacky_voice.listening.name import Address, Name
from jacky_voice.listening.voice_activity import FADING, LONGEST_LEAD, MARGIN, QUIETEST, SPEECH, lead_in
from jacky_voice.pcm import FRAME_SECONDS, LONGEST_TURN, Frame, Samples, level
from jacky_voice.profiles.who import NOT_SURE, AtTheMicrophone, Who

ONSET, SUSTAIN = SPEECH, FADING
"""Probabilities of speech."""
FADED = 0.03
"""A frame this far below the utterance's peak is its dying tail, though the VAD takes a while to say so."""
PEAK_DECAY = 0.98
"""In a frame, so that one bang does not drown what is said after it."""
CLEARLY = 2.0
FAINT_FRAMES = 3
PRE_ROLL_FRAMES = 2 * LONGEST_LEAD
"""Enough to tell the room's level too."""

# In seconds.
PAUSE = 0.12
"""Of silence, after which transcription starts, in case the turn is over."""
SHORTEST_WORD = 0.09
THIN = 0.25
"""Less voice than this, over a reply, may be Jacky's own echo."""
DISMISS = 0.5
"""Of silence, after which a sound without words is let go."""
SURELY_WORDS = 1.0
SURELY_MORE = 0.4
"""Of voice, after which an interruption, or a continuation, is believed without a transcript."""
LATE_CONTINUATION = 0.5
"""A user who goes on this early in the reply has not heard it, and is still in their turn."""
OPEN_FOR = 15.0
SETTLE = 0.09
"""For which the floor is kept after a turn, so that the cortex can cancel a reply that was about to start."""


class Kind(IntEnum):
    """See `jacky_msgs/msg/Transcript`."""

    FINAL = 0
    EARLY = 1
    REOPENED = 2


@dataclass(frozen=True)
class Rules:
    language: Language
    shortest_pause: float
    silence_ceiling: float
    name: Name
    needs_name: bool


@dataclass(eq=False)
class Reading:
    """An utterance up to a pause, and what has been made of it."""

    speech: Samples
    expects: tuple[str, ...] = ()
    """The names to listen for."""
    wanted: bool = True
    text: str | None = None
    transcribed_at: float = 0.0
    finished: bool | None = None
    who: Who = NOT_SURE


class Outputs(Protocol):
    def floor(self, floor: Floor) -> None: ...

    def transcript(self, utterance_id: str, kind: Kind, text: str, marks: Mapping[str, float], who: Who) -> None: ...

    def halt(self, *, sound_too: bool) -> None:
        """Someone said "Stop". Unless that was to Jacky's voice or its question, it is to any other sound too."""

    def read(self, reading: Reading) -> None:
        """Have its `text` and then its `finished` filled in, with a call of `reconsider` after each. Must not wait."""


@dataclass
class _Utterance:
    frames: list[Samples]
    over_reply: bool
    attended: bool
    """It is for Jacky, whatever its words."""
    needs_name: bool
    """It began outside a conversation."""
    continues: "_Utterance | None"
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    voiced: float = 0.0
    silent: float = 0.0
    peak: float = 0.0
    ended_at: float = 0.0
    believed: bool = False
    merged: bool = False
    reading: Reading | None = None
    address: Address | None = None
    """Of that reading."""
    announced: Reading | None = None

    @property
    def seconds(self) -> float:
        return len(self.frames) * FRAME_SECONDS


class TurnTaking:
    """Not for two threads at once. Its time is that of the frames."""

    def __init__(self, rules: Rules, outputs: Outputs) -> None:
        self.rules = rules
        self.attention = Attention()
        self._outputs = outputs
        self._pre_roll: deque[Frame] = deque(maxlen=PRE_ROLL_FRAMES)
        self._utterance: _Utterance | None = None
        self._open: _Utterance | None = None
        """The last turn, while it can still be reopened."""
        self._floor, self._floor_sent, self._floor_until = Floor.FREE, 0.0, 0.0
        self._replied_for = 0.0
        self._idle_frames = 0
        self._microphone = AtTheMicrophone()

    def hear(self, frame: Frame, speech: float) -> None:
        """Take the next frame, with the VAD's probability that it is speech."""
        self._follow_reply(frame)
        loudness = level(frame.samples)
        if not self._utterance and speech >= ONSET and self._stands_out(frame):
            self._begin(frame)
        if utterance := self._utterance:
            self._extend(utterance, frame, speech, loudness)
            self.reconsider(frame.time)
        elif frame.time >= self._floor_until:
            self._set_floor(Floor.FREE, frame.time)
        if self._floor is not Floor.FREE and frame.time - self._floor_sent > LEASE_SECONDS / 4:
            self._floor_sent = frame.time
            self._outputs.floor(self._floor)
        self._pre_roll.append(frame)
        self._idle_frames = 0 if utterance else self._idle_frames + 1

    def reconsider(self, now: float) -> None:
        utterance = self._utterance
        if not utterance or not (reading := utterance.reading) or reading.text is None:
            return
        address = utterance.address or self.rules.name.address(reading.text, needed=utterance.needs_name)
        utterance.address = address
        utterance.attended |= address.calls
        hushes = wording.hushes(address.rest, self.rules.language)
        if not self._means_something(utterance, address, hushes=hushes):
            if utterance.silent >= DISMISS:
                if hushes:
                    self._outputs.halt(sound_too=True)
                self._end(now)
            return
        if not utterance.believed:
            self._believe(utterance, now)
            if utterance.reading is not reading:  # it has been merged, and must be read again as a whole
                self._read(utterance)
                return
        if utterance.over_reply and hushes:
            if utterance.silent >= DISMISS:
                self._outputs.halt(sound_too=False)
                self._end(now)
            return
        marks = {"end_of_speech": utterance.ended_at, "transcript": reading.transcribed_at}
        who = self._microphone.taken_for(reading.who, now)
        finished = reading.finished and wording.gist(address.rest, self.rules.language)  # a request follows a bare name
        if utterance.silent >= max(self.rules.shortest_pause, 0 if finished else self.rules.silence_ceiling):
            if hushes:
                self._outputs.halt(sound_too=not self.attention.asked)
            self._outputs.transcript(utterance.id, Kind.FINAL, address.text, marks | {"end_of_turn": now}, who)
            self._microphone.spoke(reading.who, now)
            self._finish(utterance, now, called=address.calls)
        elif utterance.announced is not reading:
            utterance.announced = reading
            self._outputs.transcript(utterance.id, Kind.EARLY, address.text, marks, who)

    def answered(self, utterance_id: str) -> None:
        """The cortex has finished a turn, so whatever comes next is a new one."""
        if self._open and self._open.id == utterance_id:
            self._open = None
        if (utterance := self._utterance) and utterance.continues and utterance.continues.id == utterance_id:
            utterance.continues = None

    def lose_cortex(self, now: float) -> None:
        """A new cortex cannot know what the old one did for the words so far, so it must not get them again."""
        self._open = None
        if self._utterance:
            self._utterance.continues = None
            if self._utterance.merged:
                self._end(now)

    def deafen(self, now: float) -> None:
        """The frames have stopped, perhaps by a mute: half an utterance is not to be answered later."""
        self._end(now)
        self._open = None
        self._pre_roll.clear()
        self._set_floor(Floor.FREE, now)

    def _finish(self, utterance: _Utterance, now: float, *, called: bool) -> None:
        if called:
            self.attention.addressed()
        elif not utterance.merged:
            self.attention.followed_up()
        self.attention.asked = False
        self.attention.goes_on(now)
        self._open = utterance
        self._end(now + SETTLE)

    def _follow_reply(self, frame: Frame) -> None:
        self._replied_for = self._replied_for + FRAME_SECONDS if frame.replying else 0.0
        if frame.replying:
            self.attention.goes_on(frame.time)
        if self._open and (self._replied_for > LATE_CONTINUATION or frame.time - self._open.ended_at > OPEN_FOR):
            self._open = None

    def _stands_out(self, frame: Frame) -> bool:
        """One frame well above the echo will do. A little above, it may be a hiss that the canceller missed."""
        recent = [*self._pre_roll, frame][-FAINT_FRAMES:]
        return level(frame.samples) > CLEARLY * frame.echo or all(level(f.samples) > f.echo for f in recent)

    def _begin(self, frame: Frame) -> None:
        # Jacky's own words, where the canceller has left them loud, must not be transcribed as the user's.
        limit, before = level(frame.samples) / 2, list(self._pre_roll)
        levels = [level(each.samples) for each in before]
        lead = MARGIN if any(each.replying for each in before[-LONGEST_LEAD:]) else self._lead(levels)
        clear = [f.samples for f in before[-lead:] if not limit < level(f.samples) <= f.echo]
        continues = self._open if self._open and self._open.seconds < LONGEST_TURN / 2 else None
        attended = not self.rules.needs_name or self.attention.attends(frame.time) or continues is not None
        self._utterance = _Utterance(clear, frame.replying, attended, needs_name=not attended, continues=continues)
        if attended:
            self._set_floor(Floor.HELD, frame.time)

    def _lead(self, levels: Sequence[float]) -> int:
        """It does not reach back into the utterance before."""
        room = float(np.percentile(levels or [0], QUIETEST))
        return min(lead_in(levels, room), max(self._idle_frames, MARGIN))

    def _extend(self, utterance: _Utterance, frame: Frame, speech: float, loudness: float) -> None:
        full = utterance.seconds >= LONGEST_TURN
        if not full:
            utterance.frames.append(frame.samples)
        utterance.peak = max(PEAK_DECAY * utterance.peak, loudness)
        if not full and speech >= SUSTAIN and loudness > max(frame.echo, FADED * utterance.peak):
            utterance.voiced += FRAME_SECONDS
            utterance.silent, utterance.ended_at = 0.0, frame.time
            self._drop_reading(utterance)
            sure = SURELY_MORE if utterance.continues else SURELY_WORDS
            if utterance.attended and not utterance.believed and utterance.voiced >= sure:
                self._believe(utterance, frame.time)
            return
        utterance.silent += FRAME_SECONDS
        # While the VAD still hears speech, a soft last word may be under way.
        if not utterance.reading and utterance.silent >= (PAUSE if speech < ONSET else self.rules.silence_ceiling):
            self._read(utterance)

    def _read(self, utterance: _Utterance) -> None:
        utterance.reading = Reading(np.concatenate(utterance.frames), self.rules.name.spellings * utterance.needs_name)
        if utterance.voiced < SHORTEST_WORD:
            utterance.reading.text = ""
        else:
            self._outputs.read(utterance.reading)

    def _means_something(self, utterance: _Utterance, address: Address, *, hushes: bool) -> bool:
        language = self.rules.language
        gist = wording.gist(address.text, language)
        if utterance.over_reply and hushes:
            return True
        if not (gist and utterance.attended):
            return False
        if utterance.believed:
            return True
        if utterance.over_reply and not self.attention.asked and gist in language.acknowledgements:
            return False
        return not (utterance.over_reply and utterance.voiced < THIN) or gist in language.answers

    def _believe(self, utterance: _Utterance, now: float) -> None:
        utterance.believed = True
        self._set_floor(Floor.TAKEN, now)
        if (earlier := utterance.continues) and earlier.address:
            self._outputs.transcript(earlier.id, Kind.REOPENED, earlier.address.text, {}, NOT_SURE)
            utterance.id, utterance.frames = earlier.id, earlier.frames + utterance.frames
            utterance.continues = self._open = None
            utterance.merged, utterance.needs_name = True, earlier.needs_name
            self._drop_reading(utterance)

    def _drop_reading(self, utterance: _Utterance) -> None:
        if utterance.reading:
            utterance.reading.wanted = False
            utterance.reading = utterance.address = None

    def _end(self, floor_until: float) -> None:
        if self._utterance and self._utterance.reading:
            self._utterance.reading.wanted = False
        self._utterance, self._floor_until = None, floor_until

    def _set_floor(self, floor: Floor, now: float) -> None:
        if floor is not self._floor:
            self._floor, self._floor_sent = floor, now
            self._outputs.floor(floor)
