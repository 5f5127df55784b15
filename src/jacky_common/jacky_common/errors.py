"""Errors as the user is shown them."""

import traceback
from pathlib import Path


class JackyError(Exception):
    """A fault whose message is one line that names the cause and, where there is one, the cure."""


def whereabouts(error: BaseException) -> str:
    """An unexpected error's kind and place. Its message is left out, since it may quote a conversation."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
