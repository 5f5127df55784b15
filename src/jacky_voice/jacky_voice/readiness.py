"""What the voice needs before it can run, for `jacky models` and `jacky doctor`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_voice import choices, settings

SETTINGS: Mapping[str, Sequence[AnySetting]] = {
    "audio": settings.AUDIO,
    "listener": settings.LISTENER,
    "speaker": settings.SPEAKER,
}


def _convert_whisper(sources: Path, out: Path) -> None:
    from jacky_voice.listening.whisper_conversion import convert  # noqa: PLC0415  (slow to load)

    convert(sources, out)


def _convert_voice_encoder(sources: Path, out: Path) -> None:
    from jacky_voice.profiles.conversion import convert  # noqa: PLC0415  (it loads torch)

    convert(sources, out)


CONVERSIONS: Mapping[str, Callable[[Path, Path], None]] = {
    "whisper": _convert_whisper,
    "voice-encoder": _convert_voice_encoder,
}


def models_needed(chosen: Mapping[str, Settings]) -> list[str]:
    needed: list[str] = []
    if listener := chosen.get("listener"):
        needed += filter(None, (choices.whisper(listener), choices.witness(listener), choices.SMART_TURN))
    with suppress(JackyError):  # the speaker itself says what is wrong with its voice
        if "speaker" in chosen and (voice := choices.voice(chosen["speaker"])):
            needed += dict.fromkeys(file.model for file in voice.files)
    return needed + [choices.VOICE_ENCODER] * bool(listener)


def findings(chosen: Mapping[str, Settings]) -> Iterable[Finding]:
    if chosen.keys() & SETTINGS.keys():
        from jacky_voice.findings import findings as found  # noqa: PLC0415  (slow to load)

        yield from found(chosen)
