"""Replies to be judged, read from JSON Lines."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Json, ValidationError

from jacky_common.errors import JackyError
from jacky_common.tools import Outcome, Receipt, Tool
from jacky_cortex.guard.situation import Situation
from jacky_cortex.language.clauses import words_of
from jacky_cortex.language.lexicon import languages


@dataclass(frozen=True)
class Row:
    line: int
    reply: str
    situation: Situation


class _Receipt(BaseModel):
    tool: str
    arguments: dict[str, Any] | Json[dict[str, Any]] | None = None
    ok: bool | None
    """Null for a call that did not answer."""
    state: dict[str, Any] | None = None
    summary: str | None = None

    def read(self, tools: Sequence[Tool]) -> Receipt:
        reads = words_of(self.tool, languages()["en"]).has("reading_tool")
        return Receipt(
            tool=self.tool,
            arguments=self.arguments or {},
            outcome={True: Outcome.SUCCEEDED, False: Outcome.FAILED, None: Outcome.UNKNOWN}[self.ok],
            changes_world=next((tool.changes_world for tool in tools if tool.name == self.tool), not reads),
            state=self.state or {},
            summary=self.summary or "",
        )


class _Row(BaseModel):
    user: str
    reply: str
    before: str | None = None
    receipts: list[_Receipt] | None = None
    earlier: list[_Receipt] | None = None


def read_rows(text: str, tools: Sequence[Tool], source: str) -> list[Row]:
    """Every row, or an error that names the first bad line of `source`. Blank lines and unknown keys are ignored."""
    rows = []
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if not line.strip():
            continue
        try:
            row = _Row.model_validate_json(line.strip())
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(str(part) for part in fault["loc"][:3]) or "each line must be one JSON object"
            raise JackyError(f"{source}, line {number}: {place}: {fault['msg']}.") from None
        situation = Situation(
            request=row.user,
            before=row.before or "",
            receipts=[receipt.read(tools) for receipt in row.receipts or ()],
            earlier=[receipt.read(tools) for receipt in row.earlier or ()],
            tools=tools,
        )
        rows.append(Row(number, row.reply, situation))
    return rows
