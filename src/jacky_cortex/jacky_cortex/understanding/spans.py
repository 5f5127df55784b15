"""The words of a request that are a name, a label or a dictated text."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from jacky_common.languages.phrases import tables
from jacky_cortex.understanding.reading import READ_WORDS, Reading
from jacky_language.encoder import Vectors
from jacky_language.words import listed, plain, words

BELONGS = 0.4
"""The tag from which a word counts as part of a value."""
QUOTED = re.compile(r'"([^"]+)"|[“„«]([^“”»]+)[”“»]')
COLON = re.compile(r":\s")

_SHARPNESS = 12.0
_CHOICES = 6
_ADDRESS = re.compile(r"(?<![\w-])(?:\w+://\S+|localhost\S*|[\w-]+(?:\.[\w-]+)+\S*)")


def spans(reading: Reading, tags: Vectors) -> list[tuple[str, float]]:
    """The likeliest runs of words, each with its chance."""
    sums = np.concatenate([[0], np.cumsum(tags - BELONGS)])
    runs = sorted(combinations(range(len(sums)), 2), key=lambda run: sums[run[0]] - sums[run[1]])[:_CHOICES]
    worth = np.array([sums[end] - sums[start] for start, end in runs])
    powers = np.exp(_SHARPNESS * (worth - worth[0]))
    found: dict[str, float] = {}
    for (start, end), power in zip(runs, powers / powers.sum(), strict=True):
        is_joined = end - start > 1 and reading.words[start].text in listed("joint")  # "Oh and eggs, put those on too"
        text = _whole(reading, start + is_joined, end)
        found[text] = found.get(text, 0) + float(power)
    return list(found.items())


def literal(value: str, text: str) -> str:
    """A value as it stands in the text, whatever case and marks it was given in; empty if it is not there."""
    wanted, said = plain(value).split(), words(text)
    for at in range(len(said) - len(wanted) + 1) if wanted else ():
        if all(said[at + offset].text == word for offset, word in enumerate(wanted)):
            return text[said[at].start : said[at + len(wanted) - 1].end]
    return ""


def named(names: Sequence[str], text: str) -> list[str]:
    """The names in a text: one, or a list such as "Firefox and Spotify". None if other words stand between them."""
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    spoken = plain(text)
    found = list(re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", spoken))
    between = {word for one, other in pairwise(found) for word in spoken[one.end() : other.start()].split()}
    links = {word for joint in listed("joint") for word in joint.split()}
    is_list = between <= (links | listed("common")) - listed("negation") and not between.isdisjoint(links)
    return list(dict.fromkeys(literal(name[0], text) for name in found)) if len(found) < 2 or is_list else []


def addresses(text: str) -> list[str]:
    for lexicon in tables("text").values():
        text = re.sub(rf" {lexicon['dot']} ", ".", text, flags=re.IGNORECASE)
    found = (address.rstrip(".,;:!?\"')”") for address in _ADDRESS.findall(text))
    is_whole = re.compile(r"\w+://|localhost|[\d.]+(?![\w-])").match  # a local server has no certificate
    return [address if is_whole(address) else f"https://{address}" for address in found]


def _whole(reading: Reading, start: int, end: int) -> str:
    """What is in quotation marks, after a colon, or longer than what was read, is taken to its end."""
    text, first, last = reading.text, reading.words[start].start, reading.words[end - 1].end
    for quoted in QUOTED.finditer(text):
        if quoted.start() < first < quoted.end():
            return quoted[1] or quoted[2]
    colon = COLON.search(text)
    if colon and last > colon.end() and not QUOTED.search(text):
        return text[colon.end() :].strip().removesuffix(".")
    if end >= READ_WORDS - 2 and len(reading.words) == READ_WORDS:
        return text[first:].strip()
    return text[first:last]
