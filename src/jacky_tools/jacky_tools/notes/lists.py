"""A note as a list: its items are its lines, or the parts of a line such as "milk, eggs and bread"."""

import re
from collections.abc import Sequence

from jacky_tools.pc.language import words
from jacky_tools.pc.matching import matches

_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+(?:\[.\]\s*)?")


def items_of(text: str) -> list[str]:
    joints = "|".join(words("phrases", "and"))
    return [item.strip() for item in re.split(rf"[,;\n]\s*(?:(?:{joints})\s)?|\s(?:{joints})\s", text) if item.strip()]


def fitting(wanted: str, text: str) -> list[str]:
    """The items of a list that some words may mean. A whole line comes before its parts: "mac and cheese"."""
    lines = [_BULLET.sub("", line).strip() for line in text.splitlines() if line.strip()]
    parts = [part for line in lines for part in items_of(line)]
    candidates = dict.fromkeys(lines if len(items_of(wanted)) > 1 else parts)
    found = matches(wanted, candidates, lambda item: (item, item.removesuffix("s"), f"{item}s"))
    return [item for item in found if len(items_of(item)) == len(items_of(wanted))]


def without(text: str, gone: Sequence[str]) -> str:
    """The other lines stay as they were written."""
    kept = []
    for line in text.splitlines():
        bare = _BULLET.sub("", line).strip()
        left = [] if bare in gone else [item for item in items_of(bare) if item not in gone]
        if left == items_of(bare):
            kept.append(line)
        elif left:
            kept.append(line[: line.index(bare)] + ", ".join(left))
    return "\n".join(kept).strip()
