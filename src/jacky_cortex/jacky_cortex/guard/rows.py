"""Replies to be judged, read from JSON Lines."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Json, TypeAdapter, ValidationError

from jacky_common.files.json_lines import read_lines
from jacky_common.tools import Outcome, Receipt, Tool
from jacky_cortex.guard.language.clauses import words_of
from jacky_cortex.guard.language.lexicon import languages
from jacky_cortex.guard.situation import Situation

_TYPES: Mapping[str, TypeAdapter[Any]] = {"integer": TypeAdapter(int), "boolean": TypeAdapter(bool)}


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
        known = next((tool for tool in tools if tool.name == self.tool), None)
        schemas = known.parameters.get("properties", {}) if known else {}
        return Receipt(
            tool=self.tool,
            arguments={key: _typed(value, schemas.get(key, {})) for key, value in (self.arguments or {}).items()},
            outcome={True: Outcome.SUCCEEDED, False: Outcome.FAILED, None: Outcome.UNKNOWN}[self.ok],
            changes_world=known.changes_world if known else not reads,
            state=self.state or {},
            summary=self.summary or "",
        )


class _Row(BaseModel):
    user: str
    reply: str
    before: str | None = None
    receipts: list[_Receipt] | None = None
    earlier: list[_Receipt] | None = None
    notes: list[str] | None = None


def _typed(value: Any, schema: Mapping[str, Any]) -> Any:
    """A number or a switch that was written as text, as the tool would have taken it."""
    with contextlib.suppress(KeyError, ValidationError):
        return _TYPES[schema["type"]].validate_python(value)
    return value


def read_rows(text: str, tools: Sequence[Tool], source: str) -> list[Row]:
    """Every row, or an error that names the first bad line of `source`. Blank lines and unknown keys are ignored."""
    rows = []
    for number, row in read_lines(text, _Row, source):
        situation = Situation(
            request=row.user,
            before=row.before or "",
            receipts=[receipt.read(tools) for receipt in row.receipts or ()],
            earlier=[receipt.read(tools) for receipt in row.earlier or ()],
            tools=tools,
            notes=row.notes or (),
        )
        rows.append(Row(number, row.reply, situation))
    return rows
