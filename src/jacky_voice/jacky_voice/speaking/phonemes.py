"""A clause's phonemes, and where each of its words ends among them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

import numpy as np

from jacky_voice import espeak

_SOUNDLESS = " .,;:!?ˈˌ"


@dataclass(frozen=True)
class Phonemes:
    symbols: str
    ends: Sequence[int]
    """For each word, how many symbols there are up to its end."""


def phonemize(words: Sequence[str], accent: str, known: Container[str]) -> Phonemes:
    """Not for two threads at once: eSpeak's state is global."""
    symbols = "".join(symbol for symbol in _transcribe(" ".join(words), accent) if symbol in known)
    # Spaces among phonemes are no guide: eSpeak joins "for a" and splits "21". So each word is transcribed alone too.
    places = [0] + [place + 1 for place, symbol in enumerate(symbols) if symbol not in _SOUNDLESS]
    together = "".join(symbols[place - 1] for place in places[1:])
    alone = ["".join(s for s in _transcribe(word, accent) if s in known and s not in _SOUNDLESS) for word in words]
    steps = SequenceMatcher(None, "".join(alone), together, autojunk=False).get_opcodes()
    anchors = {0: 0} | {end_alone: end_together for _, _, end_alone, _, end_together in reversed(steps)}
    given, found = zip(*sorted(anchors.items()), strict=True)
    counts = np.interp(list(accumulate(map(len, alone))), given, found)
    return Phonemes(symbols, [places[round(count)] for count in counts])


def _transcribe(text: str, accent: str) -> str:
    return " ".join(sentence.strip() for sentence in espeak.transcribe(text, accent))
