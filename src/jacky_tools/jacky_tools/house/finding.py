"""Which devices some words name. Each word must be accounted for, so "the attic light" is never another room's."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache

from jacky_language.words import plain
from jacky_tools.connections.wording import tables
from jacky_tools.house.devices import Device

Translate = Callable[[str, Collection[str]], str]
"""Of the known names, the one that a word means; empty if none clearly does."""

_MISHEARD = 0.84
_LINKS = ("", "n", "en", "s", "e")  # between the parts of a compound, or as a plural's ending


@dataclass(frozen=True)
class Found:
    devices: Sequence[Device]
    together: bool = True
    """They are all meant. Otherwise one of them is."""
    everywhere: bool = False
    """Only their kind was named, and no room."""


def find(wanted: str, devices: Sequence[Device], usual: Sequence[str], translate: Translate) -> Found:
    """`usual` are the kinds that the wish is about where the words name none, the likeliest first."""
    vocabulary = {word for device in devices for word in _words(device.names + device.rooms)} | _kinds().keys()
    names = {name for device in devices for name in device.names + device.rooms}
    said = [word for word in _split(wanted) if word in vocabulary or word not in _listed("all")]
    asked = {known for word in said for known in _known(word, vocabulary, names, translate)}
    nouns, rest, is_all = asked & _kinds().keys(), asked - _kinds().keys(), len(said) < len(_split(wanted))
    fitting = [each for each in devices if rest <= _words(each.names + each.rooms) and _is_a(each, nouns)]
    is_by_room = bool(rest) and any(rest <= _words(each.rooms) for each in fitting)
    if not (is_all or is_by_room) and (exact := [each for each in fitting if _is_called(each, asked)]):
        return Found(_preferring(exact, usual), together=False)
    is_by_kind = is_by_room or not rest
    if is_by_kind and not nouns and (usual or not rest):
        fitting = [each for each in fitting if not each.kinds.isdisjoint(usual)]
    kinds = {kind for noun in nouns for kind in _kinds()[noun]}
    fitting = _preferring([each for each in fitting if each.kinds & kinds] or fitting, usual)
    if not is_all:  # "the lamp" is not all of a room's lights
        fitting = [each for each in fitting if (nouns - _whole_kinds()) & _words(each.names)] or fitting
    are_alike = len({each.domain for each in fitting}) == 1
    return Found(fitting, together=is_all or (is_by_kind and are_alike), everywhere=not (rest or is_all))


def _is_a(device: Device, nouns: Collection[str]) -> bool:
    """By its kind or by its name: a switch may be called "Fairy Lights"."""
    kinds = device.kinds.union(*(_kinds().get(word, ()) for word in _words(device.names)))
    return all(_kinds()[noun] & kinds for noun in nouns)


def _is_called(device: Device, asked: set[str]) -> bool:
    """By one of its whole names, with or without its room."""
    return any(own and own <= asked <= own | _words(device.rooms) for own in (_words((n,)) for n in device.names))


def _preferring(devices: list[Device], kinds: Sequence[str]) -> list[Device]:
    return next(filter(None, ([each for each in devices if kind in each.kinds] for kind in kinds)), devices)


def _known(word: str, vocabulary: Collection[str], names: Collection[str], translate: Translate) -> list[str]:
    """The known words that one stands for: itself, its parts, what it was misheard for, or its translation."""

    def stem(part: str) -> str:
        return next((part.removesuffix(link) for link in _LINKS if part.removesuffix(link) in vocabulary), "")

    if found := stem(word) or next((name for name in names if "".join(plain(name).split()) == word), ""):
        return _split(found)
    cuts = [cut for cut in range(3, len(word) - 2) if word[cut:] in vocabulary]
    for cut in cuts:
        if first := stem(word[:cut]) or translate(word[:cut], names):
            return [*_split(first), word[cut:]]
    alike = get_close_matches(word, list(vocabulary), 1, _MISHEARD) if word.isalpha() else []
    meant = _split("".join(alike) or translate(word, names))
    is_vaguer = cuts and _kinds().keys() >= set(meant)  # "Kellerlicht" is not just any light
    return meant if meant and not is_vaguer else [word]


def _split(text: str) -> list[str]:
    words = plain(text.replace("-", " ").replace("_", " ").replace("'", " ")).split()
    return [word for word in words if word not in _listed("fillers")]


@lru_cache(10_000)
def _words(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for name in names for word in _split(name))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(word for table in tables().values() for word in plain(table["naming"][name]).split())


@cache
def _whole_kinds() -> frozenset[str]:
    lines = (line for table in tables().values() for line in table["kinds"].values())
    return frozenset(word for line in lines for word in plain(line.partition("|")[0]).split())


@cache
def _kinds() -> dict[str, set[str]]:
    """By noun."""
    found: dict[str, set[str]] = {}
    for table in tables().values():
        for kind, line in table["kinds"].items():
            for word in plain(line).split():
                found.setdefault(word, set()).add(kind)
    return found
