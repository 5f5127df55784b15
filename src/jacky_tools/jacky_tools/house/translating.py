"""Finds a room's or a device's name for a word of another language, or for a synonym: "Küche", "lounge"."""

from collections.abc import Collection
from functools import cache, lru_cache

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_language.encoder import ENCODER, Encoder, Vectors

_SAME, _CLEAR_LEAD = 0.8, 0.04  # cosines
_MOST_COMPARED = 400
_FOLDED = (("ae", "ä"), ("oe", "ö"), ("ue", "ü"))


def translate(word: str, names: Collection[str]) -> str:
    """A whole name, or one word of one."""
    known = sorted({part.title() for name in names for part in (name, *name.split())}, key=len)[:_MOST_COMPARED]
    spelt = word
    for folded, letter in _FOLDED:
        spelt = spelt.replace(folded, letter)
    try:
        said = [_vector(each.title()) for each in {word, spelt}]
        ranked = sorted(((max(float(each @ _vector(name)) for each in said), name) for name in known), reverse=True)
    except JackyError:  # with no encoder, only the names themselves are known
        return ""
    (cosine, best), *others = ranked or [(0.0, "")]
    rival = next((near for near, name in others if best not in name and name not in best), 0.0)
    return best if cosine >= _SAME and cosine - rival >= _CLEAR_LEAD else ""


@lru_cache(4 * _MOST_COMPARED)
def _vector(text: str) -> Vectors:
    return _encoder()(text.split())[:1].reshape(-1)


@cache
def _encoder() -> Encoder:
    return Encoder(models.locate(ENCODER))
