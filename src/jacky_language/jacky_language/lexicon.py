"""Each language's short lists of exact words: one file a language in `languages/`, named by its code."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

DEFAULT = "en"


@cache
def lexicons() -> Mapping[str, Mapping[str, Any]]:
    """By code, the default first."""
    files = sorted(Path(__file__).with_name("languages").glob("*.toml"), key=lambda file: (file.stem != DEFAULT, file))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}
