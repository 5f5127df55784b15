"""Each language's words for the PC tools: one TOML file a language, named by its code."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any


@cache
def languages() -> Mapping[str, Mapping[str, Any]]:
    files = sorted(
        Path(__file__).with_name("languages").glob("*.toml"), key=lambda file: (file.stem != "en", file.stem)
    )
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


@cache
def words(*path: str) -> tuple[str, ...]:
    """One comma-separated list, joined over all languages."""
    found: list[str] = []
    for table in languages().values():
        for key in path[:-1]:
            table = table.get(key, {})
        found += filter(None, map(str.strip, table.get(path[-1], "").split(",")))
    return tuple(dict.fromkeys(found))
