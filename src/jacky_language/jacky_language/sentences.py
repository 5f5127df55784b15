"""Where sentences end."""

import sentencex


def sentences(text: str, language: str) -> list[str]:
    """Each is a literal part of the text. A line break ends one too."""
    parts = (part.strip() for line in text.splitlines() for part in sentencex.segment(language, line))
    return [part for part in parts if part and part in text]
