"""The one tokeniser behind every keyword search."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer
from wordfreq import zipf_frequency

from jacky_memory.language.lexicon import language_of, languages, named, words_of

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_VOWEL_SIGNS = "\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0dff"  # `\w` would cut words apart at these
_WORD = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[{_VOWEL_SIGNS}])+)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def keywords(text: str) -> list[str]:
    """Stems without stop words. Scripts that have no spaces yield single characters and pairs."""
    text = unicodedata.normalize("NFKC", text).lower()
    stop_words = language_of(text).stop_words
    found: list[str] = []
    for run, word in _WORD.findall(text):
        if run:
            found += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
        elif word not in stop_words:
            found.append(stem(word))
    return found


@lru_cache(maxsize=20_000)
def key_set(text: str) -> frozenset[str]:
    """For short texts that are compared again and again."""
    return frozenset(keywords(text))


def topic_of(query: str) -> frozenset[str]:
    """The keywords that say what a query is about."""
    return key_set(query) - {stem(word) for word in language_of(query).chatter}


def stems(text: str) -> frozenset[str]:
    """With the stop words, which a name may have."""
    return frozenset(map(stem, words_of(text)))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Every language's stemmer in turn, so that a word's stem does not depend on the sentence around it."""
    for language in languages().values():
        word = language.base_forms.get(word.casefold(), word)
    word = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold().translate(_UMLAUTS)))
    for stemmer in _stemmers():
        word = stemmer.stemWord(word)
    return word


def frequency(word: str, language: str) -> float:
    """On the Zipf scale, where "pills" has 4.0, "morning" 5.3 and "every" 5.8."""
    return float(zipf_frequency(word, named(language).code, "small"))


@cache
def _stemmers() -> list[Stemmer.Stemmer]:
    return [Stemmer.Stemmer(language.stemmer, 0) for language in languages().values() if language.stemmer]
