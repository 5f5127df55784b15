"""Changes a stream's rate by a whole factor, with a constant delay of about a millisecond.

General resamplers deliver in bursts, which would shift the microphone against what was played.
"""

import numpy as np

from jacky_voice.pcm import Samples, silence

TAPS = 97


class Resampler:
    def __init__(self, source: int, target: int) -> None:
        self._up, self._down = max(target // source, 1), max(source // target, 1)
        cutoff = 0.92 / (self._up * self._down)
        kernel = np.sinc(cutoff * (np.arange(TAPS) - TAPS // 2)) * np.kaiser(TAPS, 7)
        self._kernel = (self._up * kernel / kernel.sum()).astype(np.float32)
        self._past = silence(TAPS - 1)

    def __call__(self, samples: Samples) -> Samples:
        """When the rate falls, the length must be a multiple of the factor."""
        if not (samples.any() or self._past.any()):  # what is played is silence nearly all day
            return silence(len(samples) * self._up // self._down)
        spread = silence(TAPS - 1 + len(samples) * self._up)
        spread[: TAPS - 1] = self._past
        spread[TAPS - 1 :: self._up] = samples
        self._past = spread[1 - TAPS :]
        return np.convolve(spread, self._kernel, "valid")[:: self._down].astype(np.float32)
