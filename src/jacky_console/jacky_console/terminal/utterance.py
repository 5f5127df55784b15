"""Typed or piped words, before they become a message."""

import io
import sys
from collections.abc import Iterator

from jacky_common.errors import JackyError
from jacky_common.text import is_text

MAX_CHARACTERS = 8000  # as in Ask.action


def checked(text: str) -> str:
    """The text, if a ROS string can carry it and the cortex will take it."""
    if len(text) > MAX_CHARACTERS:
        raise JackyError(f"The message is too long: the limit is {MAX_CHARACTERS:,} characters.")
    if not text.strip():
        raise JackyError("The message is empty.")
    if not is_text(text):
        raise JackyError("The message is not UTF-8 text.")
    return text.strip()


def piped_text() -> str:
    return _stdin().read(MAX_CHARACTERS + 2).removesuffix("\n")


def piped_lines() -> Iterator[str]:
    """Each line of standard input as it arrives. Of a line past the limit, only enough is kept to refuse it."""
    stream = _stdin()
    while line := stream.readline(MAX_CHARACTERS + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = stream.readline(1 << 20)


def _stdin() -> io.TextIOWrapper:
    return io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")
