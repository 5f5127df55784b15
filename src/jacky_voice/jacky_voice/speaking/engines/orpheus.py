"""Orpheus: a llama-server on this machine writes sound codes, and SNAC turns them into samples."""

import json
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import httpx2
import numpy as np

from jacky_common.errors import JackyError
from jacky_common.inference import onnx_sessions
from jacky_common.settings import Settings
from jacky_voice.pcm import VOICE_RATE, Samples, silence
from jacky_voice.settings import ORPHEUS_PORT
from jacky_voice.speaking.voice import Stop, Take
from jacky_voice.speaking.voices import ModelFile, VoiceChoice

DEFAULTS = {"en": "tara"}
VOICES = ("tara", "leah", "jess", "leo", "dan", "mia", "zac", "zoe")
TEXT_BEGINS, TEXT_ENDS = [128259, 128000], [128009, 128260, 128261, 128257]
SPEECH_ENDS = "<custom_token_2>"  # 128258
CODEBOOK = 4096
LAYERS = ((0,), (1, 4), (2, 3, 5, 6))
"""Which of a frame's seven codes belong to each of SNAC's layers."""
FRAME_CODES = 7
FRAME_SAMPLES = 2048
FRAMES_BEHIND, FRAMES_AHEAD = 1, 2
LETTERS_PER_SECOND = 14
"""Orpheus gives no timings. Words are placed at this pace until the clause's true length is known."""
PATIENCE_SECONDS = 20


def named(name: str) -> VoiceChoice | None:
    return VoiceChoice("orpheus", name, "en", (ModelFile("snac", "decoder_model.onnx"),)) if name in VOICES else None


def load(choice: VoiceChoice, settings: Settings, *, threads: int, gpu: bool) -> "Orpheus":
    return Orpheus(choice.files[0].locate(), name=choice.name, port=settings[ORPHEUS_PORT], threads=threads, gpu=gpu)


def connect(port: int) -> httpx2.Client:
    # No proxy from the environment: what Jacky says stays on this machine.
    server = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False)
    try:
        server.get("/health", timeout=2).raise_for_status()
    except httpx2.HTTPError:
        server.close()
        raise JackyError(
            f"No Orpheus server is ready on port {port}. Start `llama-server -m ORPHEUS.gguf -c 4096 --port {port}`."
        ) from None
    return server


class Orpheus:
    def __init__(self, snac: Path, *, name: str, port: int, threads: int, gpu: bool) -> None:
        self._name = name
        self._server = connect(port)
        self._snac = onnx_sessions.session(snac, threads=threads, gpu=gpu)

    def speak(self, words: Sequence[str], stop: Stop) -> Generator[Take, None, None]:
        letters = list(accumulate(len(word) + 1 for word in words))
        guessed = [count * VOICE_RATE // LETTERS_PER_SECOND for count in letters]
        frames: list[list[int]] = []
        for frame in _frames(self._complete(" ".join(words))):
            if stop.is_set():
                return
            frames.append(frame)
            if len(frames) > FRAMES_AHEAD:
                yield Take(self._decode(frames, len(frames) - 1 - FRAMES_AHEAD), guessed)
        if not frames:
            raise JackyError("The Orpheus server gave no sound codes. Check that it has loaded an Orpheus model.")
        rest = [self._decode(frames, index) for index in range(max(len(frames) - FRAMES_AHEAD, 0), len(frames))]
        ends = [count * len(frames) * FRAME_SAMPLES // letters[-1] for count in letters]
        yield Take(np.concatenate([silence(0), *rest]), ends)

    def _complete(self, text: str) -> Iterator[str]:
        request = {
            "prompt": [*TEXT_BEGINS, f"{self._name}: {text}", *TEXT_ENDS],
            "stream": True,
            "n_predict": 200 + 20 * len(text),
            "stop": [SPEECH_ENDS],
            "temperature": 0.6,
            "top_p": 0.9,
            "repeat_penalty": 1.1,
        }
        try:
            with self._server.stream("POST", "/completion", json=request) as response:
                response.raise_for_status()
                for line in response.iter_lines():
                    if line.startswith("data: "):
                        yield json.loads(line.removeprefix("data: ")).get("content", "")
        except httpx2.HTTPError as error:
            raise JackyError(f"The Orpheus server failed ({type(error).__name__}).") from None

    def _decode(self, frames: Sequence[Sequence[int]], index: int) -> Samples:
        """One frame, decoded between its neighbours so that the joins are smooth."""
        before = min(index, FRAMES_BEHIND)
        window = np.array(frames[index - before : index + 1 + FRAMES_AHEAD], np.int64)
        inputs = {f"audio_codes.{n}": window[:, list(layer)].reshape(1, -1) for n, layer in enumerate(LAYERS)}
        sound: Samples = self._snac.run(None, inputs)[0].ravel()
        return sound[before * FRAME_SAMPLES : (before + 1) * FRAME_SAMPLES]


def _frames(pieces: Iterable[str]) -> Iterator[list[int]]:
    frame: list[int] = []
    unread = ""
    for piece in pieces:
        whole, mark, unread = (unread + piece).rpartition(">")
        for number in re.findall(r"<custom_token_(\d+)>", whole + mark):
            if 0 <= (code := int(number) - 10 - len(frame) * CODEBOOK) < CODEBOOK:
                frame.append(code)
            if len(frame) == FRAME_CODES:
                yield frame
                frame = []
