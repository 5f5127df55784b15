"""What a transcript's words say about the turn: whether it is one, and whether it is over."""

import re

from jacky_language.words import is_stop
from jacky_voice.language import Language


def plain(text: str) -> list[str]:
    """The words, without case, punctuation, or Whisper's notes such as "[Music]"."""
    spoken = re.sub(r"\[.*?\]|\(.*?\)|\*.*?\*", " ", text.lower().replace("’", "'"))
    return re.findall(r"\w+(?:'\w+)?", spoken)


def gist(text: str, language: Language) -> str:
    """The words that mean something; empty for a noise, a filler, or a subtitle credit."""
    words = plain(text)
    if " ".join(words).startswith(language.credits):
        return ""
    return " ".join(word for word in words if word not in language.fillers)


def finished(text: str, language: Language) -> bool | None:
    """None where the words do not tell."""
    words = plain(text)
    if " ".join(words) in language.answers or hushes(text, language):
        return True
    if text.endswith(("...", "…", ",", "-")) or (words and words[-1] in language.dangling and not text.endswith("?")):
        return False
    return None


def hushes(text: str, language: Language) -> bool:
    return is_stop(gist(text, language))
