"""Which languages there are, and the files in their `phrases/`: what Jacky says, and the exact words that it reads."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT = "en"
CODES = tuple(sorted((each.parent.name for each in FOLDER.glob("*/phrases")), key=lambda code: (code != DEFAULT, code)))

Table = Mapping[str, Any]


@cache
def tables(part: str) -> Mapping[str, Table]:
    """Every language's file of this name, by code. The default comes first, and so wins a tie."""
    return {code: tomllib.loads((FOLDER / code / "phrases" / f"{part}.toml").read_text("utf-8")) for code in CODES}


def table(part: str, code: str) -> Table:
    """The default's, for a code that has no folder."""
    return tables(part)[code if code in CODES else DEFAULT]
