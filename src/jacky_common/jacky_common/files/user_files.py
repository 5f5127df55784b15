"""Reads a file that a user names or edits."""

import io
import sys
from pathlib import Path

from jacky_common.errors import JackyError


def read_bytes(name: str | Path, *, megabytes: int, called: str = "") -> bytes:
    """`-` is standard input. Input past the limit is refused without being read to its end."""
    limit = megabytes * 1_000_000
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise JackyError(f"{called or name} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise JackyError(f"{called or name} is larger than the limit of {megabytes} MB.")
    return data


def read_text(name: str | Path, *, megabytes: int, called: str = "") -> str:
    """Without a byte order mark, and with every line end a newline. A refusal says `called` in place of the name."""
    try:
        return io.TextIOWrapper(io.BytesIO(read_bytes(name, megabytes=megabytes, called=called)), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise JackyError(f"{called or name} is not UTF-8 text. Save it as UTF-8.") from None
