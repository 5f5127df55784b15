"""Learns the path from loudspeaker to microphone, and subtracts what comes over it.

A partitioned-block frequency-domain Kalman filter. It only subtracts and never suppresses, so a user who talks over
Jacky comes through whole; and its step shrinks by itself while they do. It is long enough to need no delay estimate.
"""

import numpy as np

from jacky_voice.pcm import Samples, silence

BLOCK = 256
PARTITIONS = 36
"""Blocks of 16 ms that the devices' delay and the room's ring may take together."""
FIRST_DOUBT = 0.1
"""The variance of each weight while nothing is known."""
WANDER = 0.01
"""The share of its power by which a weight is expected to change in a block: people move, and clocks drift."""
LEAST_WANDER = 1e-7


class EchoFilter:
    def __init__(self) -> None:
        shape = (PARTITIONS, BLOCK + 1)
        self._spectra = np.zeros(shape, np.complex64)
        """Of what was played, newest first."""
        self._weights = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, FIRST_DOUBT, np.float32)
        self._disturbance = silence(BLOCK + 1)
        self._previous = silence(BLOCK)
        self._silent_blocks = PARTITIONS + 1

    def doubt(self) -> None:
        """The path may have changed: learn quickly again."""
        self._doubt = np.maximum(self._doubt, np.float32(FIRST_DOUBT))

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        self._silent_blocks = 0 if played.any() else self._silent_blocks + 1
        if self._silent_blocks > PARTITIONS + 1:
            return heard
        self._spectra[1:] = self._spectra[:-1]
        self._spectra[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        echo = np.fft.irfft((self._spectra * self._weights).sum(axis=0))[BLOCK:]
        left: Samples = (heard - echo).astype(np.float32)
        self._learn(left)
        return left

    def _learn(self, left: Samples) -> None:
        error = np.fft.rfft(np.concatenate([silence(BLOCK), left]))
        self._disturbance = (0.5 * self._disturbance + 0.5 * np.abs(error) ** 2).astype(np.float32)
        power = np.abs(self._spectra) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._disturbance + 1e-6)
        change = np.fft.irfft(step * self._spectra.conj() * error)
        self._weights += np.fft.rfft(change[:, :BLOCK], 2 * BLOCK)  # the other half would be circular convolution
        wander = WANDER * np.abs(self._weights) ** 2 + LEAST_WANDER
        self._doubt = ((1 - WANDER) * (1 - 0.5 * step * power) * self._doubt + wander).astype(np.float32)
