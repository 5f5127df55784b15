"""All that a plan may draw on beside the request. It has no fact in it, and no tool's text is read for a wish."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from jacky_common.tools import ONLY_UNDOES, Receipt, Tool
from jacky_common.wordings import Wording
from jacky_cortex.understanding.answers import last_question
from jacky_cortex.understanding.plan import Wish

RECENT = 2
"""Exchanges that "it" reaches back over."""


@dataclass(frozen=True)
class Exchange:
    request: str
    said: str
    receipts: tuple[Receipt, ...] = ()


@dataclass(frozen=True)
class Toolbox:
    known: tuple[Tool, ...] = ()
    """Those on offer, and those that are withheld."""
    withheld: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By name, the reason in each language, if one was given."""
    running: tuple[Receipt, ...] = ()
    """The calls that are under way."""

    @property
    def tools(self) -> tuple[Tool, ...]:
        """Those that a request can wish for."""
        return tuple(tool for tool in self.known if not tool.parameters.get(ONLY_UNDOES))

    @property
    def offered(self) -> tuple[Tool, ...]:
        return tuple(tool for tool in self.tools if tool.name not in self.withheld)

    def get(self, name: str) -> Tool | None:
        return next((tool for tool in self.known if tool.name == name), None)


@dataclass(frozen=True, kw_only=True)
class Context:
    language: str = "en"
    name: str = "Jacky"
    """What the user calls it."""
    exchanges: tuple[Exchange, ...] = ()
    is_answer: bool = False
    """The request may answer a question in the last reply: it comes in time, and nothing was asked since."""
    pending: Wish | None = None
    """The wish that the last reply asked about."""
    wordings: tuple[Wording, ...] = ()

    @property
    def last(self) -> Exchange:
        return self.exchanges[-1] if self.exchanges else Exchange("", "")

    @property
    def own_reply(self) -> str:
        """The last reply, unless a tool worded it, as with a note that is read aloud."""
        return "" if self.last.receipts else self.last.said

    @property
    def question(self) -> str:
        """Jacky's own, if the request may be the answer to it."""
        return last_question(self.own_reply, self.language) if self.is_answer else ""

    @property
    def last_change(self) -> Receipt | None:
        return next((receipt for receipt in reversed(self.last.receipts) if receipt.changes_world), None)

    def calls(self) -> Iterator[Receipt]:
        """The recent ones, newest first."""
        return (receipt for exchange in reversed(self.exchanges[-RECENT:]) for receipt in reversed(exchange.receipts))
