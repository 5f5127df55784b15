"""Which cached tokens a new prompt can keep."""

from collections.abc import Sequence

SHORTEST_RUN = 16
"""Shorter runs are template boilerplate, which says nothing about where a prompt goes on."""


def shared_start(one: Sequence[int], other: Sequence[int]) -> int:
    pairs = zip(one, other, strict=False)
    return next((i for i, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))


def gap(cached: Sequence[int], wanted: Sequence[int]) -> range | None:
    """The cached tokens to cut out so that what follows them continues `wanted`, as when the window slides."""
    start = shared_start(cached, wanted)
    rest = wanted[start:]
    best, resume = SHORTEST_RUN - 1, None
    for position in range(start + 1, len(cached)) if rest else ():
        if cached[position] == rest[0] and (run := shared_start(cached[position:], rest)) > best:
            best, resume = run, position
    return None if resume is None else range(start, resume)
