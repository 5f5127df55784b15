"""Makes the voice that the settings name."""

from jacky_common.settings import Settings
from jacky_voice import choices
from jacky_voice.settings import ORPHEUS_PORT, SPEED
from jacky_voice.speaking.kokoro import Kokoro
from jacky_voice.speaking.piper import Piper
from jacky_voice.speaking.voice import Voice
from jacky_voice.voice_names import VoiceChoice


def load(choice: VoiceChoice, settings: Settings) -> Voice:
    files = [file.locate() for file in choice.files]
    threads, gpu = choices.threads(settings), choices.on_gpu(settings)
    match choice.engine:
        case "piper":
            return Piper(*files, speed=settings[SPEED], threads=threads, gpu=gpu)
        case "kokoro":
            return Kokoro(*files, speed=settings[SPEED], threads=threads, gpu=gpu)
        case "orpheus":
            from jacky_voice.speaking.orpheus import Orpheus  # noqa: PLC0415  (its HTTP client is slow to import)

            return Orpheus(*files, name=choice.name, port=settings[ORPHEUS_PORT], threads=threads, gpu=gpu)
