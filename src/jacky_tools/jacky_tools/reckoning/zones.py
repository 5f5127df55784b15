"""The places that the time zone database names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo, available_timezones


@cache
def places() -> Mapping[str, Sequence[ZoneInfo]]:
    """Its cities and countries, in English, each with its zones."""
    countries = {row[0]: row[1] for row in _rows("iso3166.tab")}
    found: defaultdict[str, list[ZoneInfo]] = defaultdict(list)
    for code, _, zone, *_ in _rows("zone.tab"):
        found[countries[code]].append(ZoneInfo(zone))
    for zone in sorted(available_timezones()):
        found.setdefault(zone.rpartition("/")[2].replace("_", " "), [ZoneInfo(zone)])
    return dict(found)


def _rows(table: str) -> Iterator[list[str]]:
    text = resources.files("tzdata.zoneinfo").joinpath(table).read_text(encoding="utf-8")
    return (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
