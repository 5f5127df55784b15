"""The language of a text, among those that have a folder."""

import math
import re
from collections.abc import Sequence
from functools import cache

from wordfreq import get_frequency_dict

from jacky_common.languages.phrases import CODES, DEFAULT, tables
from jacky_language.words import fold

_READ_WORDS = 40
_TELLING_WORDS, _COMMON_SHARE = 4, 0.2
"""Of so many words or more, a language has that share of common ones. Others have a few by chance, such as "a"."""
_UNLISTED = 2e-7
"""Taken for the frequency of a word that is too rare for a language's list."""
_CLEAR_LEAD, _SLIGHT_LEAD = 1.0, 0.5  # in powers of ten
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def language_of(*texts: str) -> str:
    """The code for the first text that shows a language: by its common words, all words' frequencies, or letters."""
    for text in texts:
        if code := by_common_words(text) or _likeliest(text, CODES) or _by_letters(text):
            return code
    return DEFAULT


def by_common_words(text: str) -> str:
    """The code of the language with the most of its common words in the text; empty if none leads."""
    words = _WORD.findall(fold(text))
    votes = {code: sum(map(_common(code).__contains__, words)) for code in CODES}
    leaders = [code for code in votes if votes[code] == max(votes.values()) > 0]
    return _likeliest(text, leaders) if leaders[1:] else "".join(leaders)


def is_foreign(text: str, code: str) -> bool:
    """Whether it is in another language, also one that has no folder."""
    words = _WORD.findall(fold(text))
    is_bare = len(words) >= _TELLING_WORDS and sum(map(_common(code).__contains__, words)) < _COMMON_SHARE * len(words)
    return is_bare or by_common_words(text) not in (code, "")


@cache
def _common(code: str) -> frozenset[str]:
    return frozenset(fold(tables("text")[code]["words"]["common"]).split())


def _likeliest(text: str, codes: Sequence[str]) -> str:
    """Names count last, or "Müller lives in München" would be German. Empty if no language leads."""
    words = _WORD.findall(text.replace("’", "'"))[:_READ_WORDS]
    for counted, lead in ((list(filter(str.islower, words)), _CLEAR_LEAD), (words, _SLIGHT_LEAD)):
        (best, code), (second, _), *_ = sorted(((_likelihood(counted, code), code) for code in codes), reverse=True)
        if best - second >= lead:
            return code
    return ""


def _by_letters(text: str) -> str:
    """For a word that is too rare for any list."""
    found = [code for code, table in tables("text").items() if not set(table["letters"]).isdisjoint(text.lower())]
    return "" if found[1:] else "".join(found)


def _likelihood(words: Sequence[str], code: str) -> float:
    frequencies = get_frequency_dict(code, "small")
    return sum(math.log10(frequencies.get(word.casefold(), _UNLISTED)) for word in words)
