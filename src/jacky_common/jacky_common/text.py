"""Strings that are no text: Python keeps a byte that is not UTF-8 as half a surrogate pair."""

import re


def is_text(text: str) -> bool:
    """Whether a ROS string can carry it. One ends at a NUL, too."""
    return not re.search("[\0\ud800-\udfff]", text)


def scrubbed(text: str) -> str:
    """With a question mark for each half pair, at which a compiled library would raise."""
    return text.encode(errors="replace").decode()
