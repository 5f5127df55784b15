"""Who is speaking: real clips and synthetic voices, each from a place of its own in one simulated room."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import soxr

from jacky_common import models
from jacky_common.settings import Settings
from jacky_console.graph.wav_turn import read_recording
from jacky_voice import choices, settings
from jacky_voice.audio.device import CARD_RATE, PERIOD
from jacky_voice.listening.voice_activity import speech_in
from jacky_voice.pcm import MIC_RATE, Samples
from jacky_voice.profiles.encoder import VoiceEncoder
from jacky_voice.profiles.matching import LEAST_SECONDS, Voiceprint, who_is
from jacky_voice.profiles.store import Profile
from jacky_voice.profiles.who import NOT_SURE
from jacky_voice.speaking.voices import named

from harness.room import Acoustics, Room, speech_level, spoken

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high", "af_heart", "am_michael", "bm_george")
ENROLMENT = (
    "This morning I walked to the market and bought some bread.",
    "Later my neighbour came over, and we had coffee in the garden.",
    "Tonight I would like to finish my book, if nobody calls.",
)
TURNS = (
    "Jacky, what time is it?", "Set a timer for twelve minutes.", "My brother is moving to Lisbon in the spring.",
    "Where did I leave the spare key?", "I have been feeling rather tired lately.", "Turn it down a little.",
    "What do you know about my doctor?", "Remember that I cannot eat walnuts.",
)  # fmt: skip
RIGHT, TAKEN_FOR_OWNER = 0.9, 0.05

Trial = tuple[str, Voiceprint, Voiceprint | None]
"""Whose turn it is, its voiceprint, and that of their enrolment, if they have one."""


class Listening:
    def __init__(self) -> None:
        self.encoder = VoiceEncoder(models.locate(choices.VOICE_ENCODER))
        self._room = Room(Acoustics(delay=0.02, ring=0.3, overdrive=0.01))

    def __call__(self, sound: Samples) -> Samples:
        self._room.rearrange()
        loud = np.pad(soxr.resample(sound * 0.05 / speech_level(sound), MIC_RATE, CARD_RATE), CARD_RATE // 2)
        periods = loud[: len(loud) // PERIOD * PERIOD].reshape(-1, PERIOD)
        return speech_in(soxr.resample(np.concatenate([*map(self._room.echo, periods)]), CARD_RATE, MIC_RATE))


def synthetic(listen: Listening, names: Sequence[str], turns: Sequence[str]) -> Iterator[Trial]:
    for name in names:
        voice = choices.loaded(named(name), Settings("bench", settings.SPEAKER, {}))
        enrolled = listen.encoder(listen(np.concatenate([spoken(voice, text, MIC_RATE) for text in ENROLMENT])))
        yield from ((name, listen.encoder(listen(spoken(voice, text, MIC_RATE))), enrolled) for text in turns)


def real(listen: Listening, folder: Path) -> Iterator[Trial]:
    """Each clip is judged by a profile of its speaker's other clips, where those are long enough for one."""
    files = [row["file"] for row in json.loads((folder / "manifest.json").read_bytes())]
    clips = [(file.split("_")[1], listen(read_recording(folder / file))) for file in files]
    for name, clip in clips:
        others = [other for owner, other in clips if owner == name and other is not clip]
        enrolled = listen.encoder(np.concatenate(others)) if others else None
        yield name, listen.encoder(clip), enrolled if enrolled and enrolled.seconds >= LEAST_SECONDS else None


def marks(trials: Sequence[Trial]) -> Counter[str]:
    """With everyone enrolled; and with each in turn as the owner, who alone is."""
    counts: Counter[str] = Counter()
    enrolled = {name: profile for name, _, profile in trials if profile}

    def profile(name: str, of: Voiceprint, *, owner: bool) -> Profile:
        return Profile(name=name, owner=owner, vector=of.vector.tolist())

    for name, heard, own in trials:
        others = {other: each for other, each in enrolled.items() if other != name}
        if own:
            owner = profile(name, own, owner=True)
            who = who_is(heard, [owner, *(profile(*pair, owner=False) for pair in others.items())])
            counts.update(turns=1, right=who.name == name, wrong=who.name not in ("", name))
            counts.update(owner_as_guest=bool(who_is(heard, [owner]).workspace))
        for pair in others.items():
            who = who_is(heard, [profile(*pair, owner=True)])
            counts.update(strangers=1, named_owner=bool(who.name), not_sure=who == NOT_SURE)
    return counts


def figures(speech: Path) -> Iterator[tuple[str, bool]]:
    listen = Listening()
    count = marks([*synthetic(listen, VOICES, TURNS), *real(listen, speech)])
    turns, strangers = count["turns"], count["strangers"]
    yield (
        f"the right speaker: {count['right']} of {turns} (target {RIGHT:.0%}); a wrong one: {count['wrong']}; "
        f"the owner taken for a guest: {count['owner_as_guest']}",
        count["right"] >= RIGHT * turns,
    )
    yield (
        f"a stranger taken for the owner: {count['named_owner']} of {strangers} by name, "
        f"and {count['not_sure']} more as not sure (target for both together {TAKEN_FOR_OWNER:.0%})",
        count["named_owner"] + count["not_sure"] <= TAKEN_FOR_OWNER * strangers,
    )
