"""Jacky talks in a simulated room: first alone, and then with a user who is as loud as its echo."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle
from statistics import median

import numpy as np
import soxr

from jacky_common.settings import Settings
from jacky_voice import choices, pcm, settings
from jacky_voice.audio.device import CARD_RATE
from jacky_voice.floor import Floor
from jacky_voice.listening.ears import Ears

from harness.room import Acoustics, JackyInRoom, Room, speech_level, spoken
from harness.virtual_card import STEP, levels

ROOM = Acoustics(gain=1.0, delay=0.12, ring=0.3, drift=50, overdrive=1.0)
SENTENCES = (
    "The weather will stay warm and dry all through the weekend in most parts of the country.",
    "Stop by the market on your way home, because we have run out of bread, cheese and apples.",
    "Yes, she sells sea shells, and six of the smallest seem to shine in the sun.",
    "No. Wait a moment. I was wrong about that, and the train leaves at half past seven.",
    "Octopuses have three hearts, blue blood, and a good memory for the people who feed them.",
    "Would you like me to read the rest of the note, or shall we leave it until tomorrow?",
)
DISTURBANCE_SECONDS = 100
"""This often the room changes: by turns the volume doubles, the path changes, and the volume halves."""


def figures(clips: Sequence[pcm.Samples], minutes: float) -> Iterator[tuple[str, bool]]:
    speaker = Settings("speaker", settings.SPEAKER, {"voice": "piper", "language": "en", "profile": "cpu"})
    choice = choices.voice(speaker)
    assert choice
    voice = choices.loaded(choice, speaker)
    sentences = [np.pad(spoken(voice, text), (0, pcm.VOICE_RATE // 5)) for text in SENTENCES * 2]
    ears = Ears(Settings("listener", settings.LISTENER, {"language": "en", "profile": "cpu"}))
    jacky = JackyInRoom(room := Room(ROOM), ears.read)
    random, turn_ids = np.random.default_rng(0), map(str, count())

    def reply() -> float:
        sound = np.concatenate([sentences[index] for index in random.choice(len(sentences), 3)])
        jacky.playback.add(next(turn_ids), sound, last=True)
        return len(sound) / pcm.VOICE_RATE

    changes = cycle((lambda: setattr(room, "gain", 2.0), room.rearrange, lambda: setattr(room, "gain", 1.0)))
    talked, changed = 0.0, 0
    while talked < 60 * minutes:
        seconds = reply()
        jacky.wait(seconds / 2)
        if talked > DISTURBANCE_SECONDS * (changed + 1):
            next(changes)()
            changed += 1
        while jacky.playback.replying:
            jacky.wait(0.1)
        jacky.wait(random.choice([0.3, 1.5, 4, 20]))
        talked += seconds
    wrong = len(jacky.times(Floor.TAKEN)) + len(jacky.finals())
    pauses = len(jacky.times(Floor.HELD))
    yield (
        f"{talked / 60:.1f} minutes of echo: {wrong} self-interruptions; {pauses} pauses, with {changed} changes",
        not wrong,
    )

    echo_level, delays = room.gain * speech_level(np.concatenate(sentences)), []
    for clip in (*clips, *clips):
        reply()
        jacky.wait(random.uniform(2, 5))
        began, sound = jacky.now, soxr.resample(clip, pcm.MIC_RATE, CARD_RATE)
        jacky.user_says(sound * echo_level / speech_level(sound))
        jacky.wait(2.5)
        if taken := [time for time in jacky.times(Floor.TAKEN) if time > began]:
            paused = max(time for time in jacky.times(Floor.HELD) if time <= taken[0])
            first_sound = np.argmax(levels(clip) > levels(clip).max() / 10) * STEP / pcm.MIC_RATE
            delays.append(1000 * (paused - began - first_sound))
        jacky.playback.cut_all()
    line = f"a user as loud as the echo: {len(delays)} of {2 * len(clips)} interrupt"
    yield f"{line}, pausing Jacky in {median(delays or [np.inf]):.0f} ms (median)", len(delays) == 2 * len(clips)
