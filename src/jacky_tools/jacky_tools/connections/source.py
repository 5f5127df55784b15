"""What every kind of connection is to the node that offers its tools."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from jacky_common.tools import Call, Receipt, Tool

Announce = Callable[[Receipt], None]
"""Has Jacky say a receipt unasked: the end of a call that was under way. Any thread may call it."""


@dataclass(frozen=True)
class Offer:
    tool: Tool
    digest: str = ""
    """Of a definition that someone else wrote. A permission holds for this very one."""
    asks: bool = False
    """Whether a call waits for a yes, unless the owner has said otherwise."""


class Source(Protocol):
    def offers(self) -> Sequence[Offer]:
        """Connects if need be, so it may wait. Raises `JackyError`."""

    def perform(self, call: Call, seconds: float) -> Receipt: ...

    def running(self) -> Sequence[Receipt]:
        """The calls that are under way. It answers at once."""
        return ()

    def halt(self) -> None:
        """Cancel what is under way, without waiting. Each end is announced."""
        return

    def close(self) -> None:
        """It also cancels what is under way."""
