"""Which models a node's settings call for."""

import os
from typing import TYPE_CHECKING

from jacky_common.errors import JackyError
from jacky_common.settings import LANGUAGE, PROFILE, Settings
from jacky_voice.language import language
from jacky_voice.settings import THREADS, VOICE, WHISPER
from jacky_voice.speaking.voices import ENGINES, VoiceChoice, engine, named

if TYPE_CHECKING:
    from jacky_voice.speaking.voice import Voice

SMART_TURN, VOICE_ENCODER = "smart-turn", "voice-encoder"
CPU_ENGINE, GPU_ENGINE = "piper", "kokoro"
"""What the voice `auto` is in each profile."""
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
    """None if the voice is off, or is auto in a language that has none."""
    name, code = settings[VOICE], settings[LANGUAGE]
    if name == "off":
        return None
    if name == "auto":
        name = GPU_ENGINE if on_gpu(settings) and code in engine(GPU_ENGINE).DEFAULTS else CPU_ENGINE
        if code not in engine(name).DEFAULTS:
            return None
    if name in ENGINES:
        if code not in engine(name).DEFAULTS:
            raise JackyError(f"The engine {name} has no {language(code).name} voice. Set voice to auto.")
        name = engine(name).DEFAULTS[code]
    if (choice := named(name)).language != code:
        raise JackyError(f"The voice {name} does not speak {language(code).name}. Set voice to auto.")
    return choice


def loaded(choice: VoiceChoice, settings: Settings) -> "Voice":
    return engine(choice.engine).load(choice, settings, threads=threads(settings), gpu=on_gpu(settings))
