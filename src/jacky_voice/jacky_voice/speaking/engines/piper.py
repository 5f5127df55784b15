"""Piper, cut in two so that a clause starts to sound before most of it is computed.

The first half lays out the whole clause and gives each phoneme's length. The second, the vocoder, has most of the work
and is purely convolutional, so it can run on one stretch at a time and give the same samples.
"""

import json
import re
from collections.abc import Generator, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnx.utils
import soxr
from piper.config import PiperConfig
from piper.phoneme_ids import phonemes_to_ids

from jacky_common.errors import JackyError
from jacky_common.inference import onnx_sessions
from jacky_common.languages.phrases import CODES
from jacky_common.settings import Settings
from jacky_voice.language import language
from jacky_voice.pcm import VOICE_RATE
from jacky_voice.settings import SPEED
from jacky_voice.speaking.phonemes import phonemize
from jacky_voice.speaking.voice import Stop, Take
from jacky_voice.speaking.voices import VoiceChoice, hub_file

DEFAULTS = {code: voice for code in CODES if (voice := language(code).piper)}
FIRST_STRETCH = 28
LONGEST_STRETCH = 160
MARGIN = 14
"""How far the vocoder looks to each side. All three are in frames of about 12 ms."""


def named(name: str) -> VoiceChoice | None:
    if not (parts := re.fullmatch(r"([a-z]{2,3})(_[A-Z]{2})-(\w+)-(x_low|low|medium|high)", name)):
        return None
    code, region, person, quality = parts.groups()
    folder = f"rhasspy/piper-voices/{code}/{code}{region}/{person}/{quality}"
    files = (hub_file(f"piper-{name}", folder, f"{name}{suffix}") for suffix in (".onnx", ".onnx.json"))
    return VoiceChoice("piper", name, code, tuple(files))


def load(choice: VoiceChoice, settings: Settings, *, threads: int, gpu: bool) -> "Piper":
    return Piper(*(file.locate() for file in choice.files), speed=settings[SPEED], threads=threads, gpu=gpu)


class Piper:
    def __init__(self, network: Path, description: Path, *, speed: float, threads: int, gpu: bool) -> None:
        self._config = config = PiperConfig.from_dict(json.loads(description.read_bytes()))
        self._scales = np.array([config.noise_scale, config.length_scale / speed, config.noise_w_scale], np.float32)
        self._planner, self._vocoder = (
            onnx_sessions.session(half, threads=threads, gpu=gpu) for half in _halves(network)
        )

    def speak(self, words: Sequence[str], stop: Stop) -> Generator[Take, None, None]:
        config = self._config
        phonemes = phonemize(words, config.espeak_voice, config.phoneme_id_map)
        ids = np.array([phonemes_to_ids(list(phonemes.symbols), config.phoneme_id_map)], np.int64)
        inputs = {"input": ids, "input_lengths": np.array([ids.size], np.int64), "scales": self._scales}
        if config.num_speakers > 1:
            inputs["sid"] = np.array([config.default_speaker_id], np.int64)
        lengths, plan, *person = self._planner.run(None, inputs, stop.run_options)
        # The ids are a start mark and a pad, and then each phoneme and a pad.
        edges = np.cumsum(lengths) * config.hop_length * VOICE_RATE / config.sample_rate
        ends = [int(edges[2 * end]) for end in phonemes.ends]

        resampler = soxr.ResampleStream(config.sample_rate, VOICE_RATE, 1)
        names = [entry.name for entry in self._vocoder.get_inputs()]
        start, stretch, frames = 0, FIRST_STRETCH, plan.shape[-1]
        while start < frames:
            before = min(start, MARGIN)
            window = plan[..., start - before : start + stretch + MARGIN]
            sound = self._vocoder.run(None, dict(zip(names, [window, *person], strict=True)), stop.run_options)[0]
            kept = sound.ravel()[before * config.hop_length : (before + stretch) * config.hop_length]
            start, stretch = start + stretch, min(2 * stretch, LONGEST_STRETCH)
            yield Take(resampler.resample_chunk(kept, last=start >= frames), ends)


def _halves(network: Path) -> tuple[bytes, bytes]:
    model = onnx.load(network)
    graph = model.graph
    lengths = [node.output[0] for node in graph.node if node.op_type == "Ceil"]
    # The vocoder takes the plan and, in a model with several voices, whose voice it is.
    entries = ("dec.conv_pre.weight", "dec.cond.weight")
    cut = [node.input[0] for weight in entries for node in graph.node if weight in node.input]
    if len(lengths) != 1 or not cut:
        raise JackyError(f"{network.name} is not a Piper voice of a kind that Jacky knows. Set voice to auto.")
    for name in (*lengths, *cut):
        graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * 3))
    parts = onnx.utils.Extractor(model)
    planner = parts.extract_model([entry.name for entry in graph.input], [*lengths, *cut])
    return planner.SerializeToString(), parts.extract_model(cut, [graph.output[0].name]).SerializeToString()
