"""Reads a file that a user names."""

import sys
from pathlib import Path

from jacky_common.errors import JackyError


def read_bytes(name: str | Path, *, megabytes: int) -> bytes:
    """`-` is standard input. Input past the limit is refused without being read to its end."""
    limit = megabytes * 1_000_000
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise JackyError(f"{name} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise JackyError(f"{name} is larger than the limit of {megabytes} MB.")
    return data


def read_text(name: str | Path, *, megabytes: int) -> str:
    try:
        return read_bytes(name, megabytes=megabytes).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise JackyError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
