"""Where sentences end, and which of them ask."""

import re

import sentencex

from jacky_common.languages.phrases import tables

_UNMARKED_WORDS = 12
"""A longer run with no mark tells something too."""


def sentences(text: str, language: str) -> list[str]:
    """Each is a literal part of the text. A line break ends one too."""
    parts = (part.strip() for line in text.splitlines() for part in sentencex.segment(language, line))
    return [part for part in parts if part and part in text]


def asks(sentence: str) -> bool:
    """By its last mark, or where it has none by a "¿" or its first words."""
    if (sentence := sentence.strip().replace("’", "'")).endswith(("?", ".", "!")):
        return sentence.endswith("?")
    if "¿" in sentence:
        return True
    openings = "|".join(lexicon["question"] for lexicon in tables("text").values())
    return len(sentence.split()) <= _UNMARKED_WORDS and bool(re.match(rf"(?:{openings}) \S+ ", sentence, re.IGNORECASE))
