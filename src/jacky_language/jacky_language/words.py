"""A text's words, each in one spelling."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from jacky_common.languages.phrases import tables

_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}) | str.maketrans("áéíóú", "aeiou")
_PLAIN = _LETTERS | str.maketrans("’‘`", "'''")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+(?:[-'’.,:/@?=&#~+_]+(?:[^\W_]|[\u0300-\u036f])+)*|%")


@dataclass(frozen=True)
class Word:
    text: str
    """Folded."""
    start: int
    end: int


def fold(text: str) -> str:
    """One spelling for what people type in several ways."""
    return unicodedata.normalize("NFKC", text).lower().translate(_PLAIN)


def plain_letters(pattern: str) -> str:
    """`fold` for a regular expression, whose case counts."""
    return pattern.translate(_LETTERS)


def words(text: str) -> list[Word]:
    """An address, a decimal and "don't" are one word each."""
    return [Word(fold(match[0]), *match.span()) for match in _WORD.finditer(text)]


def plain(text: str) -> str:
    """The folded words alone, one space apart."""
    return " ".join(word.text for word in words(text))


@cache
def listed(name: str) -> frozenset[str]:
    """One of the lists in `[words]`, folded, and joined over all languages."""
    entries = (entry for lexicon in tables("text").values() for entry in lexicon["words"][name].split())
    return frozenset(fold(entry).replace("_", " ") for entry in entries)


def is_stop(text: str) -> bool:
    """Whether it is "Stop" or the like, however often and however politely, and nothing else."""
    stop = "|".join(sorted(listed("stop"), key=len, reverse=True))
    said = " ".join(word for word in plain(text[:200].replace(",", " ")).split() if word not in listed("courtesy"))
    return len(text) <= 200 and bool(re.fullmatch(rf"(?:{stop})(?: (?:{stop}))*", said))
