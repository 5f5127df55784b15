"""What every voice offers."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Protocol

import onnxruntime

from jacky_voice.pcm import Samples


@dataclass(frozen=True)
class Take:
    """The next stretch of a clause, at `VOICE_RATE`."""

    samples: Samples
    ends: Sequence[int]
    """Where each of the clause's words ends, in samples from its start. A later take's figures replace these."""


class Stop:
    """Ends a synthesis from another thread, even in the middle of a network's run."""

    def __init__(self) -> None:
        self.run_options = onnxruntime.RunOptions()

    def set(self) -> None:
        self.run_options.terminate = True

    def is_set(self) -> bool:
        return bool(self.run_options.terminate)


class Voice(Protocol):
    def speak(self, words: Sequence[str], stop: Stop) -> Generator[Take, None, None]:
        """One clause of speakable words. Once `stop` is set it may raise anything."""
