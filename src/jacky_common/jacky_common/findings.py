"""One line of `jacky doctor`."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    subject: str
    level: Literal["ok", "warning", "error"]
    """A warning means that Jacky works on without this."""
    detail: str
    cure: str = ""
