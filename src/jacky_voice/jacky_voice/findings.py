"""The voice's lines of `jacky doctor`."""

from collections.abc import Iterator, Mapping

import ctranslate2

from jacky_common.errors import JackyError
from jacky_common.findings import Finding
from jacky_common.inference import onnx_sessions
from jacky_common.settings import Settings
from jacky_voice import choices
from jacky_voice.audio import sound_card
from jacky_voice.audio.device import Role
from jacky_voice.settings import LOUDSPEAKER, MICROPHONE, MUTED, ORPHEUS_PORT
from jacky_voice.speaking.engines import orpheus


def findings(chosen: Mapping[str, Settings]) -> Iterator[Finding]:
    if audio := chosen.get("audio"):
        yield _device("microphone", "off" if audio[MUTED] else audio[MICROPHONE])
        yield _device("loudspeaker", audio[LOUDSPEAKER])
    if listener := chosen.get("listener"):
        yield _engine("hearing", choices.whisper(listener), listener, ctranslate2.get_cuda_device_count() > 0)
    if speaker := chosen.get("speaker"):
        yield _voice(speaker)


def _device(role: Role, wanted: str) -> Finding:
    if wanted == "off":
        return Finding(role, "ok", "closed by a setting")
    try:
        names = sound_card.names(role)
        in_use = device.name if (device := sound_card.chosen(role, wanted)) else "the system's default"
    except JackyError as error:
        return Finding(role, "warning", str(error), f"Connect one, or change the setting {role}.")
    return Finding(role, "ok", f"{in_use}, of: {'; '.join(names)}")


def _voice(speaker: Settings) -> Finding:
    try:
        voice = choices.voice(speaker)
        if voice and voice.engine == "orpheus":
            orpheus.connect(speaker[ORPHEUS_PORT]).close()
    except JackyError as error:
        return Finding("voice", "warning", str(error))
    if voice is None:
        return Finding("voice", "ok", "off")
    return _engine(
        "voice", f"{voice.engine} {voice.name}", speaker, choices.on_gpu(speaker) and onnx_sessions.has_cuda()
    )


def _engine(subject: str, name: str, settings: Settings, has_cuda: bool) -> Finding:
    if not choices.on_gpu(settings):
        return Finding(subject, "ok", f"{name} on the CPU, {choices.threads(settings)} threads")
    if has_cuda:
        return Finding(subject, "ok", f"{name} on the GPU")
    return Finding(subject, "error", f"{name} would run on the CPU: its engine cannot use CUDA", onnx_sessions.GPU_CURE)
