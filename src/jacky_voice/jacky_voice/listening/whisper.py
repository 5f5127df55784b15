"""Whisper, tuned for one short utterance at a time."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from jacky_common.errors import JackyError
from jacky_common.inference.onnx_sessions import GPU_CURE
from jacky_voice.pcm import FRAME, MIC_RATE, Samples

FULL_WINDOW = 30
SHORT_WINDOW = 15
SHORTER_WINDOWS = {"whisper-base": 10}
"""Seconds. Whisper was trained on 30, and costs in proportion. With too few it repeats itself, as tiny does at 10."""
WINDOW_SLACK = 3
TOKENS_PER_SECOND = 10
"""More than anyone says: a result this long has looped."""
NO_SPEECH, UNSURE, GUESSWORK = 0.6, -1.0, -1.6
"""The first is a probability; the others are mean log-probabilities of a token."""
BEAM = 3
"""It costs about 20 ms more than greedy decoding and mends many of its errors; a wider one mends no more."""
MAX_HINT_TOKENS = 100


class Whisper:
    def __init__(self, folder: Path, *, language: str, threads: int, gpu: bool) -> None:
        if gpu and not ctranslate2.get_cuda_device_count():
            raise JackyError(f"Whisper would run on the CPU: CTranslate2 finds no CUDA device. {GPU_CURE}")
        self._model = WhisperModel(
            str(folder),
            device="cuda" if gpu else "cpu",
            compute_type="int8_float16" if gpu else "int8",
            cpu_threads=threads,
            local_files_only=True,
        )
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, True, "transcribe", language)
        self._shortest_window = FULL_WINDOW if gpu else SHORTER_WINDOWS.get(folder.name, SHORT_WINDOW)

    def transcribe(self, speech: Samples, hints: str = "", wanted: Callable[[], bool] = lambda: True) -> str:
        """Empty for what is not speech, or once the result is no longer `wanted`. `hints` are names to expect."""
        return " ".join(filter(None, (self._part(part, hints, wanted) for part in _parts(speech))))

    def _part(self, speech: Samples, hints: str, wanted: Callable[[], bool]) -> str:
        seconds, tokenizer = len(speech) / MIC_RATE, self._tokenizer
        hinted = [tokenizer.sot_prev, *tokenizer.encode(f" {hints}")[:MAX_HINT_TOKENS]] if hints else []
        prompt = [*hinted, *tokenizer.sot_sequence, tokenizer.no_timestamps]
        most_tokens = min(6 + math.ceil(TOKENS_PER_SECOND * seconds), 220)
        short = min(max(math.ceil(seconds) + WINDOW_SLACK, self._shortest_window), FULL_WINDOW)
        for window in sorted({short, FULL_WINDOW}):
            padded = np.pad(speech, (0, window * MIC_RATE - len(speech)))
            encoded = self._model.encode(self._model.feature_extractor(padded, padding=0))
            if not wanted():
                break
            result = self._model.model.generate(
                encoded,
                [prompt],
                beam_size=BEAM,
                max_length=2 * max(most_tokens, len(prompt)),  # CTranslate2 keeps half of it for the prompt
                return_scores=True,
                return_no_speech_prob=True,
            )[0]
            tokens, score = result.sequences_ids[0], result.scores[0]
            if score < (UNSURE if result.no_speech_prob > NO_SPEECH else GUESSWORK):
                break
            if len(tokens) < most_tokens and (window == FULL_WINDOW or not _repeats(tokens)):
                return str(tokenizer.decode(tokens).strip())
        return ""


def _repeats(tokens: list[int]) -> bool:
    triples = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
    return len(set(triples)) < 0.85 * len(triples)


def _parts(speech: Samples) -> Iterator[Samples]:
    """Stretches that fit Whisper's window, broken at the quietest moment of each one's second half."""
    half = FULL_WINDOW * MIC_RATE // 2 // FRAME
    while len(speech) > FULL_WINDOW * MIC_RATE:
        loudness = np.abs(speech[half * FRAME : 2 * half * FRAME]).reshape(-1, FRAME).sum(axis=1)
        cut = (half + int(np.convolve(loudness, np.ones(5), "valid").argmin()) + 2) * FRAME
        yield speech[:cut]
        speech = speech[cut:]
    yield speech
