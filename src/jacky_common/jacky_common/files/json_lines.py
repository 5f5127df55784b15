"""Rows of a JSON Lines file that a user brings."""

import io
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from jacky_common.errors import JackyError

Row = TypeVar("Row", bound=BaseModel)


def read_lines(text: str, kind: type[Row], source: str) -> list[tuple[int, Row]]:
    """Every row with its line number, or an error that names the first bad line. Blank lines are ignored."""
    rows = []
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        try:
            rows += [(number, kind.model_validate_json(line.strip()))] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(str(part) for part in fault["loc"][:3]) or "each line must be one JSON object"
            raise JackyError(f"{source}, line {number}: {place}: {fault['msg']}.") from None
    return rows
