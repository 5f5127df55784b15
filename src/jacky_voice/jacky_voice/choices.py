"""Which models a node's settings call for."""

import os

from jacky_common.errors import JackyError
from jacky_common.settings import LANGUAGE, PROFILE, Settings
from jacky_voice.language import language
from jacky_voice.settings import THREADS, VOICE, WHISPER
from jacky_voice.voice_names import ENGINES, VoiceChoice, named

SMART_TURN, VOICE_ENCODER = "smart-turn", "voice-encoder"
MAX_THREADS = 4
"""These models are too small to gain from more, and the language model needs the other cores."""


def threads(settings: Settings) -> int:
    return settings[THREADS] or min(len(os.sched_getaffinity(0)), MAX_THREADS)


def on_gpu(settings: Settings) -> bool:
    return settings[PROFILE] == "gpu"


def whisper(settings: Settings) -> str:
    fitting = "large-v3-turbo" if on_gpu(settings) else language(settings[LANGUAGE]).whisper
    return f"whisper-{fitting if settings[WHISPER] == 'auto' else settings[WHISPER]}"


def witness(settings: Settings) -> str:
    """A second Whisper for turbo, which never doubts that there is speech, and so makes "Thank you." of a noise."""
    return "whisper-base" if whisper(settings).endswith("turbo") else ""


def voice(settings: Settings) -> VoiceChoice | None:
    """None if the voice is off."""
    name, spoken = settings[VOICE], language(settings[LANGUAGE])
    if name == "off":
        return None
    if name == "auto":
        name = "kokoro" if on_gpu(settings) and "kokoro" in spoken.voices else "piper"
    if name in ENGINES:
        if name not in spoken.voices:
            raise JackyError(f"The engine {name} has no {spoken.name} voice. Set voice to auto.")
        name = spoken.voices[name]
    choice, code = named(name)
    if code != settings[LANGUAGE]:
        raise JackyError(f"The voice {name} does not speak {spoken.name}. Set voice to auto.")
    return choice
