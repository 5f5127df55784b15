"""The language of a text, among those that have a lexicon."""

import re
from functools import cache

import lingua

from jacky_common.languages.phrases import CODES, DEFAULT, tables
from jacky_language.words import fold

_READ_CHARACTERS = 200  # by the detector
_TELLING_WORDS, _COMMON_SHARE = 4, 0.2
"""Of so many words or more, a language has that share of common ones. Others have a few by chance, such as "a"."""
_CLEAR_LEAD = 0.15


def language_of(*texts: str) -> str:
    """The code for the first text that shows a language.

    Common words decide before letters do, and names count last: a detector takes "Müller lives in München" for German.
    """
    for text in texts:
        if code := by_common_words(text) or _by_letters(_without_names(text)):
            return code
    return DEFAULT


def by_common_words(text: str) -> str:
    """The code of the language with the most of its common words in the text; empty if none leads."""
    words = _words(text)
    votes = {code: sum(map(_common(code).__contains__, words)) for code in CODES}
    leaders = [code for code in votes if votes[code] == max(votes.values())]
    return leaders[0] if len(leaders) == 1 else ""


def is_foreign(text: str, code: str) -> bool:
    """Whether it is in another language, also one that has no lexicon."""
    words = _words(text)
    is_bare = len(words) >= _TELLING_WORDS and sum(map(_common(code).__contains__, words)) < _COMMON_SHARE * len(words)
    return is_bare or by_common_words(text) not in (code, "")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?", fold(text))


@cache
def _common(code: str) -> frozenset[str]:
    return frozenset(fold(tables("text")[code]["words"]["common"]).split())


def _without_names(text: str) -> str:
    start = text[:_READ_CHARACTERS]
    return " ".join(filter(str.islower, start.split())) or start


def _by_letters(text: str) -> str:
    found = _detector().detect_language_of(text.encode(errors="replace").decode())
    return found.iso_code_639_1.name.lower() if found else ""


@cache
def _detector() -> lingua.LanguageDetector:
    codes = map(lingua.IsoCode639_1.from_str, CODES)
    builder = lingua.LanguageDetectorBuilder.from_iso_codes_639_1(*codes)
    return builder.with_minimum_relative_distance(_CLEAR_LEAD).build()
