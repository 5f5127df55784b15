"""Talk and commands with the real language model, spoken by a synthetic voice. Each reply is heard to its end."""

import time
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np

from jacky_common.settings import Settings
from jacky_voice import choices, settings
from jacky_voice.pcm import MIC_RATE
from jacky_voice.speaking.voices import named

from harness.room import spoken
from harness.virtual_card import VirtualCard
from parts.voice import exchanges as voice_talk
from parts.voice.agents import Agent

USERS_VOICE = "en_US-john-medium"
TALK = (
    "Good evening, how are you?", "I had a really long day at work.", "What is the capital of Portugal?",
    "My sister is coming to visit next week.", "Do you like rainy days?", "I finally finished that big puzzle.",
    "Why do cats purr?", "We went for a walk by the river today.", "Tell me a short joke.",
    "I am thinking of learning the guitar.", "How long should I boil an egg?", "The neighbours have a new puppy.",
    "What would you do with a free afternoon?", "I did not sleep well last night.", "Who painted the Mona Lisa?",
    "That film was much better than I expected.", "What goes well with tomato soup?", "I miss the seaside sometimes.",
    "Are you ever bored?", "My plants are finally growing again.", "Thank you, that was nice.",
)  # fmt: skip
COMMANDS = (
    "Set the volume to forty.", "Set a timer for twenty minutes.", "Open the calculator.", "Mute the sound, please.",
    "Cancel the timer, please.", "Turn the sound back on.", "Open Firefox for me.", "Set the volume to seventy.",
    "Start a timer for half an hour.",
)  # fmt: skip
STAGES = ("transcript", "end_of_turn", "plan", "first_token", "guard", "first_audio")
PATIENCE, OVER_AFTER, TOO_SOON = 60, 2.0, 0.02  # seconds


def converse(card: VirtualCard, texts: Sequence[str]) -> list[voice_talk.Exchange]:
    """The first only warms up, and is left out."""
    voice = choices.loaded(named(USERS_VOICE), Settings("bench", settings.SPEAKER, {}))
    voice._scales[[0, 2]] = 0  # no randomness, so that both get the same sound
    exchanges = []
    for clip in [voice_talk.clip_of(text, spoken(voice, text, MIC_RATE) / 2) for text in texts]:
        exchanges.append(latest := voice_talk.exchange(card, clip, PATIENCE))
        assert latest.answered - latest.last_sound > TOO_SOON, f"the loudspeaker was not silent after {clip.text!r}"
        print(f"{1000 * (latest.answered - latest.last_sound):5.0f} ms: {clip.text}", flush=True)
        time.sleep(0.5)  # a reply's first milliseconds may be too soft to be found again
        while card.loudspeaker.loud(time.time() - OVER_AFTER, time.time(), voice_talk.LOUD_OUT):
            time.sleep(0.2)
    return exchanges[1:]


def delay(exchanges: Sequence[voice_talk.Exchange]) -> float:
    """The median, in ms. A turn with no answer counts as the slowest."""
    return 1000 * median(each.answered - each.last_sound for each in exchanges)


def stages(agent: Agent, exchanges: Sequence[voice_talk.Exchange]) -> str:
    def rows() -> Iterator[list[float]]:
        for turn in agent.turns:
            marks = {mark.name: mark.time for mark in turn.timeline}
            for each in exchanges:
                if abs(marks.get("first_audio", 0) - each.answered) < 0.3:
                    yield (row := [1000 * (marks.get(name, np.nan) - each.last_sound) for name in STAGES])
                    print(*(f"{ms:5.0f}" for ms in row), turn.request, "|", turn.said)

    times = np.ma.masked_invalid([*rows()]).T
    return ", ".join(f"{name} {np.ma.median(ms):.0f}" for name, ms in zip(STAGES, times, strict=True) if ms.count())
