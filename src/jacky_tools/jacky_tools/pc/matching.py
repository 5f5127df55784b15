"""Finds the app, note or timer that someone means by a loose name."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from jacky_tools.pc.language import words

T = TypeVar("T")
Words = tuple[str, ...]

_MISHEARD = 0.82  # "calculater" is 0.9 like "calculator"; "note 1" and "note 2" are kept apart by their digits


def key(name: str) -> Words:
    """The words that tell a name from others: no case, accents, or fillers like "the" and "app"."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    fillers = words("names", "fillers")
    endings = "|".join(filler for filler in fillers if len(filler) > 4)  # German joins them on: "Nudeltimer"
    found = (word for word in re.findall(r"[^\W_]+", plain) if word not in fillers)
    return tuple(re.sub(rf"(?<=\w{{3}})(?:{endings})$", "", word) for word in found)


def matches(wanted: str, candidates: Iterable[T], names: Callable[[T], Sequence[str]]) -> list[T]:
    """All that fit in the strictest way in which any fits. Of a candidate's `names`, the first is its own."""
    candidates = list(candidates)
    if same := [c for c in candidates if names(c)[0].casefold() == wanted.strip().casefold()]:
        return [c for c in same if names(c)[0] == wanted.strip()] or same
    if not (asked := key(wanted)):
        return []
    keyed = [(candidate, [key(name) for name in names(candidate)]) for candidate in candidates]
    for fits in (_is_own_name, _is_any_name, _is_part, _has_own_name, _sounds_like):
        if found := [candidate for candidate, known in keyed if fits(asked, known)]:
            return found
    return []


def _is_own_name(asked: Words, known: list[Words]) -> bool:
    return "".join(asked) == "".join(known[0])


def _is_any_name(asked: Words, known: list[Words]) -> bool:
    return "".join(asked) in map("".join, known)


def _is_part(asked: Words, known: list[Words]) -> bool:
    return set(asked) <= set().union(*known)


def _has_own_name(asked: Words, known: list[Words]) -> bool:
    return bool(known[0]) and set(known[0]) <= set(asked)


def _sounds_like(asked: Words, known: list[Words]) -> bool:
    text = "".join(asked)
    return any(
        re.findall(r"\d+", text) == re.findall(r"\d+", name) and SequenceMatcher(None, text, name).ratio() >= _MISHEARD
        for name in map("".join, known)
    )
