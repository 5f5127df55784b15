"""Whether a file that the user names may be written over."""

from collections.abc import Callable
from pathlib import Path

from jacky_common.errors import JackyError


def refuse_loss(
    file: Path, *, is_own: Callable[[Path], bool] = lambda _: False, cure: str = "Delete it, or choose another name."
) -> None:
    """A file with content stays, unless `is_own` knows it for an earlier output of the same command."""
    try:
        if file.is_file() and file.stat().st_size and not is_own(file):
            raise JackyError(f"{file} exists already, and what it holds would be lost. {cure}")
    except OSError as error:
        raise JackyError(f"{file} cannot be written: {error.strerror}.") from None
