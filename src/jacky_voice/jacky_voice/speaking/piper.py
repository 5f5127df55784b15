"""Piper, cut in two so that a clause starts to sound before most of it is computed.

The first half lays out the whole clause and gives each phoneme's length. The second, the vocoder, has most of the work
and is purely convolutional, so it can run on one stretch at a time and give the same samples.
"""

import json
from collections.abc import Generator, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnx.utils
import soxr
from piper.config import PiperConfig
from piper.phoneme_ids import phonemes_to_ids

from jacky_common.errors import JackyError
from jacky_voice import engines
from jacky_voice.pcm import VOICE_RATE
from jacky_voice.speaking.phonemes import phonemize
from jacky_voice.speaking.voice import Stop, Take

FIRST_STRETCH = 28
LONGEST_STRETCH = 160
MARGIN = 14
"""How far the vocoder looks to each side. All three are in frames of about 12 ms."""


class Piper:
    def __init__(self, network: Path, description: Path, *, speed: float, threads: int, gpu: bool) -> None:
        self._config = config = PiperConfig.from_dict(json.loads(description.read_bytes()))
        self._scales = np.array([config.noise_scale, config.length_scale / speed, config.noise_w_scale], np.float32)
        self._planner, self._vocoder = (engines.session(half, threads=threads, gpu=gpu) for half in _halves(network))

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
