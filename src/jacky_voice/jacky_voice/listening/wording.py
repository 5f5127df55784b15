"""What a transcript's words say about the turn: whether it is one, whether it is over, and whether it is for Jacky."""

import re
from difflib import SequenceMatcher

from jacky_voice.language import Language

NAME_LIKENESS = 0.7
"""Low enough for "Jackie" to call Jacky."""
NAME_REACH = 3
"""A name calls Jacky within this many words of either end of an utterance."""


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
    if " ".join(words) in language.answers | language.hushes:
        return True
    if text.endswith(("...", "…", ",", "-")) or (words and words[-1] in language.dangling and not text.endswith("?")):
        return False
    return None


def calls(text: str, name: str) -> bool:
    words, wanted = plain(text), plain(name)
    runs = [" ".join(words[start : start + len(wanted)]) for start in range(len(words))]
    near_ends = runs[:NAME_REACH] + runs[-NAME_REACH:]
    return any(SequenceMatcher(None, run, " ".join(wanted)).ratio() >= NAME_LIKENESS for run in near_ends)
