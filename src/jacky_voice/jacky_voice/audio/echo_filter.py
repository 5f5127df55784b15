"""Learns the path from loudspeaker to microphone, and subtracts what comes over it.

A partitioned-block frequency-domain Kalman filter. It only subtracts and never suppresses, so a user who talks over
Jacky comes through whole; and its step shrinks by itself while they do. It is long enough to need no delay estimate.
"""

import numpy as np
from numpy.typing import NDArray

from jacky_voice.pcm import Samples, level, silence

BLOCK = 256
PARTITIONS = 36
"""Blocks of 16 ms that the devices' delay and the room's ring may take together."""
FIRST_DOUBT = 1.0
"""The variance of each weight while nothing is known."""
WANDER = 0.005
"""The share of its power by which a weight is expected to change in a block: people move, and clocks drift."""
LEAST_WANDER = 1e-7
FOCUS = 0.01
"""The share of the doubt that moves, in a block, to where the weights are strong."""
DRIFT_GAIN = 0.02
MAX_DRIFT = 200e-6 * BLOCK
"""Samples in a block."""
LONG_SILENCE = 120
"""Blocks, after which the drift that was measured no longer tells where the path is."""

Spectra = NDArray[np.complexfloating]
_PITCH = np.linspace(0, np.pi, BLOCK + 1)
_TAPER = np.hanning(BLOCK)


class _Alignment:
    """Finds by cross-correlation how much later the echo comes than the filter expects."""

    LOUD_BLOCKS, MAX_BLOCKS, FINENESS = 8, 60, 16

    def __init__(self) -> None:
        self._cross = np.zeros(BLOCK + 1, complex)
        self._loud = self._blocks = 0

    def lag(self, heard: Samples, expected: Samples) -> float | None:
        """In samples; None until enough has been heard."""
        self._cross += np.fft.rfft(heard * _TAPER, 2 * BLOCK) * np.fft.rfft(expected * _TAPER, 2 * BLOCK).conj()
        self._blocks += 1
        self._loud += level(expected) > max(level(heard) / 2, 0.01)
        if self._loud < self.LOUD_BLOCKS:
            return None if self._blocks < self.MAX_BLOCKS else 0.0
        whitened = self._cross / (np.abs(self._cross) ** 0.7 + 1e-9)
        peak = int(np.fft.fftshift(np.fft.irfft(whitened, 2 * BLOCK * self.FINENESS)).argmax())
        return peak / self.FINENESS - BLOCK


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
        self._drift = 0.0
        self._alignment: _Alignment | None = None

    @property
    def realigning(self) -> bool:
        """It cancels little until it has found how far the path slid during a silence."""
        return self._alignment is not None

    def doubt(self, gain: float) -> None:
        """The path may have changed to another of about this gain: learn quickly again."""
        self._doubt = np.maximum(self._doubt, np.float32(FIRST_DOUBT * gain**2))

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        asleep = self._silent_blocks - PARTITIONS - 1
        self._silent_blocks = 0 if played.any() else self._silent_blocks + 1
        if self._silent_blocks > PARTITIONS + 1:
            return heard
        if asleep > 0 and self._weights.any():
            self._shift(self._drift * asleep)
            self._alignment = _Alignment() if asleep > LONG_SILENCE else self._alignment
        self._spectra[1:] = self._spectra[:-1]
        self._spectra[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        echo = np.fft.irfft((self._spectra * self._weights).sum(axis=0))[BLOCK:]
        left: Samples = (heard - echo).astype(np.float32)
        if not self._alignment:
            self._learn(left)
        elif (lag := self._alignment.lag(heard, echo.astype(np.float32))) is not None:
            self._shift(lag)
            self._alignment = None
        return left

    def _shift(self, samples: float) -> None:
        path = np.fft.rfft(np.fft.irfft(self._weights)[:, :BLOCK].ravel())
        later = np.fft.irfft(path * np.exp(-1j * samples * np.linspace(0, np.pi, len(path))))
        self._weights = np.fft.rfft(later.reshape(-1, BLOCK), 2 * BLOCK).astype(np.complex64)

    def _learn(self, left: Samples) -> None:
        error = np.fft.rfft(np.concatenate([silence(BLOCK), left]))
        self._disturbance = (0.5 * self._disturbance + 0.5 * np.abs(error) ** 2).astype(np.float32)
        power = np.abs(self._spectra) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._disturbance + 1e-6)
        change = step * self._spectra.conj() * error
        strength = np.abs(self._weights) ** 2
        self._follow_drift(change, strength)
        moved = np.fft.irfft((self._weights + change) * np.exp(-1j * self._drift * _PITCH).astype(np.complex64))
        # The other half would be circular convolution.
        self._weights = np.fft.rfft(moved[:, :BLOCK], 2 * BLOCK).astype(np.complex64, copy=False)
        wander = WANDER * strength + LEAST_WANDER
        self._doubt = ((1 - WANDER) * (1 - 0.5 * step * power) * self._doubt + wander).astype(np.float32)
        # Where the weights are strong is where the echo arrives: spend the doubt there, not on the delay before it.
        profile = strength.mean(axis=1, keepdims=True) + 1e-12
        share = self._doubt.sum(axis=0) * profile / profile.sum()
        self._doubt += FOCUS * (share - self._doubt)

    def _follow_drift(self, change: Spectra, strength: Samples) -> None:
        """Two devices have two clocks, so the whole path slides. Corrections that turn every phase one way show it."""
        turn = (change * self._weights.conj()).imag.sum(axis=0)
        slide = -float(turn @ _PITCH) / (float(strength.sum(axis=0) @ _PITCH**2) + 1.0)
        self._drift = min(max(self._drift + DRIFT_GAIN * slide, -MAX_DRIFT), MAX_DRIFT)
