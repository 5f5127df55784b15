"""The one eSpeak of a process. Its state is global, so it is not for two threads at once."""

from functools import cache

from piper.phonemize_espeak import EspeakPhonemizer


def transcribe(text: str, accent: str) -> list[str]:
    """The phonemes of each sentence."""
    return ["".join(sentence) for sentence in _started().phonemize(accent, text)]


@cache
def _started() -> EspeakPhonemizer:
    """A second start frees the table of phonemes, which eSpeak goes on reading until it crashes."""
    return EspeakPhonemizer()
