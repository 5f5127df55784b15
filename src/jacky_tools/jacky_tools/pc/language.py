"""Each language's words for the PC tools."""

from collections.abc import Mapping
from functools import cache

from jacky_common.languages.phrases import Table, tables


def languages() -> Mapping[str, Table]:
    return tables("pc")


@cache
def words(*path: str) -> tuple[str, ...]:
    """One comma-separated list, joined over all languages."""
    found: list[str] = []
    for table in languages().values():
        for key in path[:-1]:
            table = table.get(key, {})
        found += filter(None, map(str.strip, table.get(path[-1], "").split(",")))
    return tuple(dict.fromkeys(found))
